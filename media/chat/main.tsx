import { render } from "preact";
import { useLanguage } from "../../extension/display-language";
import { ignoreAccidentalEnter } from "../parts/keys";
import { Chat } from "./chat";
import "../parts/base.css";
import "./chat.css";
import "./card.css";
import "./results.css";

useLanguage(document.documentElement.lang);
ignoreAccidentalEnter();
render(<Chat />, document.body);
