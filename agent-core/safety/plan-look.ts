import { inLocale, t } from "../locale";
import type { Verify } from "../rules/probe-schema";
import { templateText } from "../rules/template";
import { shown } from "./argument-gate";
import type { Findings } from "./findings";
import { failed, passed, type PlannedLook } from "./looks/look";
import { looks } from "./looks/table";
import { quietProbe } from "./probes";

/** Turns a rule's "verify" into the probe to run afterwards, and the way to judge its answers. */
export function planLook(verify: Verify, findings: Findings, asRoot: boolean): PlannedLook {
  if (verify.look === undefined) return commandLook(verify, findings, asRoot);
  const look = looks[verify.look]!;
  const of = findings.valuesOf(verify.of);
  return {
    title: look.title(...findings.shownValuesOf(verify.of)),
    probe: quietProbe(look.script(...of), asRoot && look.needsRoot === true),
    compares: look.compares === true,
    judge: (seen) => look.judge(seen, ...of),
  };
}

function commandLook(verify: Verify, findings: Findings, asRoot: boolean): PlannedLook {
  const { afterSeconds = 0, withinSeconds = 0 } = verify;
  const command = findings.render(templateText(verify.command!));
  const wanted = verify.prints === undefined ? undefined : findings.fill(verify.prints);
  const otherwise = verify.else === undefined ? undefined : findings.fill(inLocale(verify.else));
  return {
    title: t("Afterwards, checks the effect with: {0}", command),
    probe: quietProbe(`( ${command}\n);printf '\\n%s' $?`, asRoot),
    compares: false,
    judge({ latest, elapsedMs }) {
      if (elapsedMs < afterSeconds * 1000) return undefined;
      const end = latest.lastIndexOf("\n");
      const [printed, status] = [latest.slice(0, end).trim(), latest.slice(end + 1)];
      if (status === "0" && printed === (wanted ?? printed)) return passed(t("The check afterwards passed."));
      if (elapsedMs < (afterSeconds + withinSeconds) * 1000) return undefined;
      return failed(
        otherwise ??
          (status === "0"
            ? t('The check afterwards printed "{0}", not "{1}".', shown(printed), wanted!)
            : t("The check afterwards exited with {0}.", status)),
      );
    },
  };
}
