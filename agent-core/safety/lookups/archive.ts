import { posix } from "node:path";
import { t } from "../../locale";
import { missingProgramText } from "../../rules/programs";
import { unpackingHazard } from "../archive-listing";
import { shown } from "../argument-gate";
import type { Unmet } from "../checked";
import { isInside } from "../path-gate";
import { quote } from "../quote";
import { linesOf, unmet, type Lookup } from "./lookup";

const MOST_MEMBERS = 50_000;
const DECOMPRESSORS = ["zcat", "xzcat", "bzcat"];

const isZip = (archive: string): boolean => /\.(zip|jar|whl)$/i.test(archive);

/** Prints where the path and the archive's folder really are. /var/log is often a link, and tar would pack only that. */
function packedScript(path: string, archive: string): string {
  return `[ -e ${quote(path)} ]&&readlink -f ${quote(path)}&&readlink -f ${quote(posix.dirname(archive))}`;
}

function packedPart(part: (path: string) => string): Lookup {
  return {
    script: packedScript,
    guess: (path) => quote(part(path) || "."),
    read(answer, path, archive): string[] | Unmet {
      const [real, folder] = linesOf(answer);
      if (real === undefined) return unmet(t("This board has no {0}.", shown(path)));
      if (folder !== undefined && isInside(posix.join(folder, posix.basename(archive)), real))
        return unmet(t("The archive would lie inside {0}. Put it in another folder.", shown(real)));
      return [part(real)];
    },
  };
}

export const archiveLookups: Record<string, Lookup> = {
  /** Of an archive to make: tar or gzip. */
  "archive-suffix": {
    read(_, archive) {
      if (/\.(tar\.gz|tgz)$/i.test(archive)) return ["gzip"];
      return /\.tar$/i.test(archive) ? ["tar"] : unmet(t("End the archive's name with .tar.gz, .tgz or .tar."));
    },
  },
  "packed-from": packedPart((path) => posix.dirname(path)),
  "packed-name": packedPart((path) => posix.basename(path)),

  /** Of an archive to unpack: zip or tar. */
  "archive-kind": { read: (_, archive) => [isZip(archive) ? "zip" : "tar"] },

  /** Of an archive: the program that can read it. Buildroot's tar decompresses nothing by itself. */
  "archive-reader": {
    script(archive) {
      const file = quote(archive);
      const tries = isZip(archive)
        ? `command -v unzip>/dev/null&&echo unzip||echo no-unzip`
        : `tar tf ${file}|grep -q .&&echo tar||for p in ${DECOMPRESSORS.join(" ")};do $p <${file}|tar tf -|grep -q .&&echo $p&&break;done`;
      return `[ -f ${file} ]||exec echo no-file;${tries}`;
    },
    read(answer, archive) {
      const reader = answer.trim();
      if (["tar", "unzip", ...DECOMPRESSORS].includes(reader)) return [reader];
      if (reader === "no-unzip") return unmet(missingProgramText("unzip"), 127);
      return unmet(
        reader === "no-file"
          ? t("This board has no {0}.", shown(archive))
          : t("{0} is no tar or zip archive that this board can read.", shown(archive)),
      );
    },
  },

  /** Of an archive, a folder and the archive's reader: finds the folder only if all would land inside it. */
  "stays-inside": {
    script(archive, target, reader) {
      const file = quote(archive);
      const list = DECOMPRESSORS.includes(reader)
        ? `${reader} <${file}|tar tvf -`
        : reader === "unzip"
          ? `unzip -l ${file}`
          : `tar tvf ${file}`;
      const head = `head -n ${MOST_MEMBERS}`;
      return `cd -P ${quote(target)}&&pwd&&{ find . -type l;echo /;}|${head}&&{ ${list}&&echo /;}|${head}`;
    },
    read(answer, archive, target, reader) {
      const [folder, ...lines] = linesOf(answer);
      if (folder === undefined) return unmet(t("There is no folder {0}. Create it first.", shown(target)));
      const linksEnd = lines.indexOf("/");
      if (linksEnd < 0 || linksEnd === lines.length - 1 || lines.at(-1) !== "/")
        return unmet(t("{0} is damaged, or has more than {1} files to check.", shown(archive), MOST_MEMBERS));
      const listing = lines.slice(linksEnd + 1, -1);
      const isRule = (line: string): boolean => /^ *-{4,}[ -]*$/.test(line);
      const members =
        reader === "unzip" ? listing.slice(listing.findIndex(isRule) + 1, listing.findLastIndex(isRule)) : listing;
      const hazard = unpackingHazard(members, reader === "unzip", folder, lines.slice(0, linksEnd));
      return hazard === undefined ? [target] : unmet(hazard);
    },
  },
};
