import { type JSONPath, type Node } from "jsonc-parser";
import { t } from "../locale";
import type { JsonFile } from "../project/json-file";
import { suggester } from "../project/likely";
import { isError, type Finding, type Problem } from "../project/problem";
import type { Project } from "../project/project";
import type { Entry } from "../project/rule-file";
import { actionTexts, placeholdersIn } from "../rules/actions";
import { readActionOf, valueNamesIn } from "../rules/reads";
import type { Rule } from "../rules/rule";
import { namesUsedBy, templatesOf } from "../rules/rule-parts";
import { readScript } from "../rules/shell-words";
import { templateText } from "../rules/template";
import { sharedKeywords, takenByExample, takenByKeywords } from "./collisions";
import { entriesInForce } from "./entries";
import { exampleTestsOf, runExample } from "./example-tests";
import { changeIn } from "./looks-like-change";
import { kindAt, namesOf, type Kind } from "./references";
import { routineProblems } from "./routine-problems";
import { slipsIn } from "./slips";

/** What is wrong in the files, and only shows once the rules are tried. */
export function problemsIn(project: Project): Problem[] {
  const inRules = entriesInForce(project).flatMap(({ entry, rule, file, path }) =>
    [
      ...unusedArguments(entry, rule, path),
      ...understatedRisk(entry, rule, path),
      ...changingProbes(entry, path),
      ...slipsIn(project, entry, path),
    ].map((one) => file.locate(one)),
  );
  const inExamples = exampleTestsOf(project).flatMap((trial) => {
    const failure = runExample(project, trial);
    if (failure) return [trial.file.locate({ severity: "error", path: trial.path, ...failure })];
    return trial.counter ? [] : takenByExample(project, trial);
  });
  const dangling = danglingNames(project);
  const isReported = (at: Problem): boolean =>
    [...dangling, ...inRules.filter(isError)].some(({ file, path }) => file === at.file && path[1] === at.path[1]);
  const inRoutines = routineProblems(project).filter((problem) => !isReported(problem));
  return [
    ...dangling,
    ...inRules,
    ...inRoutines,
    ...inExamples,
    ...takenByKeywords(project),
    ...sharedKeywords(project),
  ];
}

function unusedArguments(entry: Entry, rule: Rule, at: JSONPath): Finding[] {
  const used = new Set([
    ...namesUsedBy(rule).map(({ name }) => name),
    ...templatesOf(rule).flatMap(({ command }) =>
      readScript(templateText(command)).placeholders.map(({ name }) => name),
    ),
    ...(rule.snapshot ? ["name", "other"] : []),
    ...valueNamesIn(JSON.stringify(readActionOf(rule) ?? "")),
    ...actionTexts(rule).flatMap(({ text }) => placeholdersIn(text).map(({ name }) => name)),
  ]);
  return Object.keys(entry.args ?? {})
    .filter((name) => !used.has(name))
    .map((name) => ({
      severity: "warning",
      path: [...at, "args", name],
      onKey: true,
      message: t('The argument "{0}" is never used. Put {1} in the command, or remove it.', name, `{{${name}}}`),
      fixes: [{ title: t('Remove "{0}"', name), changes: [{ path: [...at, "args", name], value: undefined }] }],
    }));
}

/** Whatever the rule's risk, its probes run before anyone has confirmed. */
function changingProbes(entry: Entry, at: JSONPath): Finding[] {
  return templatesOf(entry).flatMap(({ command, path }): Finding[] => {
    const isProbe = (path[0] === "probes" && path.at(-1) === "command") || path.includes("works");
    const change = isProbe && changeIn(templateText(command));
    if (!change) return [];
    const message = t(
      'This runs before anyone confirms, and "{0}" looks like a change. Move it to the command.',
      change,
    );
    return [{ severity: "warning", path: [...at, ...path], message }];
  });
}

function understatedRisk(entry: Entry, rule: Rule, at: JSONPath): Finding[] {
  const { field = "", reads = {} } = readActionOf(entry) ?? {};
  for (const [name, { command }] of Object.entries(reads)) {
    const change = command && changeIn(templateText(command));
    const message =
      change && t('A read must change nothing, and "{0}" looks like a change. Suggest it as a next step.', change);
    if (message) return [{ severity: "warning", path: [...at, field, "reads", name, "command"], message }];
  }
  if (rule.risk !== "read" || (!entry.risk && templatesOf(entry).length === 0)) return [];
  const change = templatesOf(rule)
    .map(({ command }) => changeIn(templateText(command)))
    .find(Boolean);
  if (!change) return [];
  return [
    {
      severity: "warning",
      path: [...at, entry.risk ? "risk" : "command"],
      message: t('This is a read rule, and "{0}" looks like a change. A read may run with no confirmation.', change),
      fixes: ["change", "destructive"].map((value) => ({
        title: t('Set the risk to "{0}"', value),
        changes: [{ path: [...at, "risk"], value }],
      })),
    },
  ];
}

function* strings(node: Node | undefined, path: JSONPath = []): Generator<{ name: string; path: JSONPath }> {
  if (node?.type === "string") yield { name: node.value as string, path };
  for (const [at, child] of (node?.children ?? []).entries()) {
    const [key, value] = child.type === "property" ? child.children! : [undefined, child];
    yield* strings(value, [...path, (key?.value as string | undefined) ?? at]);
  }
}

/** A rule's own id names it, and any path may stand where a place could. */
function danglingNames(project: Project): Problem[] {
  // With no settings in force every name would seem unknown, and bury the one real fault.
  if (project.blocker) return [];
  const known = new Map<Kind, Set<string>>();
  const files = [project.layers.user, project.layers.project].flatMap(({ settings, packs }): JsonFile[] =>
    [...(settings ? [settings] : []), ...packs].map(({ file }) => file).filter(({ broken }) => !broken),
  );
  return files.flatMap((file) => {
    let names = new Set<string>();
    const suggest = suggester(() => names);
    return [...strings(file.tree)].flatMap(({ name, path }) => {
      const kind = path.at(-1) === "id" || name.includes("{{") ? undefined : kindAt(file, path);
      if (!kind || kind === "place") return [];
      names = known.get(kind) ?? new Set(namesOf(project, kind).map((named) => named.name));
      known.set(kind, names);
      if (names.has(name)) return [];
      const meant = suggest(name);
      const message = meant
        ? t('"{0}" is not known here. Did you mean "{1}"?', name, meant)
        : t('"{0}" is not known here. Use one of: {1}.', name, [...names].slice(0, 8).join(", ") || t("none"));
      return [file.locate({ severity: "error", path, message, meant })];
    });
  });
}
