import { posix } from "node:path";
import { t } from "../locale";
import { shown } from "./argument-gate";
import { isDenied } from "./denied";

interface Member {
  /** As `ls -l` marks it, and h for a hard link. A zip's listing tells only folders from the rest. */
  type: string;
  name: string;
  /** What a hard link names. */
  original?: string;
}

const TIME = String.raw`\d+-\d\d-\d+ \d\d:\d\d(?::\d\d)?`;
const TAR_LINE = new RegExp(String.raw`^(\S)\S{9} \S+ +[\d, ]+? ${TIME} +(.+)$`);
const ZIP_LINE = new RegExp(String.raw`^ *\d+ +${TIME} {3}(.+)$`);

function tarMember(line: string): Member | undefined {
  const [, type, rest] = TAR_LINE.exec(line) ?? [];
  // An owner or a name can be made to look like the columns before it.
  if (!type || !rest || new RegExp(`\\d ${TIME} `).test(rest)) return undefined;
  const [name = "", target, surplus] = rest.split(type === "h" ? " link to " : " -> ");
  if (surplus !== undefined) return undefined;
  // BusyBox shows a hard link as a file with an arrow.
  return target !== undefined && type !== "l" ? { type: "h", name, original: target } : { type, name };
}

function zipMember(line: string): Member | undefined {
  const name = ZIP_LINE.exec(line)?.[1];
  return name === undefined ? undefined : { type: name.endsWith("/") ? "d" : "-", name };
}

/** GNU tar writes the bytes of a name that is not ASCII as \346. */
function unescaped(name: string): string {
  return name.replace(/(\\[0-3][0-7]{2})+/g, (codes) =>
    Buffer.from(
      codes
        .split("\\")
        .slice(1)
        .map((code) => parseInt(code, 8)),
    ).toString(),
  );
}

function foldersAbove(path: string): string[] {
  const parts = path.split("/");
  return parts.slice(1).map((_, at) => parts.slice(0, at + 1).join("/"));
}

/**
 * Why an archive must not be unpacked in a folder, if there is a reason. `lines` are those of `tar tv` or `unzip -l`,
 * and `links` the symbolic links that the folder holds already, from it down.
 */
export function unpackingHazard(lines: string[], isZip: boolean, folder: string, links: string[]): string | undefined {
  const members = lines.map(isZip ? zipMember : tarMember);
  const unreadable = t("The names in this archive cannot be checked. Unpack it in the console.");
  if (!members.every((member) => member !== undefined)) return unreadable;
  const pathOf = (name: string): string => posix.resolve("/", unescaped(name)).slice(1);
  const existing = new Set(links.map(pathOf));
  const notFolders = new Set(members.filter(({ type }) => type !== "d").map(({ name }) => pathOf(name)));
  const seen = new Set<string>();
  for (const { type, name, original } of members) {
    const path = pathOf(name);
    if (!"-dlh".includes(type))
      return t("The archive holds {0}, which is a device or a pipe. Unpack it in the console.", shown(name));
    for (const one of original === undefined ? [name] : [name, original]) {
      if (/\\/.test(unescaped(one)) || (isZip && one.includes("?"))) return unreadable;
      if (one.startsWith("/") || one.split("/").includes(".."))
        return t("The archive holds {0}, which would land outside the folder.", shown(one));
      if (isDenied(posix.join(folder, pathOf(one)), "write") && pathOf(one) !== "")
        return t("The archive holds {0}, which is always denied.", shown(one));
      const link = foldersAbove(pathOf(one)).find((above) => existing.has(above) || notFolders.has(above));
      if (link !== undefined) return throughLink(one, link);
    }
    // A link is replaced by a link, but a file or a folder may be written through it.
    if (notFolders.has(path) && seen.has(path)) return t("The archive holds {0} twice.", shown(name));
    if (existing.has(path) && type !== "l") return throughLink(name, path);
    if (original !== undefined && existing.has(pathOf(original))) return throughLink(name, original);
    seen.add(path);
  }
  return undefined;
}

function throughLink(name: string, link: string): string {
  return t("{0} would be written through the symbolic link {1}, which may lead outside.", shown(name), shown(link));
}
