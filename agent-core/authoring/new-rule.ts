import { boardsayError } from "../errors/error";
import { isContent, isLook, isValue } from "../language/words/token";
import { PLAIN_DIALECT, tokenize } from "../language/words/tokenize";
import { t } from "../locale";
import { likelyTypes } from "../project/command-findings";
import type { Project } from "../project/project";
import { argumentSchema, type Argument, type Risk, type RuleDefinition } from "../rules/schema";
import { templateFaults } from "../rules/template";
import { argumentGate } from "../safety/argument-gate";
import { asExample } from "./amend";

/** `{{lines}}`, with a type as `{{lines:integer}}`, with a default as `{{lines=50}}`. */
const MARK = /\{\{ *([A-Za-z_][\w-]*) *(?:: *(\w+) *)?(?:=([^{}]*))?\}\}/g;

/** Reads a command whose arguments are marked. Throws where the gates would refuse it. */
export function readMarked(marked: string, shell?: string): { command: string; args: Record<string, Argument> } {
  const args: Record<string, Argument> = {};
  const command = marked.trim().replace(MARK, (_, name: string, stated?: string, usual?: string) => {
    if (!Object.hasOwn(args, name) || stated || usual) args[name] = argumentOf(name, stated, usual?.trim());
    return `{{${name}}}`;
  });
  const fault = command === "" ? t("Type a command.") : templateFaults(command, args, {}, shell)[0]?.message;
  if (fault) throw boardsayError("rule.bad-command", fault);
  return { command, args };
}

function argumentOf(name: string, stated: string | undefined, usual = ""): Argument {
  const byValue = /^\d+$/.test(usual) ? "integer" : usual.includes("/") ? "path" : undefined;
  const type = stated?.toLowerCase() ?? byValue ?? likelyTypes(name).find((one) => !usual || one !== "integer");
  const argument = argumentSchema.safeParse({
    type,
    default: type === "integer" && usual ? +usual : usual || undefined,
  });
  if (!argument.success) throw boardsayError("rule.bad-argument", name);
  const refusal = usual && argumentGate(name, argument.data, usual);
  if (typeof refusal === "object") throw boardsayError("rule.bad-command", refusal.message);
  return argument.data;
}

/** The request without its filler, its "show me", and what looks like the value of an argument. */
export function likelyKeyword(request: string, hasArguments: boolean): string {
  const content = tokenize(request, PLAIN_DIALECT).filter(isContent);
  const telling = content.filter(
    (token) => !isLook(token) && !(hasArguments && isValue(token) && token.kind !== "name"),
  );
  const words = (telling.length > 0 ? telling : content).map(({ start, end }) => request.slice(start, end));
  return words.join(" ").replace(/(?<=\p{Script=Han}) (?=\p{Script=Han})/gu, "") || request.trim();
}

export function freeId(project: Project, keyword: string): string {
  const words = keyword
    .normalize("NFKC")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? ["rule"];
  const base = `team.${words.slice(0, 4).join("-").slice(0, 60)}`;
  const isTaken = (id: string): boolean => project.rules.has(id) || project.switchedOff.some((rule) => rule.id === id);
  let id = base;
  for (let number = 2; isTaken(id); number++) id = `${base}-${number}`;
  return id;
}

export interface Answers {
  request: string;
  marked: string;
  /** Parted by commas. */
  keywords: string;
  risk: Risk;
  shell: string;
}

export function newRule(project: Project, { request, marked, keywords: typed, risk, shell }: Answers): RuleDefinition {
  const { command, args } = readMarked(marked, shell);
  const keywords = typed
    .split(/[,，、]/)
    .map(asExample)
    .filter(Boolean);
  if (keywords.length === 0) throw boardsayError("rule.no-keyword");
  return {
    id: freeId(project, keywords[0]!),
    title: keywords[0]!.replace(/^./, (first) => first.toUpperCase()),
    keywords,
    examples: [asExample(request)],
    ...(Object.keys(args).length > 0 && { args }),
    command,
    risk,
    ...(shell !== "posix" && { shell }),
  };
}
