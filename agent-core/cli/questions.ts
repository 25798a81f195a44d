import { boardsayError } from "../errors/error";
import { t } from "../locale";
import { openQuestions, type Proposal } from "../request/proposal";
import type { Amendment } from "../request/request";
import { plain } from "./print";
import type { RequestFlags } from "./requests";
import { askLine, askYes, hasTerminal } from "./terminal";

const said = async (prompt: string): Promise<string> => (await askLine(plain(prompt)))?.trim() ?? "";

/** Puts the machine's first question to the person. Gives nothing where nobody can answer it, or they give up. */
export async function answerTo(proposal: Proposal, flags: RequestFlags): Promise<Amendment | undefined> {
  const [question] = openQuestions(proposal);
  if (question?.kind === "unknown-outcome") return repeatOrSkip(proposal, question.step, flags);
  if (!hasTerminal(flags)) return undefined;
  if (proposal.status === "ambiguous") {
    const number = await said(t("Which one? (1-{0})", proposal.candidates.length));
    const picked = proposal.candidates[Number(number.normalize("NFKC")) - 1];
    return picked && { kind: "candidate", rule: picked.rule };
  }
  switch (question?.kind) {
    case "unread":
      return (await askYes(t("Go on without these words?"), false)) ? { kind: "leave-unread" } : undefined;
    case "board": {
      const board = question.boards.length > 0 && (await said(t("Board:")));
      return board ? { kind: "board", board } : undefined;
    }
    case "value": {
      const { title, values, type } = proposal.steps[question.step]!.fields.find(({ name }) => name === question.name)!;
      const text =
        type === "secret"
          ? await askLine(plain(`${title}:`), true)
          : await said(values ? `${title} (${values.join(", ")}):` : `${title}:`);
      return text ? { ...question, text } : undefined;
    }
    case undefined:
      return undefined;
  }
}

async function repeatOrSkip(
  { id: proposal, steps }: Proposal,
  step: number,
  flags: RequestFlags,
): Promise<Amendment | undefined> {
  const { rule, board = "" } = steps[step]!;
  if (flags.repeatUnknown ?? flags.skipUnknown) return { kind: flags.skipUnknown ? "skip" : "repeat", step, proposal };
  if (!hasTerminal(flags)) throw boardsayError("request.unknown-outcome", rule, board);
  const choice = (await said(t("Repeat {0} (r), or skip it (s)?", rule))).normalize("NFKC");
  if (/^(r|repeat|重复)$/i.test(choice)) return { kind: "repeat", step, proposal };
  return /^(s|skip|跳过)$/i.test(choice) ? { kind: "skip", step, proposal } : undefined;
}
