import { stemOf } from "./english";
import { vocabulary } from "./lexicon";
import type { Token } from "./token";
import { usualFolders } from "../../rules/folder-names";
import { devicePatterns, extensions, fileKinds, namePatterns, sourceTerms } from "./vocabulary/names";

type Shape = Pick<Token, "kind" | "terms" | "number" | "source">;

function deviceTerms(name: string): string[] | undefined {
  return devicePatterns.find(([, pattern]) => pattern.test(name))?.[0].split(" ");
}

export function pathShape(path: string): Shape {
  const bus = /^\/dev\/([a-z\d]+)-(\d+)$/.exec(path);
  const device = bus && vocabulary.get(bus[1] ?? "");
  if (device) return { kind: "name", terms: device, number: bus[2] };
  const node = /^\/dev\/(?:input\/)?([\w.]+)$/.exec(path)?.[1] ?? "";
  if (deviceTerms(node)) return { kind: "path", terms: deviceTerms(node)!, source: "devices" };
  const segments = (path.split(/[\s;&|<>]/)[0] ?? "").split("/");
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
