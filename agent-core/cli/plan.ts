import { planJson } from "../request/contract";
import { reasonOf, type Proposal } from "../request/proposal";
import type { Session } from "../request/session";
import { cardText, helpText } from "./card";
import { FAILED } from "./exit-status";
import { openSession, warnOfProblems } from "./open-session";
import { coloursFor, printError, printJson, type Colours } from "./print";
import { requestsOf, type RequestFlags } from "./requests";

export interface PlanView {
  json(proposal: Proposal): object;
  text(proposal: Proposal, paint: Colours, session: Session): string;
}

const cards: PlanView = {
  json: planJson,
  text: (proposal, paint, session) =>
    reasonOf(proposal)?.kind === "help" ? helpText(session.help(proposal.request), paint) : cardText(proposal, paint),
};

export async function plan(words: string[], flags: RequestFlags, view = cards): Promise<number> {
  const session = openSession();
  const json = flags.json ?? flags.stdin;
  process.stdout.on("error", () => process.exit());
  for await (const request of requestsOf(words, flags)) {
    try {
      warnOfProblems(session.project);
      const proposal = session.planInTurn(request);
      if (json) printJson(view.json(proposal));
      else console.log(view.text(proposal, coloursFor(process.stdout), session));
    } catch (error) {
      printError(error, json);
      if (!flags.stdin) return FAILED;
    }
  }
  return 0;
}
