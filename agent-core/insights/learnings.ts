import { join } from "node:path";
import { boardsayError } from "../errors/error";
import { files } from "../files/files";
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

  static async at(path: string, title: string): Promise<SharedFile> {
    return new SharedFile(path, title, (await files.stat(path)) && (await files.read(path)).toString());
  }

  private constructor(
    private readonly path: string,
    title: string,
    written: string | undefined,
  ) {
    this.existed = written !== undefined;
    const raw = written ?? `# ${title}\n\n<!-- boardsay learnings, version ${VERSION} -->\n`;
    if (Number(/boardsay learnings, version (\d+)/.exec(raw)?.[1]) > VERSION) throw boardsayError("store.newer", path);
    if (raw.includes("\ufffd")) throw boardsayError("store.not-utf8", path);
    this.crlf = raw.includes("\r\n");
    this.text = raw.replaceAll("\r\n", "\n");
  }

  append(lines: string[]): void {
    this.text += `${this.text.endsWith("\n") ? "" : "\n"}\n${lines.join("\n")}\n`;
  }

  save(): Promise<void> {
    return files.write(this.path, this.crlf ? this.text.replaceAll("\n", "\r\n") : this.text);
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
export async function writeLearnings(
  project: Project,
  { insights, health }: { insights: Insight[]; health: Health },
): Promise<string> {
  const folder = learningsFolder(project);
  if (!folder) throw boardsayError("insight.no-project");
  const marks = new Stored<{ written: Record<string, Record<string, number>> }>(
    join(project.userFolder, "learnings.json"),
  );
  const { written = {} } = marks.read();
  const upTo = (written[folder] ??= {});
  const memory = await SharedFile.at(join(folder, MEMORY_FILE), "Memory");
  const shared = await Promise.all(FILES.map(({ name, title }) => SharedFile.at(join(folder, name), title)));
  for (const [place, { prefix, kinds }] of FILES.entries()) {
    const file = shared[place]!;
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
  }
  for (const file of [...shared, memory]) await file.save();
  marks.write({ written });
  return folder;
}
