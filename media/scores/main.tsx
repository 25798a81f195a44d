import { render } from "preact";
import { useLanguage } from "../../extension/display-language";
import { ignoreAccidentalEnter } from "../parts/keys";
import { Scores } from "./scores";
import "../parts/base.css";
import "./scores.css";

useLanguage(document.documentElement.lang);
ignoreAccidentalEnter();
render(<Scores />, document.body);
