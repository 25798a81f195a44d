import { givenValue } from "../language/values/given-value";
import type { Step } from "../model/step";
import { t } from "../locale";
import type { Proposal, Wish } from "../request/proposal";
import type { Session } from "../request/session";
import { plain } from "./print";
import { askLine } from "./terminal";

/** Asks for what a proposal lacks: the rule, the board, the arguments. Gives nothing if the person gives up. */
export async function clarify(session: Session, proposal: Proposal, wish: Wish): Promise<Wish | undefined> {
  if (proposal.status === "ambiguous") {
    const answer = await askLine(`${t("Which one? (1-{0})", proposal.candidates.length)} `);
    const picked = proposal.candidates[Number(answer?.normalize("NFKC")) - 1];
    return picked && { ...wish, steps: picked.steps };
  }
  if (proposal.status !== "needs-input" || proposal.chooseBoard?.length === 0) return undefined;
  const board = proposal.chooseBoard ? (await askLine(`${t("Board:")} `))?.trim() : wish.board;
  if (proposal.chooseBoard && !board) return undefined;
  const steps: Step[] = [];
  for (const step of proposal.steps) {
    const args = { ...step.args };
    for (const { name, title, values } of step.fields.filter((field) => step.missing.includes(field.name))) {
      const answer = (await askLine(plain(values ? `${title} (${values.join(", ")}): ` : `${title}: `)))?.trim();
      const argument = session.project.rules.get(step.rule)?.args[name];
      if (!answer || !argument) return undefined;
      args[name] = givenValue(answer, argument);
    }
    steps.push({ rule: step.rule, args, board: step.board });
  }
  return { ...wish, board, steps };
}
