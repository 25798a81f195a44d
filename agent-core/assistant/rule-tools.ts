import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import { mountOf } from "../files/mounts";
import { fold } from "../language/words/fold";
import { limits } from "../limits";
import { t } from "../locale";
import { findingJson } from "../model/finding";
import { mapTexts, withoutSecrets } from "../project/secrets";
import { errorJson, failureJson, planJson, resultJson } from "../request/contract";
import { ruleFor } from "../request/find-rule";
import { readRequest, rulesFor } from "../request/reading";
import type { Session } from "../request/session";
import { isDiagnosis } from "../rules/reads";
import { isRequired, titleOf, type Rule } from "../rules/rule";
import { agentGate } from "../safety/program-gate";
import { gated } from "./file-tools";
import { headAndTail } from "./message";
import { defineTool, type RulesRequest } from "./tool";

const MOST_FOUND = 8;
const MOST_LISTED = 300;

const board = z.string().optional().describe("The board's name. Default: the current one.");

/** A rule that opens an editor, or that runs until it is stopped, gives a program no result. */
function ends({ streams, edit }: Rule): boolean {
  return !streams && !edit;
}

function summaryOf(rule: Rule): object {
  const args = Object.entries(rule.args).map(([name, argument]) => {
    const type = argument.type === "enum" ? argument.values.join("|") : argument.type;
    return [name, isRequired(argument) ? type : `${type}, optional`] as const;
  });
  return { id: rule.id, title: titleOf(rule), risk: rule.risk, args: Object.fromEntries(args) };
}

/** By the engine's own scores first, and then by the words that they share with the query. */
function search(session: Session, query: string | undefined, board: string | undefined): Rule[] {
  const shell = session.currentShell(board);
  const target = session.project.boards.get(board ?? session.currentBoard() ?? "")?.target;
  const rules = rulesFor(session.project, shell).filter(
    (rule) => ends(rule) && !agentGate(rule, target ?? {}, { by: "mcp" }),
  );
  if (!query?.trim()) return rules;
  const { clauses } = readRequest(session.project, shell, query).trace;
  const scores = new Map(clauses.flatMap((clause) => clause.scores.map(({ rule, score }) => [rule, score] as const)));
  const words = fold(query).match(/\p{Script=Han}{1,2}|[a-z\d]{3,}/gu) ?? [];
  const scored = rules.map((rule) => {
    const text = fold([rule.id, titleOf(rule), ...rule.keywords].join(" "));
    return { rule, score: Math.max(0, scores.get(rule.id) ?? 0) + words.filter((word) => text.includes(word)).length };
  });
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ rule }) => rule);
}

/** A model is told of these few, since all the rules would fill its context. */
export function rulesThatFit(session: Session, query: string, board: string | undefined): object[] {
  return search(session, query.slice(0, limits.requestCharacters), board).slice(0, MOST_FOUND).map(summaryOf);
}

/** On this computer, a rule must not show a model what `read_file` would not. */
async function keepPrivateFiles(session: Session, request: RulesRequest): Promise<void> {
  const { project } = session;
  for (const { rule, board = "", fields, status } of session.plan(request).steps) {
    if (status === "refused" || !project.boards.get(board)?.target.local) continue;
    for (const { name, value } of fields) {
      const argument = ruleFor(project, rule).args[name];
      if (argument?.type !== "path" || value === "") continue;
      // In a remote window, `local` is in the home folder, which is no part of the workspace.
      if (mountOf(project.root) || ((await gated(project, value, "read")).kind === "folder" && argument.recursive))
        throw new Error(t("Hidden files and keys are not shown to a model."));
    }
  }
}

const listRules = defineTool(
  "list_rules",
  "Lists the embedded boards, and the rules that can run on one, with their arguments and risk.",
  { query: z.string().optional().describe("Words to search for. Default: all rules."), board },
  ({ query, board }, { session }) => {
    const found = search(session, query, board);
    const boards = [...session.project.boards.keys()];
    return {
      boards,
      board: board ?? session.currentBoard(),
      total: found.length,
      rules: found.slice(0, MOST_LISTED).map(summaryOf),
    };
  },
);

export const findRules = defineTool(
  "find_rules",
  "Finds the rules that can run on the board, with their arguments and risk. With no query, lists every rule's id.",
  { query: z.string().optional().describe("A few words, such as: service log"), board },
  ({ query, board: given }, { session, board: usual }) => {
    const board = given ?? usual;
    const found = query?.trim() ? rulesThatFit(session, query, board) : [];
    if (found.length > 0) return found;
    return `The rules: ${search(session, undefined, board)
      .map(({ id }) => id)
      .join(" ")}`;
  },
);

const planRequest = defineTool(
  "plan_request",
  "Shows which rules and commands a request in English or Chinese would run on a board. It runs nothing.",
  { request: z.string().describe("Such as: restart nginx"), board },
  ({ request, board }, { session }) => planJson(session.plan({ kind: "text", text: request, board, by: "mcp" })),
);

const ruleArguments = z
  .record(z.string(), z.union([z.string(), z.number()]))
  .optional()
  .describe("The rule's arguments, by name.");

export const runRule = defineTool(
  "run_rule",
  "Runs one rule or routine on an embedded board, once the person has confirmed it. There is no way to run any other command.",
  {
    rule: z.string().describe("The rule's id."),
    args: ruleArguments,
    board,
  },
  async ({ rule, args = {}, board: given }, { session, carryOut, most, board: usual }) => {
    const board = given ?? usual;
    const { project, environment } = session;
    const named = ruleFor(project, rule);
    if (!(named.steps?.map((step) => ruleFor(project, step.rule)) ?? [named]).every(ends))
      throw new Error(t("{0} needs a person, since it does not end by itself. Choose another rule.", rule));
    const values = Object.entries(args).map(([name, value]) => [name, String(value)] as const);
    const text = [rule, ...values.map(([name, value]) => `${name}=${value}`)].join(" ").slice(0, 300);
    const calls = [{ rule, args: Object.fromEntries(values) }];
    const request = { kind: "rules", text, board, by: "mcp", calls } as const;
    await keepPrivateFiles(session, request);
    const { proposal, results, failures, error } = await carryOut(request);
    const fit = (text: string): string =>
      headAndTail(withoutSecrets(stripVTControlCharacters(text), project, environment.env), most);
    const findings = results.flatMap((result) => result.findings ?? []).map(findingJson);
    const answer = {
      // First, since the end of a long answer may be cut.
      findings: results.some((result) => result.findings) ? findings : undefined,
      ...(proposal && planJson(proposal)),
      results: results.map((result) => {
        const { stdout, stderr, truncated, console } = result.outcome.output;
        return {
          ...resultJson(result),
          ...{ stdout: stdout.toString(), stderr: stderr.toString(), stdoutBase64: undefined, table: undefined },
          ...{ differences: undefined, ...(result.findings && { stdout: undefined, command: undefined }) },
          ...(result.text !== undefined && { stdout: result.text, text: undefined }),
          console: console.length > 0 ? fit(console.join("\n")).split("\n") : [],
          truncated: truncated || Math.max(stdout.toString().length, stderr.toString().length) > most,
        };
      }),
      failures: failures.length > 0 ? failures.map(failureJson) : undefined,
      ...(error !== undefined && errorJson(error)),
    };
    return mapTexts(answer, fit);
  },
);

export const diagnoseTool = defineTool(
  "diagnose",
  "Finds the cause of a complaint about an embedded board, such as no network or a service that dies. It only reads, and gives findings, the worst first, each with its evidence and a next step. With no rule, lists the diagnoses.",
  { rule: z.string().optional().describe("The diagnosis, such as diagnose.health."), args: ruleArguments, board },
  ({ rule, ...rest }, context) => {
    const diagnoses = [...context.session.project.rules.values()].filter(isDiagnosis);
    if (rule === undefined) return { diagnoses: diagnoses.map(summaryOf) };
    if (diagnoses.some(({ id }) => id === rule)) return runRule.call({ rule, ...rest }, context);
    throw new Error(t('"{0}" is not known here. Use one of: {1}.', rule, diagnoses.map(({ id }) => id).join(", ")));
  },
);

/** What other agents get, over MCP and as the editor's language-model tools. */
export const AGENT_TOOLS = [listRules, planRequest, runRule, diagnoseTool];
export const AGENT_OUTPUT_CHARACTERS = 30_000;
