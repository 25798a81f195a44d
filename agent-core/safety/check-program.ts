import { posix } from "node:path";
import { t } from "../locale";
import { fill, placeholdersIn } from "../rules/actions";
import { secondsOf } from "../rules/duration";
import { spelt } from "../rules/form-line";
import type { Rule } from "../rules/rule";
import { splitWords } from "../rules/words";
import { argumentRefusal } from "./argument-gate";
import { BoardPaths } from "./board-paths";
import { checkGdbserver } from "./check-gdbserver";
import { refused, type Checked, type CheckContext } from "./checked";
import { clear } from "./cleared";
import { absolute, type PathUse } from "./path-gate";
import { policyGate } from "./policy-gate";
import { agentGate, environmentGate, machineGate, programGate } from "./program-gate";
import { placeOfProgram } from "./program-place";
import { quote, throughSudo } from "./quote";
import { policyRefusal, type Refusal } from "./refusal";
import { needsSudo, type Target } from "./target";

/** Where no person is there to stop it. */
const UNATTENDED_SECONDS = 60;
const START_SECONDS = 30;

/** Looks after a second whether the program that was sent to the background is still there, and shows its log if not. */
const stillRunning = (log: string): string =>
  `p=$!;sleep 1;if kill -0 $p 2>/dev/null;then echo $p;else wait $p;s=$?;tail -n 20 ${log} >&2;exit $s;fi`;

/** The one place where typed text chooses what runs, so the program has a gate of its own. */
export function checkProgram(rule: Rule, values: Map<string, string>, target: Target, context: CheckContext): Checked {
  const action = rule.program!;
  const filled = (text = ""): string => fill(text, values);
  const risk = rule.risk === "read" ? "change" : rule.risk;
  const policy = agentGate(rule, target, context) ?? policyGate({ ...rule, risk }, target);
  if (typeof policy === "object") return refused(policy);
  const wantsRoot = filled(action.asRoot) === "true";
  if (wantsRoot && target.likelyHomes[0] !== "/root" && target.become !== "sudo") {
    const reason = t('this login is not root. To allow sudo, set "become": "sudo" for the board.');
    return refused(policyRefusal(rule.id, reason));
  }
  // Root needs no sudo, and a small board has none.
  const asRoot = wantsRoot ? target.likelyHomes[0] !== "/root" : needsSudo(rule, target);
  const paths = new BoardPaths(target, context.answers, asRoot);
  const scope = { ...context, target, paths, asRoot };
  const onBoard = (text?: string): string | undefined =>
    filled(text) ? absolute(filled(text), paths.homes[0]) : undefined;
  const variables = wordsOf(action.environment, rule, values);
  const environment = assignmentsOf(variables);
  if (!Array.isArray(environment)) return refused(environment);

  const folder = onBoard(action.folder);
  const [typed, attach] = [filled(action.path), filled(action.gdbserver?.attach)];
  if (!typed && !attach)
    return { kind: "incomplete", missing: placeholdersIn(action.path ?? "").map(({ name }) => name) };
  // A program that is attached to is running already, and its file only gives the symbols.
  const place = attach ? undefined : placeOfProgram(typed, filled(action.to), folder, { ...scope, asRoot: false });
  if (place && "gate" in place) return refused(place);
  const log = action.background && (onBoard(action.background.log) ?? `/tmp/${posix.basename(place!.remote)}.log`);
  const uses: PathUse[] = [
    ...(folder ? [{ argument: "folder", path: folder, access: "read" as const }] : []),
    ...(log ? [{ argument: "log", path: log, access: "write" as const }] : []),
  ];
  const gates = [
    place && programGate(place.remote, target, context.answers, asRoot),
    // What a rule's author wrote out is theirs to choose.
    ...environmentGate(
      variables.filter((word) => !action.environment!.includes(word)),
      target,
      context.answers,
      asRoot,
    ),
    paths.judge(uses),
    place?.local?.elf && machineGate(typed, place.local.elf, target, context.answers),
  ];
  const refusal = gates.find((gate) => gate?.refusal)?.refusal;
  if (refusal) return refused(refusal);
  const server = action.gdbserver && checkGdbserver(filled(action.gdbserver.port), attach, typed, place, scope);
  if (server && "gate" in server) return refused(server);

  const program = place ? [quote(place.remote), ...wordsOf(action.arguments, rule, values).map(spelt)] : [];
  const words = [...environment, ...(server?.words ?? []), ...program];
  // Many builds of BusyBox have no nohup.
  const start = log ? `trap '' HUP; ${words.join(" ")} >${quote(log)} 2>&1 &` : words.join(" ");
  const line = folder ? `cd ${quote(folder)}${log ? " || exit;" : " &&"} ${start}` : start;
  const unmet = place?.local?.unmet ?? server?.unmet;
  const asked = secondsOf(values.get(rule.stopsAfter ?? "") ?? "") || undefined;
  const seconds = asked ?? rule.timeoutSeconds ?? (log ? START_SECONDS : context.by ? UNATTENDED_SECONDS : undefined);
  const notes = [
    ...(unmet ? [unmet.message] : []),
    ...(place?.local?.notes ?? []),
    ...(server?.notes ?? []),
    ...(asked ? [t("Runs for {0} s.", asked)] : []),
  ];
  const shown = { text: asRoot ? throughSudo(line) : line, risk, notes, auto: false };
  const probe = [place, ...gates, server].find((one) => one?.probe)?.probe;
  if (probe) return { kind: "provisional", ...shown, probe };

  // With the exit after it, the shell stays to say which signal ended the program.
  const framed = [
    ...(target.programs?.cores === false ? [] : ["ulimit -c unlimited 2>/dev/null;"]),
    log ? `${line} ${stillRunning(quote(log))}` : `${line};exit $?`,
  ].join("");
  const text = unmet ? `(exit ${unmet.exitCode})` : asRoot ? throughSudo(framed) : framed;
  return {
    kind: "cleared",
    ...shown,
    unmet,
    stopsAfterSeconds: asked,
    first: [place?.local?.upload, server?.upload].filter((upload) => upload !== undefined),
    program: { path: place?.remote, folder, log, debuggee: server?.debuggee },
    command: clear({ text, shell: "posix", timeoutMs: seconds && seconds * 1000, streams: rule.streams }),
  };
}

function wordsOf(texts: string[] = [], { args }: Rule, values: Map<string, string>): string[] {
  return texts.flatMap((text) => {
    const [first] = placeholdersIn(text);
    if (!first || first.end - first.start < text.length) return [fill(text, values)];
    const [argument, value] = [args[first.name], values.get(first.name)];
    if (value === undefined) return [];
    if (argument?.type === "flag") return argument.option === undefined ? [] : [argument.option];
    return argument?.type === "words" ? splitWords(value)! : [value];
  });
}

function assignmentsOf(words: string[]): string[] | Refusal {
  const odd = words.find((word) => !/^[A-Za-z_]\w*=/.test(word));
  if (odd === undefined) return words.map((word) => word.replace(/(?<==).+/s, spelt));
  const reason = t("a variable is written NAME=value.");
  return argumentRefusal("environment", odd, reason);
}
