import { builtInRulesOn } from "./cases";

builtInRulesOn("yocto");
