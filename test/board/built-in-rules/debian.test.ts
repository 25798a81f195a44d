import { builtInRulesOn } from "./cases";

builtInRulesOn("debian");
