import * as vscode from "vscode";
import { addRule, asExample, teach } from "../../agent-core/authoring/amend";
import { changeIn } from "../../agent-core/authoring/looks-like-change";
import { freeId, likelyKeyword, newRule, readMarked } from "../../agent-core/authoring/new-rule";
import { saveRoutine } from "../../agent-core/authoring/routine";
import { messageOf } from "../../agent-core/errors/error";
import { stepText } from "../../agent-core/insights/habits";
import { draftRule } from "../../agent-core/language/commands/draft-rule";
import { t } from "../../agent-core/locale";
import type { RuleCall } from "../../agent-core/model/rule-call";
import { rulesFor } from "../../agent-core/request/reading";
import type { Session } from "../../agent-core/request/session";
import { titleOf } from "../../agent-core/rules/rule";
import type { Risk } from "../../agent-core/rules/schema";
import { plainLabel } from "../plain-label";
import { askText, picked } from "../prompts";
import { uriOf } from "../workspace/uris";
import { saveOurFiles } from "./files";

const askRequest = (): Promise<string> =>
  askText({ prompt: t("What will you type in the chat?"), validateInput: (text) => faultOf(() => asExample(text)) });

export function faultOf(attempt: () => unknown): string | undefined {
  try {
    return void attempt();
  } catch (error) {
    return plainLabel(messageOf(error));
  }
}

export async function saidWhere(saving: Promise<string>): Promise<true> {
  vscode.window.setStatusBarMessage(t("Saved in {0}", vscode.workspace.asRelativePath(uriOf(await saving))), 8000);
  return true;
}

/** Adds a sentence to the examples of the rule that the person picks. */
export async function teachSentence(session: Session, given: string): Promise<true> {
  const request = asExample(given || (await askRequest()));
  await saveOurFiles(session);
  const near = session.plan(request).candidates.map(({ rule }) => rule);
  const rank = (id: string): number => (near.includes(id) ? near.indexOf(id) : near.length);
  const rules = rulesFor(session.project, session.currentShell())
    .sort((a, b) => rank(a.id) - rank(b.id))
    .map((rule) => ({ label: plainLabel(titleOf(rule)), description: rule.id }));
  const other = { label: `$(add) ${t("New rule")}`, description: "", alwaysShow: true };
  const { description: id } = await picked([...rules, other], {
    title: plainLabel(request),
    placeHolder: t("What did this mean?"),
  });
  return id ? saidWhere(teach(() => session.project, request, id)) : askForRule(session, request);
}

async function askRisk(title: string, likelyChanges: boolean): Promise<Risk> {
  const risks: (vscode.QuickPickItem & { risk: Risk })[] = [
    { risk: "read", label: t("read"), description: t("It only looks") },
    { risk: "change", label: t("change"), description: t("It changes something") },
    { risk: "destructive", label: t("destructive"), description: t("It deletes, kills or restarts") },
  ];
  if (likelyChanges) risks.push(risks.shift()!);
  return (await picked(risks, { title, placeHolder: t("What can it do to the board?") })).risk;
}

/** Makes a rule that runs this line when it is typed again. Nothing is known of it, so "change" is offered first. */
export async function saveLineAsRule(session: Session, line: string): Promise<true> {
  await saveOurFiles(session);
  const drafted = draftRule(line, session.currentShell());
  const risk = await askRisk(t("New rule for “{0}”", plainLabel(line)), true);
  return saidWhere(addRule(session.project, { id: freeId(session.project, drafted.keywords[0]!), ...drafted, risk }));
}

/** Makes a rule from a command that the person types. */
export async function askForRule(session: Session, given: string): Promise<true> {
  const request = asExample(given || (await askRequest()));
  await saveOurFiles(session);
  const title = t("New rule for “{0}”", plainLabel(request));
  const marked = await askText({
    title,
    prompt: t("The command. Mark an argument as {0}, or give it a default as {1}.", "{{path}}", "{{lines=50}}"),
    placeHolder: "tail -n {{lines=50}} /data/logs/app.log",
    validateInput: (text) => faultOf(() => readMarked(text, session.currentShell())),
  });
  const { command, args } = readMarked(marked, session.currentShell());
  const answers = { request, marked, shell: session.currentShell() };
  const keywords = await askText({
    title,
    prompt: t("Its keywords, parted by commas. Leave out the values of arguments."),
    value: likelyKeyword(request, Object.keys(args).length > 0),
    validateInput: (text) => faultOf(() => newRule(session.project, { ...answers, keywords: text, risk: "read" })),
  });
  const risk = await askRisk(title, changeIn(command) !== undefined);
  const rule = newRule(session.project, { ...answers, keywords, risk });
  await addRule(session.project, rule);
  return saidWhere(teach(() => session.project, request, rule.id));
}

export async function askForRoutine(session: Session, suggested: string, steps: RuleCall[]): Promise<true> {
  const request = await askText({
    title: plainLabel(steps.map(stepText).join(" → ")),
    prompt: t("What will you type in the chat?"),
    value: suggested,
    validateInput: (text) => (text.trim() === "" ? t("Give at least one keyword.") : faultOf(() => asExample(text))),
  });
  await saveOurFiles(session);
  return saidWhere(saveRoutine(() => session.project, request, steps));
}
