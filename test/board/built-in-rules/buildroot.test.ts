import { builtInRulesOn } from "./cases";

builtInRulesOn("buildroot");
