import { expect, test } from "vitest";
import { unpackingHazard } from "../../agent-core/safety/archive-listing";

const gnu = (type: string, name: string) => `${type}rwxr-xr-x root/root         0 2024-05-06 07:08 ${name}`;
const busyBox = (type: string, name: string) => `${type}rwxr-xr-x 0/0         0 2024-05-06 07:08:09 ${name}`;
const hazard = (lines: string[], links: string[] = []) => unpackingHazard(lines, false, "/data", links);

test.each([gnu, busyBox])("links may point anywhere, so long as nothing is written through them (%#)", (line) => {
  const app = [line("d", "./"), line("d", "./lib/"), line("-", "./lib/a b.so"), line("l", "./sh -> /bin/sh")];
  expect(hazard(app, ["./sh", "./other"])).toBeUndefined();
  expect(hazard([line("l", "etc -> /etc"), line("-", "./etc//passwd")])).toContain("symbolic link etc");
  expect(hazard([line("l", "etc/ -> /etc"), line("-", "etc/passwd")])).toContain("symbolic link etc");
  expect(hazard([line("l", "a -> /etc/passwd"), line("-", "a")])).toContain("twice");
  expect(hazard([line("-", "lib/a")], ["./lib"])).toContain("symbolic link lib");
  expect(hazard([line("d", "lib/")], ["./lib"])).toContain("symbolic link lib");
});

test.each([
  [gnu("-", "../etc/passwd"), "outside"],
  [gnu("-", "a/../../b"), "outside"],
  [gnu("-", "/etc/passwd"), "outside"],
  [gnu("h", "a link to /etc/passwd"), "outside"],
  [busyBox("-", "a -> ../etc/passwd"), "outside"],
  [gnu("h", "a link to server.key"), "denied"],
  [gnu("-", ".ssh/authorized_keys"), "denied"],
  ["brw-rw---- root/disk      179,0 2024-05-06 07:08 disk", "device"],
  [gnu("l", "a -> b -> /etc"), "cannot be checked"],
  [gnu("-", "x 0 2024-05-06 07:08 ../b"), "cannot be checked"],
  [gnu("-", "a\\nb"), "cannot be checked"],
  ["the rest of a name with a line end", "cannot be checked"],
])("%s is refused", (line, reason) => {
  expect(hazard([line])).toContain(reason);
});

test("a name that GNU tar escapes is the link that the folder holds", () => {
  expect(hazard([gnu("-", "\\346\\227\\245/a")], ["./日"])).toContain("symbolic link 日");
});

test("in a zip, whose listing hides links, no file may lie below another", () => {
  const zip = (...names: string[]) =>
    unpackingHazard(
      names.map((name) => `        4  05-06-2024 07:08   ${name}`),
      true,
      "/data",
      [],
    );
  expect(zip("www/", "www/a")).toBeUndefined();
  expect(zip("www", "www/a")).toContain("symbolic link www");
});
