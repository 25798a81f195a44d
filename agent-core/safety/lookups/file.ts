import { skipping, DENIED_TESTS } from "../denied";
import { quote } from "../quote";
import type { Lookup } from "./lookup";

export const fileLookups: Record<string, Lookup> = {
  /** The path, if it is one file. A recursive rule then has nothing below it to leave out. */
  "single-file": {
    script: (path) => `[ -f ${quote(path)} ]&&echo yes`,
    read: (answer, path) => (answer === "yes\n" ? [path] : []),
  },

  /** The KiB that deleted files which are still open take on a root that df can't show. du does not see them. */
  "held-on-root": {
    script: () =>
      "for f in $(ls -l /proc/[0-9]*/fd/*|sed -n 's|.* \\(/proc/[^ ]*\\) -> /.* (deleted)$|\\1|p');do " +
      'n=$(readlink $f);df "${n%/*}/">/dev/null||echo $(ls -iL $f) $(du -Lk $f) "$n";done',
    read(answer) {
      const files = [...answer.matchAll(/^(\d+) \S+ (\d+) \S+ \/(?!memfd:|SYSV)/gm)];
      const byInode = new Map(files.map(([, inode, kiB]) => [inode, Number(kiB)]));
      return [String([...byInode.values()].reduce((all, kiB) => all + kiB, 0))];
    },
    inShell: () => "echo 0",
  },

  /**
   * A size for `find` that no denied file on the board is above. Keys and shadow files are small, so a search of the
   * whole board for large files can leave them out by this one test.
   */
  "above-denied": {
    script() {
      const denied = DENIED_TESTS.map(({ test }) => test).join(" -o ");
      const search = `find / ${skipping(["-path /proc", "-path /sys"])} -type f -size +4k`;
      // The first line shows that this find takes these tests, and that silence means "none".
      return `find / -maxdepth 0 \\( -size +4k -o ${denied} -o -print \\)>/dev/null&&echo ok;${search} \\( ${denied} \\) -print|head -n 1`;
    },
    read: (answer) => (answer === "ok\n" ? ["+4k"] : []),
  },
};
