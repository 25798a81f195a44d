import { t } from "../locale";
import { fill } from "../rules/actions";
import type { Rule } from "../rules/rule";
import { BoardPaths } from "./board-paths";
import { refused, type Checked, type CheckContext } from "./checked";
import { clearWait, type ClearedWait } from "./cleared";
import { absolute } from "./path-gate";
import { policyGate } from "./policy-gate";
import { probe, type Probe } from "./probes";
import { quote, throughSudo } from "./quote";
import { needsSudo, type Target } from "./target";

const DEFAULT_SECONDS = 60;

export function checkWait(rule: Rule, values: Map<string, string>, target: Target, { answers }: CheckContext): Checked {
  const { seconds, file = "", text = "" } = rule.wait!;
  const policy = policyGate(rule, target);
  if (typeof policy === "object") return refused(policy);
  const auto = policy === "auto";
  if (seconds)
    return { kind: "cleared", text: `sleep ${seconds}`, auto, command: clearWait({ waitMs: seconds * 1000 }) };

  const asRoot = needsSudo(rule, target);
  const paths = new BoardPaths(target, answers, asRoot);
  const log = { file: absolute(fill(file, values), paths.homes[0]), text: fill(text, values), asRoot };
  const judged = paths.judge([{ argument: "path", path: log.file, access: "read" }]);
  if (judged.refusal) return refused(judged.refusal);
  const limit = rule.timeoutSeconds ?? DEFAULT_SECONDS;
  const shown = {
    text: `wait ${quote(log.text)} ${quote(log.file)}`,
    auto,
    notes: [t("Waits up to {0} s for a new line with this text.", limit)],
  };
  if (judged.probe) return { kind: "provisional", ...shown, probe: judged.probe };
  return { kind: "cleared", ...shown, command: clearWait({ waitMs: limit * 1000, log }) };
}

/** Sets n to the log's size and t to its time. `s N` sums the bytes just before offset N. */
const SURVEY =
  'n=$(($(wc -c <"$f")+0)) t=$(date -r "$f" +%s);' +
  's(){ k=$(($1>4096?4096:$1));set -- $(tail -c +$(($1-k+1)) "$f"|head -c $k|{ md5sum||cksum;});echo $1;}';

function logProbe({ file, asRoot }: NonNullable<ClearedWait["log"]>, script: string): Probe {
  const text = `exec 2>/dev/null;f=${quote(file)};${SURVEY};${script};:`;
  return probe(asRoot ? throughSudo(text) : text, false);
}

/** Prints where the log now ends. */
export function markProbe(log: NonNullable<ClearedWait["log"]>): Probe {
  return logProbe(log, 'echo "$n:$t:$(s $n)"');
}

/** Prints the first line after the mark that has the text. A log that was emptied or rotated is read from its start. */
export function lineProbe(log: NonNullable<ClearedWait["log"]>, mark: string): Probe {
  const [, size = "0", time = "", sum = ""] = /^(\d+):(\d*):(\w*)$/.exec(mark.trim()) ?? [];
  const start = `o=${size};[ $n -ge $o ]&&[ "$(s $o)" = "${sum}" ]||o=0;[ $n = $o ]&&[ "$t" != "${time}" ]&&o=0`;
  return logProbe(log, `${start};tail -c +$((o+1)) "$f"|grep -F -e ${quote(log.text)}|head -n 1`);
}
