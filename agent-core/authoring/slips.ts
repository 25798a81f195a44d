import type { JSONPath } from "jsonc-parser";
import { t } from "../locale";
import { likelyMeant } from "../project/likely";
import type { Finding } from "../project/problem";
import type { Project } from "../project/project";
import type { Entry } from "../project/rule-file";
import { argumentsOf } from "../rules/form-filters";
import type { Argument } from "../rules/schema";
import { argumentGate } from "../safety/argument-gate";
import { BUILT_IN_SHELLS } from "../shells/prompt/dialect-schema";
import { shellNameOf } from "../shells/prompt/dialects";

/** What fits the schema, and would only show once the rule is used. */
export function slipsIn(project: Project, entry: Entry, at: JSONPath): Finding[] {
  return [...unknownShell(project, entry), ...refusedDefaults(entry), ...unknownStepArguments(project, entry)].map(
    (finding) => ({ ...finding, path: [...at, ...finding.path] }),
  );
}

/** Only a warning, since a file of rules may serve other projects, whose boards have that shell. */
function unknownShell({ boards }: Project, { shell }: Entry): Finding[] {
  const known = [...BUILT_IN_SHELLS, ...[...boards.values()].flatMap(({ target }) => shellNameOf(target.shell) ?? [])];
  if (shell === undefined || known.includes(shell)) return [];
  const message = t('No board has the shell "{0}", so this rule is never offered.', shell);
  return [{ severity: "warning", path: ["shell"], message, meant: likelyMeant(shell, known) }];
}

function refusedDefaults({ args = {} }: Entry): Finding[] {
  return Object.entries<Argument>(args).flatMap(([name, argument]): Finding[] => {
    const usual = argument.default;
    if (usual === undefined || usual === "" || (usual === "now" && argument.type === "integer")) return [];
    const gated = argumentGate(name, argument, String(usual));
    return typeof gated === "object"
      ? [{ severity: "error", path: ["args", name, "default"], message: gated.message }]
      : [];
  });
}

function unknownStepArguments({ rules }: Project, { steps = [] }: Entry): Finding[] {
  return steps.flatMap(({ rule: id, args = {} }, step) => {
    const rule = rules.get(id);
    // A routine cannot be a step at all, which is said elsewhere.
    if (!rule || rule.steps) return [];
    const known = Object.keys(argumentsOf(rule, args as Record<string, string>));
    return Object.keys(args)
      .filter((name) => !known.includes(name))
      .map((name) => ({
        ...{
          severity: "error" as const,
          path: ["steps", step, "args", name],
          onKey: true,
          meant: likelyMeant(name, known),
        },
        message: t('{0} has no argument "{1}". Its arguments are: {2}.', id, name, known.join(", ") || t("none")),
      }));
  });
}
