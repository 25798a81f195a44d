import { t } from "../../locale";
import { quote } from "../quote";
import { linesOf, unmet, type Lookup } from "./lookup";

export const bootLookups: Record<string, Lookup> = {
  /** Of a node's path, name, alias or label: its folder. Only the tree's own folders are chosen from. */
  "device-tree-node": {
    script(node) {
      const label = quote(node.replaceAll("/", "_"));
      const paths = `cat aliases/${label} __symbols__/${label}|tr '\\0' '\\n'|sed 's/^/alias /'`;
      return `cd /proc/device-tree&&{ ${paths};find . -type d|grep -F -e ${quote(node)};}`;
    },
    read(answer, node) {
      const lines = linesOf(answer);
      const folders = lines.filter((line) => line.startsWith("./")).map((line) => line.slice(1));
      const aliases = lines.flatMap((line) => /^alias (\/(?!.*\.\.).*)/.exec(line)?.[1] ?? []);
      const matches = [
        node === "/" ? ["/"] : folders.filter((path) => path === `/${node.replace(/^\/+/, "")}`),
        aliases.slice(0, 1),
        folders.filter((path) => path.endsWith(`/${node}`) || path.replace(/@[^/]*$/, "").endsWith(`/${node}`)),
      ].find((some) => some.length > 0);
      if (!matches) return unmet(t("The device tree has no node {0}.", node));
      if (matches.length === 1) return [`/proc/device-tree${matches[0]}`];
      return unmet(t("Several nodes are called {0}. Name one of: {1}.", node, matches.slice(0, 12).join(", ")));
    },
  },
};
