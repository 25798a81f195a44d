import type { RuleCall } from "../../model/rule-call";
import { placeholdersIn } from "../../rules/actions";
import type { Rule } from "../../rules/rule";

/** A typed line that starts a program by its path, as the step of the first rule that runs any program. */
export function typedProgram(
  path: string,
  words: string,
  folder: string | undefined,
  rules: readonly Rule[],
): RuleCall | undefined {
  const nameIn = (text: string | undefined): string | undefined => placeholdersIn(text ?? "")[0]?.name;
  const rule = rules.find(
    ({ program }) => program && !program.background && !program.gdbserver && nameIn(program.path),
  );
  // The system's own programs have rules of their own, or none.
  if (!rule || !/^[.~]?\//.test(path) || /^\/(?:usr\/)?(?:local\/)?s?bin\/|^\/(?:etc|dev|proc|sys)\//.test(path))
    return undefined;
  const action = rule.program!;
  const values = [
    [nameIn(action.path), folder !== undefined && path.startsWith("./") ? folder.replace(/\/?$/, path.slice(1)) : path],
    [nameIn(action.arguments?.at(-1)), words],
    [nameIn(action.folder), folder],
  ].filter(([, value]) => value);
  if (values.some(([name]) => name === undefined)) return undefined;
  return { rule: rule.id, args: Object.fromEntries(values) as RuleCall["args"] };
}
