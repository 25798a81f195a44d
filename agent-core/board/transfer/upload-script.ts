import { createHash, randomBytes } from "node:crypto";
import { posix } from "node:path";
import { singleQuoted } from "../../safety/quote";
import { CHANGED_MEANWHILE } from "./failure";
import type { Place } from "./stat";

/** The script prints these words. It then reads a line: `FOLLOWS` before the file's bytes, or an empty one. */
export const [READY, DONE, FOLLOWS] = ["ready", "done", "follows"];
export const [DAMAGED, WRITE_PROTECTED, OWNER_NOT_KEPT] = [71, 72, 73];
/** Sending the file in another way would change none of these. */
export const REFUSALS = [WRITE_PROTECTED, OWNER_NOT_KEPT, CHANGED_MEANWHILE];

export interface Upload {
  place: Place;
  temporary: string;
  sum: string;
  mode: number;
  /** What the old file must still hold. */
  oldSum?: string;
  /** Where present, only the bytes that the old file lacks are sent, and this code puts the two together. */
  recipe?: string;
}

/** Beside the target, so that renaming it is one step. The name tells which target it was meant for. */
export function temporaryFor(path: string): string {
  const target = createHash("sha256").update(posix.basename(path)).digest("hex").slice(0, 8);
  return posix.join(posix.dirname(path), `.boardsay-${target}-${randomBytes(4).toString("hex")}`);
}

/** Hidden, so that a folder such as /etc/init.d does not run it. */
export function backupFor(path: string): string {
  return posix.join(posix.dirname(path), `.${posix.basename(path)}.boardsay.bak`);
}

/** One script lives through the whole upload, so the board itself tidies up when the link breaks. */
export function uploadScript({ place, temporary, sum, mode, oldSum, recipe }: Upload): string {
  const name = (path: string): string => singleQuoted(`./${posix.basename(path)}`);
  const edit = oldSum !== undefined;
  const unchanged = edit && `h "$f" ${oldSum}||exit ${CHANGED_MEANWHILE}`;
  return [
    `cd ${singleQuoted(posix.dirname(place.path))}||exit`,
    `f=${name(place.path)} t=${name(temporary)} s='HUP INT TERM PIPE'`,
    `h(){ set -- $2 $(${place.checksum.program} <"$1");[ $1 = "$2" ];}`,
    unchanged,
    // Only a power cut leaves a temporary, and the next upload of that file removes it.
    `for x in \${t%-*}-*;do [ -e $x ]&&rm -f $x;done`,
    // A stop signals the whole group, and must not end the tidying as well. A signal that comes as the EXIT trap begins
    // runs its own trap inside that one, so it must tidy too.
    `c(){ trap '' EXIT $s;rm -f $t${recipe ? " $t+" : ""};};trap c EXIT;trap 'c;exit 1' $s`,
    `umask 77;set -C;true >$t||exit`,
    place.file && `[ -w "$f" ]||exit ${WRITE_PROTECTED}`,
    `echo ${READY};read x||exit`,
    // A failure here shows in the sum.
    recipe ? `cat >$t+&&{ ${recipe};} 3<$t+ >|$t 2>/dev/null;rm -f $t+` : `[ -z "$x" ]||cat >|$t||exit`,
    `h $t ${sum}||exit ${DAMAGED}`,
    place.file && `chown ${place.file.owner} $t${edit ? `||exit ${OWNER_NOT_KEPT}` : " 2>/dev/null"}`,
    // FAT has no modes. Without the sync, a power cut soon after the renaming could leave an empty file.
    `chmod ${mode.toString(8)} $t 2>/dev/null;sync $t 2>/dev/null`,
    unchanged,
    `trap '' $s`,
    edit &&
      `b=${name(backupFor(place.path))};rm -f "$b";ln "$f" "$b" 2>/dev/null||cp -p "$f" "$b"||{ rm -f "$b";exit 1;}`,
    `mv -f $t "$f"&&trap - EXIT&&echo ${DONE}`,
  ]
    .filter(Boolean)
    .join("\n");
}
