import { join, resolve } from "node:path";
import { exportAgent, exportFolder, reportText, rulesToExport } from "../export/export-agent";
import { openSession, warnOfProblems } from "./open-session";
import { plain, printJson } from "./print";

export interface ExportFlags {
  out: string;
  rules?: string;
  json?: boolean;
}

export async function exportTo({ out, rules, json }: ExportFlags): Promise<number> {
  const { project } = openSession();
  warnOfProblems(project);
  const report = await exportAgent(
    project,
    rulesToExport(project, rules && resolve(rules)),
    exportFolder(out, process.cwd()),
    join(__dirname, "agent"),
  );
  if (json) printJson(report);
  else process.stdout.write(plain(reportText(report, out)));
  return 0;
}
