import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { boardsayError } from "../errors/error";
import { escaped } from "../journal/markdown";
import { learningsFolder, MEMORY_FILE, type Project } from "../project/project";
import { Stored } from "../stored";
import { healthText, type Health } from "./health";
import { actionText, type Insight } from "./insights";

const VERSION = 1;
const PROMOTED_AT = 3;

const FILES = [
  { name: "ERRORS.md", title: "Errors", prefix: "ERR", kinds: ["failure"] },
  { name: "LEARNINGS.md", title: "Learnings", prefix: "LRN", kinds: ["correction", "habit"] },
  { name: "FEATURE_REQUESTS.md", title: "Feature requests", prefix: "FEAT", kinds: ["wish"] },
];
const COUNT = /^([-*] \**Count\**:\** *)(\d+)/im;
const HEALTH = /^Health: .*<!-- boardsay:health -->/m;

/** A file that people edit too, so it is only ever added to, or changed in a count. */
class SharedFile {
  text: string;
  readonly existed: boolean;
  private readonly crlf: boolean;

  constructor(
    private readonly path: string,
    title: string,
  ) {
    this.existed = existsSync(path);
    const raw = this.existed
      ? readFileSync(path, "utf8")
      : `# ${title}\n\n<!-- boardsay learnings, version ${VERSION} -->\n`;
    if (Number(/boardsay learnings, version (\d+)/.exec(raw)?.[1]) > VERSION) throw boardsayError("store.newer", path);
    if (raw.includes("\ufffd")) throw boardsayError("store.not-utf8", path);
    this.crlf = raw.includes("\r\n");
    this.text = raw.replaceAll("\r\n", "\n");
  }

  append(lines: string[]): void {
    this.text += `${this.text.endsWith("\n") ? "" : "\n"}\n${lines.join("\n")}\n`;
  }

  save(): void {
    writeFileAtomic.sync(this.path, this.crlf ? this.text.replaceAll("\n", "\r\n") : this.text);
  }
}

function nextId(text: string, prefix: string): string {
  const start = `${prefix}-${new Date().toLocaleDateString("sv").replaceAll("-", "")}-`;
  const taken = [...text.matchAll(new RegExp(`${start}(\\d+)`, "g"))].map(([, number]) => Number(number));
  return start + String(Math.max(0, ...taken) + 1).padStart(3, "0");
}

/** Adds the times that are new to the entry's count, which may also hold those of colleagues. */
function enter(file: SharedFile, memory: SharedFile, prefix: string, insight: Insight, times: number): void {
  const mark = `<!-- boardsay:${insight.key}`;
  if (!file.text.includes(mark)) {
    file.append([
      ...[`## ${nextId(file.text, prefix)}`, "", `${mark} -->`, ""],
      `- Summary: ${escaped(insight.summary)}`,
      `- Details: ${escaped(insight.details)}`,
      `- Suggested action: ${escaped(actionText(insight.action))}`,
      "- Count: 0",
    ]);
  }
  const entries = file.text.split(/^(?=## )/m).map((entry) => {
    if (!entry.includes(mark)) return entry;
    const count = Number(COUNT.exec(entry)?.[2] ?? 0) + times;
    const counted = entry.replace(COUNT, (_, label: string) => label + count);
    if (count < PROMOTED_AT || entry.includes(`${mark} promoted`)) return counted;
    const field = (name: string): string => new RegExp(`^[-*] ${name}: *(.*)`, "m").exec(entry)?.[1] ?? "";
    memory.append([`- ${/^## +(\S+)/.exec(entry)?.[1] ?? prefix}: ${field("Summary")}. ${field("Details")}`]);
    return counted.replace(mark, `${mark} promoted`);
  });
  file.text = entries.join("");
}

/** Gives the folder that it wrote. */
export function writeLearnings(
  project: Project,
  { insights, health }: { insights: Insight[]; health: Health },
): string {
  const folder = learningsFolder(project);
  if (!folder) throw boardsayError("insight.no-project");
  const marks = new Stored<{ written: Record<string, Record<string, number>> }>(
    join(project.userFolder, "learnings.json"),
  );
  const { written = {} } = marks.read();
  const upTo = (written[folder] ??= {});
  const memory = new SharedFile(join(folder, MEMORY_FILE), "Memory");
  const files = FILES.map(({ name, title, prefix, kinds }) => {
    const file = new SharedFile(join(folder, name), title);
    if (prefix === "LRN") {
      const line = `Health: ${healthText(health)} <!-- boardsay:health -->`;
      if (file.existed) file.text = file.text.replace(HEALTH, () => line);
      else file.append([line]);
    }
    for (const insight of insights.filter(({ kind }) => kinds.includes(kind))) {
      const fresh = insight.times.filter((at) => !file.existed || at > (upTo[insight.key] ?? 0));
      if (fresh.length > 0) enter(file, memory, prefix, insight, fresh.length);
      upTo[insight.key] = insight.times[0]!;
    }
    return file;
  });
  mkdirSync(folder, { recursive: true });
  for (const file of [...files, memory]) file.save();
  marks.write({ written });
  return folder;
}
