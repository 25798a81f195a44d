import { basename, join, posix } from "node:path";
import { t } from "../locale";
import { fileNameIn, withSlashes } from "../paths";
import { fill } from "../rules/actions";
import { usualFolders } from "../rules/folder-names";
import { highestRisk, type Rule } from "../rules/rule";
import type { Risk } from "../rules/schema";
import { BoardPaths } from "./board-paths";
import { refused, type Checked, type CheckContext } from "./checked";
import { clearTransfer, type Transfer } from "./cleared";
import { absolute, isInside } from "./path-gate";
import { policyGate } from "./policy-gate";
import { probe, type Probe } from "./probes";
import { quote, throughSudo } from "./quote";
import type { Refusal } from "./refusal";
import { needsSudo, type Target } from "./target";
import { workspaceGate } from "./workspace-gate";

/** A transfer before the policy has had its say. */
export interface Endpoints extends Omit<Transfer, "asRoot"> {
  text: string;
  notes: string[];
  probe?: Probe;
  /** It replaces a file on this computer. */
  overwrites?: boolean;
}

export interface TransferContext extends CheckContext {
  target: Target;
  paths: BoardPaths;
  asRoot: boolean;
}

export function checkTransfer(rule: Rule, values: Map<string, string>, target: Target, context: CheckContext): Checked {
  const asRoot = needsSudo(rule, target);
  const scope = { ...context, target, asRoot, paths: new BoardPaths(target, context.answers, asRoot) };
  const filled = (text = ""): string => fill(text, values);
  const writes = rule.upload ?? (rule.edit && context.save);
  const risk: Risk = writes && rule.risk === "read" ? "change" : rule.risk;
  // This computer is no board to carry a file to or from.
  const policy = policyGate({ ...rule, risk: target.local ? "change" : risk }, target);
  if (typeof policy === "object" && target.local) return refused(policy);
  const ends = rule.upload
    ? uploadEndpoints(withSlashes(filled(rule.upload.from)), filled(rule.upload.to), scope)
    : rule.download
      ? downloadEndpoints(filled(rule.download.from), withSlashes(filled(rule.download.to)), scope)
      : editEndpoints(filled(rule.edit), scope);
  if ("gate" in ends) return refused(ends);
  if (typeof policy === "object") return refused(policy);
  const { text, notes, probe, overwrites, ...transfer } = ends;
  const shown = { text, notes, ...cautionFor(risk, policy, overwrites) };
  return probe
    ? { kind: "provisional", ...shown, probe }
    : { kind: "cleared", ...shown, command: clearTransfer({ ...transfer, asRoot }) };
}

/** Replacing a file on this computer is a change, though no board's policy is about it. */
export function cautionFor(risk: Risk, policy: "auto" | "confirm", overwrites = false): { risk: Risk; auto: boolean } {
  return overwrites ? { risk: highestRisk([risk, "change"]), auto: false } : { risk, auto: policy === "auto" };
}

export function uploadEndpoints(from: string, to: string, scope: TransferContext): Endpoints | Refusal {
  const source = workspaceGate(from, "read", scope.computer);
  if ("gate" in source) return source;
  const name = basename(from);
  const asked = absolute(to, scope.paths.homes[0]);
  const { place, probe } = placeOf(asked, name, scope);
  const likeFolder = to.endsWith("/") || (posix.basename(asked) !== name && usualFolders.test(posix.basename(asked)));
  const intoFolder = place?.kind === "folder" || (place?.kind !== "file" && likeFolder);
  const remote = intoFolder ? posix.join(asked, name) : asked;
  const judged = scope.paths.judge([{ argument: "target", path: remote, access: "write" }]);
  if (judged.refusal) return judged.refusal;
  const makesFolder = place && !(intoFolder ? place.kind === "folder" : place.parent);
  const notes = [
    source.crlfShebang && t("Its first line ends in CRLF, so the board cannot run it as a script. Save it with LF."),
    makesFolder && t("The folder {0} will be made.", posix.dirname(remote)),
    (intoFolder ? place?.holdsName : place?.kind === "file") && t("It replaces the file on the board."),
    place && mountNote(judged.real?.get(remote) ?? remote, place.mounts),
  ].filter((note) => typeof note === "string");
  const text = `${quote(source.name)} → ${scope.target.name}:${quote(remote)}`;
  return {
    direction: "upload",
    local: source.real,
    remote,
    makesFolder,
    text,
    notes,
    probe: scope.paths.facts ? (probe ?? judged.probe) : judged.probe,
  };
}

export function downloadEndpoints(
  from: string,
  to: string,
  { paths, computer, target, inGroup }: TransferContext,
): Endpoints | Refusal {
  const remote = absolute(from, paths.homes[0]);
  const { refusal, probe } = paths.judge([{ argument: "source", path: remote, access: "read" }]);
  const asked = to || "downloads/";
  const named = refusal ?? workspaceGate(asked, "read", computer);
  if ("gate" in named) return named;
  const intoFolder = inGroup || named.kind === "folder" || /[/\\]$/.test(asked);
  const [folder, name] = [inGroup ? target.name : "", posix.basename(remote)].map((one) => fileNameIn(named.real, one));
  const local = workspaceGate(intoFolder ? join(asked, folder!, name!) : asked, "write", computer);
  if ("gate" in local) return local;
  const overwrites = local.kind !== "none";
  const notes = [
    intoFolder &&
      name !== posix.basename(remote) &&
      t("Windows allows no file of that name, so it is saved as {0}.", name!),
    overwrites && t("It replaces the file on this computer."),
  ].filter((note) => typeof note === "string");
  return {
    direction: "download",
    local: local.real,
    remote,
    text: `${target.name}:${quote(remote)} → ${quote(local.name)}`,
    notes,
    probe,
    overwrites,
  };
}

/** A file is opened as a copy in the user's folder, and saved from there. */
function editEndpoints(path: string, scope: TransferContext): Endpoints | Refusal {
  const { paths, computer, target, save, now } = scope;
  const remote = absolute(path, paths.homes[0]);
  const { refusal, probe, real } = paths.judge([{ argument: "path", path: remote, access: save ? "write" : "read" }]);
  if (refusal) return refusal;
  const place = `${target.name}:${quote(remote)}`;
  const copy = join(
    computer.userFolder,
    "edits-v1",
    fileNameIn(computer.userFolder, `${now}-${encodeURIComponent(place).replace(/[*%]/g, "_").slice(-100)}`),
  );
  if (!save) return { direction: "download", local: copy, remote, text: `edit ${place}`, notes: [], probe };
  const looked = placeOf(remote, "", scope);
  const notes = [looked.place && mountNote(real?.get(remote) ?? remote, looked.place.mounts)].filter(
    (note) => note !== undefined,
  );
  return {
    direction: "upload",
    local: save.from,
    basedOn: save.basedOn,
    remote,
    text: `save ${place}`,
    notes,
    probe: probe ?? looked.probe,
  };
}

interface Place {
  kind: string;
  parent: boolean;
  holdsName: boolean;
  mounts: string[];
}

function placeOf(path: string, name: string, { answers, asRoot }: TransferContext): { place?: Place; probe?: Probe } {
  const tests = `[ -d "$p" ]&&echo folder||{ [ -e "$p" ]&&echo file||echo;};[ -d "\${p%/*}/" ];echo $?;[ -e "$p"/${quote(name)} ];echo $?`;
  const text = `p=${quote(path)};${tests};while read -r d m t o r;do echo "$m $t \${o%%,*}";done</proc/mounts;:`;
  const asked = probe(asRoot ? throughSudo(text) : text, false);
  const [kind, parent, holdsName, ...mounts] = answers.get(asked.command.text)?.split("\n") ?? [];
  return kind === undefined
    ? { probe: asked }
    : { place: { kind, parent: parent === "0", holdsName: holdsName === "0", mounts } };
}

function mountNote(path: string, mounts: string[]): string | undefined {
  const holders = mounts
    .map((line) => line.split(" "))
    .filter(([point]) => point && isInside(path, point.replaceAll("\\040", " ")));
  // Of two mounts on one point, the later hides the earlier.
  const [point = "", type = "", access] = holders.toSorted((a, b) => a[0]!.length - b[0]!.length).at(-1) ?? [];
  if (access === "ro") return t("{0} is mounted read-only, so this will fail. Remount it writable first.", point);
  return /^(tmpfs|ramfs|rootfs|devtmpfs)$/.test(type)
    ? t("{0} is in RAM, so the file is gone at the next boot.", point)
    : undefined;
}
