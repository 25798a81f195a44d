import { t } from "../locale";
import type { RuleCall } from "../model/rule-call";
import type { Proposal } from "../request/proposal";
import type { Session } from "../request/session";
import { watchText } from "./describe";
import type { Watch } from "./watch";

/** All that a grant lets happen unattended, in paragraphs. `show` words the commands of one plan. */
export function grantText(session: Session, watch: Watch, show: (plan: Proposal) => string): string[] {
  const { settings, check, repair, diagnosis } = watch;
  const commandsOf = (call: RuleCall): string => show(session.plan({ kind: "rules", text: "", calls: [call] }));
  return [
    watchText(session.project, settings),
    commandsOf(check),
    ...(repair ? [`${t("Its repair:")}\n${commandsOf(repair)}`] : []),
    ...(diagnosis ? [`${t("Its diagnosis:")}\n${commandsOf(diagnosis)}`] : []),
    ...(settings.diagnose ? [t("When it finds something, the output is sent to the assistant's endpoint.")] : []),
  ];
}
