import { messageOf } from "../../agent-core/errors/error";
import { t } from "../../agent-core/locale";
import { commandOf, reasonOf, type Proposal, type ProposedStep } from "../../agent-core/request/proposal";
import type { Session } from "../../agent-core/request/session";
import { unreadText } from "../../agent-core/request/wording";
import { titleOf } from "../../agent-core/rules/rule";
import { scheduleText } from "../../agent-core/watches/describe";
import type { Completions, Hint, Suggestion, ToChat } from "./messages";

function stepText({ title, args }: ProposedStep): string {
  const values = Object.values(args).join(" ");
  return values ? `${title}: ${values}` : title;
}

function hintOf(proposal: Proposal): Hint {
  const { status, steps, candidates, watch, unread } = proposal;
  const reason = reasonOf(proposal);
  if (reason && "message" in reason) return { tone: "unsure", summary: reason.message };
  if (reason?.kind === "help") return { tone: "match", summary: t("List what can be asked") };
  if (reason?.kind === "negated") return { tone: "unsure", summary: t("Nothing will run") };
  if (status === "no-match") return { tone: "unsure", summary: t("No rule fits yet") };
  if (status === "ambiguous") return { tone: "unsure", summary: candidates.map(({ title }) => title).join(" / ") };
  const summary = [watch && scheduleText(watch.schedule), ...steps.map(stepText)].filter(Boolean).join(" → ");
  if (status === "refused") return { tone: "refused", summary: t("Refused: {0}", summary) };
  return unread.length > 0
    ? { tone: "unsure", summary: `${summary} · ${unreadText(proposal)}` }
    : { tone: "match", summary };
}

/** Follows the request as it is typed: the rule that would be chosen, and completions from a connected board. */
export class Hints {
  draft = "";
  private asking = false;

  constructor(
    private readonly session: Session,
    private readonly post: (message: ToChat) => void,
  ) {}

  async typed(text: string): Promise<void> {
    this.draft = text;
    if (/^\s*[!！]/.test(text))
      return this.post({
        type: "hint",
        hint: { tone: "match", summary: t("Put this in the console, for you to send") },
      });
    try {
      this.post({ type: "hint", hint: text.trim() === "" ? undefined : hintOf(this.session.plan(text)) });
      await this.complete();
    } catch (error) {
      this.post({ type: "hint", hint: { tone: "refused", summary: messageOf(error) } });
    }
  }

  private suggestions(text: string): Suggestion[] {
    return this.session.suggest(text).map(({ rule: id, proposal: { steps } }) => {
      const rule = this.session.project.rules.get(id)!;
      const own = steps.filter((step) => (step.routine ?? step.rule) === id);
      const command = [...new Set(own.flatMap((step) => commandOf(step) ?? []))].join("; ");
      return { rule: id, title: titleOf(rule), risk: own[0]?.risk ?? rule.risk, command: command || undefined };
    });
  }

  /** One question at a time, and then the latest text: a board that is still answering would offer nothing. */
  private async complete(): Promise<void> {
    if (this.asking) return;
    this.asking = true;
    try {
      let completions: Completions;
      do completions = await this.completionsOf(this.draft);
      while (completions.text !== this.draft);
      // The two come together, so that Tab completes as soon as any list shows.
      this.post({
        type: "completions",
        completions,
        suggestions: this.draft.trim() ? this.suggestions(this.draft) : [],
      });
    } finally {
      this.asking = false;
    }
  }

  private async completionsOf(text: string): Promise<Completions> {
    const { start = 0, items = [] } = (text.trim() !== "" && (await this.session.complete(text))) || {};
    const before = text.slice(0, start);
    return {
      text,
      items: items.map((item) => ({
        label: /[^/]*\/?$/.exec(item.replace(/^"(.*)"$/, "$1"))![0],
        // A name with a space comes in quotes of its own.
        text: (item.startsWith('"') ? before.replace(/["'“]$/, "") : before) + item,
      })),
    };
  }
}
