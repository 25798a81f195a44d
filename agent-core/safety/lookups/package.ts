import { t } from "../../locale";
import { shown } from "../argument-gate";
import { quote } from "../quote";
import { unmet, type Lookup } from "./lookup";

const PACKAGE_FILE = /\.(deb|ipk|rpm|apk)$/i;

export const packageLookups: Record<string, Lookup> = {
  /** To apt, a name that ends in - is an order to remove, and one with * a pattern. A file must pass the path gate. */
  "package-name": {
    guess: (name) => quote(name),
    read(_, name) {
      if (PACKAGE_FILE.test(name)) return unmet(t("{0} is a file. Give its whole path.", shown(name)));
      return /^[a-z\d][\w.+:=~@[\]-]*(?<!-)$/i.test(name) ? [name] : unmet(t("{0} is no package name.", shown(name)));
    },
  },
  "package-kind": {
    read(_, path) {
      const kind = PACKAGE_FILE.exec(path)?.[1];
      return kind ? [kind.toLowerCase()] : unmet(t("{0} is no .deb, .ipk, .rpm or .apk file.", shown(path)));
    },
  },
  /** Of a package: it, and all that apt would remove with it, so that the card names each. */
  "apt-removals": {
    script: (name) => `apt-get -s remove ${quote(name)}`,
    guess: (name) => quote(name),
    read(answer, name) {
      const removed = answer.match(/(?<=^Remv )\S+/gm);
      if (removed) return removed.sort((a, b) => Number(b === name) - Number(a === name));
      // apt has a reason of its own to refuse, and will give it.
      return /unmet dependencies|essential/i.test(answer) ? [name] : unmet(t("{0} is not installed.", shown(name)));
    },
  },
};
