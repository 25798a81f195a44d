import { t } from "../../locale";
import { quote } from "../quote";
import { linesOf, unmet, type Lookup } from "./lookup";

/** The kernel takes - and _ in a module's name alike. */
const moduleName = (name: string): string => name.replace(/^.*\/|\.ko$/g, "").replaceAll("-", "_");

export const hardwareLookups: Record<string, Lookup> = {
  /** Of a module: its file, where they all lie in /lib/modules itself and modprobe would not find them. */
  "module-file": {
    script: (name) =>
      `[ -e /sys/module/${quote(moduleName(name))}/initstate ]&&echo loaded;printf '%s\\n' /lib/modules/*.ko`,
    read(answer, name) {
      const [wanted, files] = [moduleName(name), linesOf(answer)];
      if (files[0] === "loaded") return unmet(t("{0} is already loaded.", wanted), 0);
      const file = files.find((one) => moduleName(one) === wanted && one !== "/lib/modules/*.ko");
      return file ? [file] : unmet(t("No module in /lib/modules is named {0}.", wanted));
    },
    inShell: (name) => `echo /lib/modules/${name}.ko`,
  },

  /** Of an LED and a state: the brightness to write. */
  "led-level": {
    script: () => 'cd /sys/class/leds&&for l in *;do [ -d "$l" ]&&echo "$l/$(cat "./$l/max_brightness")";done',
    read(answer, led, state) {
      const leds = new Map(linesOf(answer).map((line) => line.split("/") as [string, string]));
      if (leds.size === 0) return unmet(t("This board has no LEDs."));
      if (!leds.has(led)) return unmet(t("There is no such LED. This board has: {0}", [...leds.keys()].join(" ")));
      return [state === "on" ? leds.get(led) || "1" : "0"];
    },
    guess: (_, state) => (state === "on" ? "1" : "0"),
    inShell: (led, state) => `[ ${state} = on ]&&cat /sys/class/leds/${led}/max_brightness||echo 0`,
  },
};
