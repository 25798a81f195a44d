import { stemOf } from "./english";
import { vocabulary } from "./lexicon";
import { has, hasAny, type Token } from "./token";
import { usualFolders } from "../../rules/folder-names";
import { devicePatterns, extensions, fileKinds, namePatterns, sourceTerms } from "./vocabulary/names";

type Shape = Pick<Token, "kind" | "terms" | "number" | "source">;

function deviceTerms(name: string): string[] | undefined {
  return devicePatterns.find(([, pattern]) => pattern.test(name))?.[0].split(" ");
}

/** Written as only Windows writes a path, so that it cannot be one on a board. */
export function isWindowsPath(text: string): boolean {
  return /^(?:[a-z]:[\\/]|\\\\[\w.$?-]+\\|(?:~|\.{1,2})\\|[\w-]+\\(?![rnt]\b)[\w-]{2})/i.test(text);
}

/** A Windows path is on this computer, so "copy" and 下载 beside one mean a transfer, and its place says which way. */
export function withTransfers(tokens: Token[]): Token[] {
  for (const [at, token] of tokens.entries()) {
    if (!isWindowsPath(token.key)) continue;
    const ends = (one: Token): boolean => has(one, "then") || has(one, "and") || has(one, "pause");
    const carries = (one: Token): boolean => ends(one) || hasAny(one, ["copy", "save", "upload", "download"]);
    const before = tokens.slice(0, at).findLast(carries);
    const verb = before && !ends(before) ? before : tokens.slice(at + 1).find(carries);
    if (!verb || ends(verb)) continue;
    const earlier = tokens.slice(tokens.indexOf(verb), at);
    if (earlier.some(({ key }) => isWindowsPath(key))) continue;
    const lead = earlier.findLast((one) => one.kind === "path" || /^(?:to|into|in|from)$|[到至把从]$/.test(one.key));
    verb.terms = [lead && !/^(?:from|把|从)$/.test(lead.key) ? "download" : "upload"];
  }
  return tokens;
}

export function pathShape(path: string): Shape {
  if (/^\d+\/\d+$/.test(path)) return { kind: "name", terms: [path] };
  const bus = /^\/dev\/([a-z\d]+)-(\d+)$/.exec(path);
  const device = bus && vocabulary.get(bus[1] ?? "");
  if (device) return { kind: "name", terms: device, number: bus[2] };
  const node = /^\/dev\/(?:input\/)?([\w.]+)$/.exec(path)?.[1] ?? "";
  if (deviceTerms(node)) return { kind: "path", terms: deviceTerms(node)!, source: "devices" };
  const segments = (path.split(/[\s;&|<>]/)[0] ?? "").split(/[/\\]/);
  const last = segments.at(-1) ?? "";
  const isFolder = usualFolders.test(last) || (path.startsWith("/") && segments.length === 2 && !last.includes("."));
  const content = fileKinds.find(([, pattern]) => pattern.test(last))?.[0];
  if (content) return { kind: "path", terms: ["file", content] };
  return { kind: "path", terms: [isFolder && !extensions.test(path) ? "folder" : "file"] };
}

export function sourceOf(name: string): string | undefined {
  return namePatterns.find(([, pattern]) => pattern.test(name))?.[0];
}

/** What the form of a run of letters says, where the vocabulary does not know it. */
export function nameShape(text: string): Shape {
  if (/^(?:0x[\da-f]+|\d[\d,]*(?:\.\d+)?)$/.test(text)) return { kind: "number", terms: [] };
  const device = deviceTerms(text);
  if (device) return { kind: "name", terms: [...device, text], source: "devices" };
  if (/^(?:vm|fs|kernel|net\.(?:core|ipv[46]|netfilter|unix))\.[a-z][\w.-]{4,}$/.test(text) && !extensions.test(text))
    return { kind: "name", terms: ["sysctl", text] };
  if (text.startsWith("config_")) return { kind: "name", terms: ["kconfig", text], source: "options" };
  const source = sourceOf(text);
  if (source !== "modules" && source !== "locators" && extensions.test(text)) return { kind: "path", terms: ["file"] };
  const [, stem, number] = /^([a-z]{1,20}|[a-z]\d[a-z])[-_]?(\d+)$/.exec(text) ?? [];
  const medium =
    source !== "interfaces" ? [] : /^(?:v|sl)?can/.test(text) ? ["canbus"] : /^(?:wl|mlan)/.test(text) ? ["wifi"] : [];
  if (source) return { kind: "name", terms: [...(sourceTerms[source] ?? []), ...medium, text], source };
  if (stem) return { kind: "name", terms: [...(vocabulary.get(stem) ?? [stemOf(stem)]), text], number };
  return { kind: "name", terms: [stemOf(text)] };
}
