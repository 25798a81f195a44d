import { posix } from "node:path";
import { t } from "../../locale";
import { shown } from "../argument-gate";
import { DENIED_TESTS } from "../denied";
import { quote } from "../quote";
import { linesOf, unmet, type Lookup } from "./lookup";

const DENIED = `\\( ${DENIED_TESTS.map(({ test }) => test).join(" -o ")} \\)`;

/** The on-board agent cannot make these checks, so there they find nothing and the command does not run. */
const never = (): string => ":";

/** Lookups for commands that go through a whole folder, where the path gate has judged only the folder's name. */
export const treeLookups: Record<string, Lookup> = {
  /** Of a path or a pattern: finds nothing if a denied file lies below it. */
  "nothing-denied": {
    needsRoot: true,
    inShell: never,
    script(path) {
      const paths = `${quote(path)} ${/[*?]/.test(path) ? path.replace(/[^*?]+/g, (part) => quote(part)) : ""}`;
      // The first line shows that this find takes the tests. Some are about the real path, so links are resolved.
      return `find / -maxdepth 0 ${DENIED} -o -print;for f in ${paths};do cd -P "$f"&&find "$PWD" ${DENIED} -print;done|head -n 1`;
    },
    read(answer, path) {
      const [sign, denied] = linesOf(answer);
      if (sign !== "/") return unmet(t("This board's find cannot look for denied files in {0}.", shown(path)));
      return denied === undefined
        ? [path]
        : unmet(t("The folder holds {0}, which is always denied. Name the other files.", shown(denied)));
    },
  },

  /** Of a source and a target: finds nothing if the copy would be written through a link, or over a denied file. */
  "copy-landing": {
    needsRoot: true,
    inShell: never,
    script: (source, target) =>
      `find / -maxdepth 0 ${DENIED} -o -print;cd -P ${quote(target)}&&` +
      `find "\${PWD%/}"/${quote(posix.basename(source))} \\( -type l -o ${DENIED} \\) -print|head -n 1`,
    read(answer, _, target) {
      const [sign, obstacle] = linesOf(answer);
      if (sign !== "/") return unmet(t("This board's find cannot look for denied files in {0}.", shown(target)));
      return obstacle === undefined
        ? [target]
        : unmet(t("{0} is in the way: it is a symbolic link or a denied file. Use an empty folder.", shown(obstacle)));
    },
  },

  /** Of a text: finds it unless some shell's echo would change it. */
  "echo-safe": { read: (_, text) => (text.includes("\\") ? [] : [text]) },
};
