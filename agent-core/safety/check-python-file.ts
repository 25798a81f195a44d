import { basename, posix } from "node:path";
import { t } from "../locale";
import { withSlashes } from "../paths";
import { fill } from "../rules/actions";
import type { Rule } from "../rules/rule";
import { BoardPaths } from "./board-paths";
import { cautionFor, downloadEndpoints, type Endpoints } from "./check-transfer";
import { refused, type Checked, type CheckContext } from "./checked";
import { clearTransfer } from "./cleared";
import { absolute, pathGate } from "./path-gate";
import { policyGate } from "./policy-gate";
import { agentGate } from "./program-gate";
import { quote } from "./quote";
import { templateRefusal, type Refusal } from "./refusal";
import type { Target } from "./target";
import { workspaceGate } from "./workspace-gate";

/** An upload, a download or a script on MicroPython. Its file systems have no links, so the board is not probed. */
export function checkPythonFile(
  rule: Rule,
  values: Map<string, string>,
  target: Target,
  context: CheckContext,
): Checked {
  const risk = rule.risk === "read" && !rule.download ? "change" : rule.risk;
  const ends = endpointsOf(rule, (text = "") => fill(text, values), target, context);
  if ("gate" in ends) return refused(ends);
  const policy = agentGate(rule, target, context) ?? policyGate({ ...rule, risk }, target);
  if (typeof policy === "object") return refused(policy);
  const { direction, local, remote, text, notes, overwrites } = ends;
  const command = clearTransfer({ direction, local, remote, asRoot: false }, rule.shell);
  return { kind: "cleared", text, notes, ...cautionFor(risk, policy, overwrites), command };
}

function endpointsOf(
  { id, upload, download, program }: Rule,
  filled: (text?: string) => string,
  target: Target,
  context: CheckContext,
): Endpoints | Refusal {
  if (download) {
    const scope = { ...context, target, asRoot: false, paths: new BoardPaths(target, new Map(), false) };
    return downloadEndpoints(absolute(filled(download.from), "/"), withSlashes(filled(download.to)), scope);
  }
  if (!upload && (program?.path === undefined || Object.keys(program).length > 1)) {
    const reason = t('MicroPython takes "command", "upload", "download", or "program" with only a "path".');
    return templateRefusal(id, reason);
  }
  const source = workspaceGate(withSlashes(filled(upload?.from ?? program!.path)), "read", context.computer);
  if ("gate" in source) return source;
  const { real: local, name } = source;
  if (!upload) {
    const notes = [t("Runs the workspace's file on the board, and does not store it there.")];
    return { direction: "run", local, remote: name, text: `run ${quote(name)}`, notes };
  }
  const to = filled(upload.to);
  const isFolder = to.endsWith("/") || (posix.extname(to) === "" && posix.extname(name) !== "");
  const remote = posix.join(absolute(to, "/"), isFolder ? basename(name) : "");
  const text = `${quote(name)} → ${target.name}:${quote(remote)}`;
  const refusal = pathGate({ argument: "target", path: remote, access: "write" }, target, ["/"]);
  return refusal ?? { direction: "upload", local, remote, text, notes: [] };
}
