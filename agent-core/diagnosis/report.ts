import { zipSync } from "fflate";
import { version } from "../../package.json";
import { escaped } from "../journal/markdown";
import { t } from "../locale";
import { findingJson, severityText, verdictText } from "../model/finding";
import type { ReadsDone } from "../request/run-reads";
import { logFileOf, REPORT_FILES } from "../rules/reads";
import { SNAPSHOT_VERSION, snapshotText, type Snapshot } from "./snapshot";
import { mapTexts } from "../project/secrets";

const SHOWN_SECTIONS = 3;

const block = (lines: string[], depth = 4): string[] => ["", ...lines.map((line) => " ".repeat(depth) + line), ""];

/** The files of a bug report, by name. Each text of the board has gone through `hide`. */
export function reportFiles(
  snapshot: Snapshot,
  { result, parts }: ReadsDone,
  hide: (text: string) => string,
): Record<string, string> {
  const findings = mapTexts(result.findings ?? [], hide);
  const { reads, answers } = parts[0]!;
  const logs = reads.flatMap(({ name }) => {
    const answer = answers.get(name);
    if (!answer) return [];
    return [
      [
        logFileOf(name),
        hide(answer.kind === "failed" ? `${t("Could not be read: {0}", answer.reason)}\n` : answer.stdout),
      ] as const,
    ];
  });
  const verdict = verdictText(findings);
  const summary = [
    `# ${t("Bug report for {0}", escaped(snapshot.board))}`,
    "",
    t(
      "Made at {0} by Boardsay {1}. What looked like a password or a key is replaced by [secret].",
      snapshot.at,
      version,
    ),
    ...block(snapshotText(snapshot, Object.keys(snapshot.sections).slice(0, SHOWN_SECTIONS)).trimEnd().split("\n")),
    `## ${t("Findings")}`,
    "",
    ...(verdict ? [verdict, ""] : []),
    ...findings.flatMap(({ severity, message, evidence }) => [
      `- **${severityText(severity)}**: ${escaped(message)}`,
      ...(evidence && severity !== "ok" ? block([evidence.line], 6) : []),
    ]),
    "",
    `## ${t("Files")}`,
    "",
    ...[...Object.values(REPORT_FILES), ...logs.map(([name]) => name)].map((name) => `- ${escaped(name)}`),
    "",
  ];
  const json = (value: object): string => `${JSON.stringify(value, null, 2)}\n`;
  return {
    [REPORT_FILES.summary]: summary.join("\n"),
    [REPORT_FILES.findings]: json({ findings: findings.map(findingJson) }),
    [REPORT_FILES.snapshot]: json({ version: SNAPSHOT_VERSION, ...snapshot }),
    [REPORT_FILES.snapshotText]: snapshotText(snapshot),
    ...Object.fromEntries(logs),
  };
}

export function zipped(files: Record<string, string>): Buffer {
  return Buffer.from(
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)]))),
  );
}
