import { builtInRulesOn } from "./cases";

builtInRulesOn("busybox");
