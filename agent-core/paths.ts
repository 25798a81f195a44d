// Paths of this computer, compared as its system compares them. The editor spells C:\Work as c:\Work, and a person as
// c:/work. A path is read by its form, so Windows' rules can be tested anywhere.
import { posix, win32 } from "node:path";

const WINDOWS = /^(?:[a-z]:[\\/]|\\\\)/i;
// Below these two are the files of a Linux, which tells case apart. The second is a remote workspace's made-up folder.
const WSL = /^\\\\wsl\$\\[^\\]+/i;
const REMOTE = /^(?:[a-z]:)?[\\/][\w+.-]+:[\\/][^\\/]+/i;
const RESERVED = /^(?:con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))/i;

/** An absolute path that Windows itself opens. */
export function isOnWindows(path: string): boolean {
  return WINDOWS.test(path) && !REMOTE.test(path);
}

function normalised(path: string): string {
  if (!WINDOWS.test(path)) return posix.normalize(path).replace(/(?<=.)\/$/, "");
  const plain = path.replace(/^\\\\\?\\UNC\\/i, "\\\\").replace(/^\\\\\?\\(?=[a-z]:)/i, "");
  return win32
    .normalize(plain)
    .replace(/^\\\\wsl\.localhost\\/i, () => "\\\\wsl$\\")
    .replace(/\\$/, "");
}

/** The same for all spellings of one absolute path. It follows no link. */
export function pathKey(path: string): string {
  const whole = normalised(path);
  const top = (WSL.exec(whole) ?? REMOTE.exec(whole))?.[0];
  if (top) return top.toLowerCase() + whole.slice(top.length);
  if (WINDOWS.test(path)) return whole.toLowerCase();
  return process.platform === "darwin" ? whole.normalize("NFC").toLowerCase() : whole;
}

export function samePath(one: string | undefined, other: string | undefined): boolean {
  return one === other || (one !== undefined && other !== undefined && pathKey(one) === pathKey(other));
}

/** The way from a folder down to a path, with forward slashes. Nothing if the path is not the folder or in it. */
export function pathBelow(folder: string, path: string): string | undefined {
  const names = (whole: string): string[] => (whole === "/" ? [""] : whole.split(WINDOWS.test(path) ? "\\" : "/"));
  const [outer, inner] = [names(pathKey(folder)), names(pathKey(path))];
  const holds = outer.every((name, at) => name === inner[at]);
  return holds ? names(normalised(path)).slice(outer.length).join("/") : undefined;
}

/** How version 0.1.0 may have spelt a path in what it stored: with a drive's letter in either case. */
export function formerSpellings(path: string): string[] {
  if (!/^[a-z]:/i.test(path)) return [path];
  return [path.charAt(0).toLowerCase(), path.charAt(0).toUpperCase()].map((drive) => drive + path.slice(1));
}

/** A board's name for a file, as one that a file in this folder can have. */
export function fileNameIn(folder: string, name: string): string {
  if (!isOnWindows(folder)) return name;
  // Windows would read a:b as a hidden stream of a, drop a closing dot, and take aux.log for a device.
  return name.replace(/[<>:"/\\|?*\p{Cc}]|[. ]$/gu, "_").replace(RESERVED, "$&_");
}

/** A typed path with the separators that every system takes. systemd's \x2d in a name is no separator. */
export function withSlashes(typed: string): string {
  return WINDOWS.test(typed) ? typed : typed.replace(/\\(?!x2[\da-f])/g, "/");
}

/** \\server\share, for a path that is on one. */
export function shareOf(path: string): string | undefined {
  return /^\\\\[^\\]+\\[^\\]+/.exec(pathKey(path))?.[0];
}
