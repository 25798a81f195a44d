import { t } from "../../locale";
import { FILTER_PROGRAMS } from "../../rules/form-filters";
import type { Obstacle, TypedWord } from "../../rules/form-line";

/** A request that is a shell command, and that no rule can run. */
export interface ShellLine {
  /** As it would be typed into the console. */
  line: string;
  reason: Obstacle["reason"] | "program" | "option" | "filter";
  /** Why it cannot run. */
  message: string;
}

export type Why = Omit<ShellLine, "line">;

function shown(text: string): string {
  return (text.length > 60 ? `${text.slice(0, 60)}…` : text).replace(/[\p{Cc}\p{Cf}]/gu, "?");
}

export function obstructed({ reason, text }: Obstacle): Why {
  const messages = {
    redirection: t("This shell line has a redirection ({0}), which only runs as a part of a rule.", shown(text)),
    substitution: t("This shell line has a substitution ({0}), which only runs as a part of a rule.", shown(text)),
    syntax: t("This shell line has syntax that is unfinished, or that only a rule may use: {0}", shown(text)),
  };
  return { reason, message: messages[reason] };
}

export function unknownProgram(program: string): Why {
  const message =
    program === "cd"
      ? t(
          "Each command starts in the login's home, so cd alone changes nothing. Put the next command after it, with &&.",
        )
      : t("This is a shell command, and no rule runs {0}.", shown(program));
  return { reason: "program", message };
}

export function uncovered(program: string, word: TypedWord | undefined): Why {
  const message = word
    ? t("This is a shell command, and no rule runs {0} with {1}.", shown(program), shown(word.value))
    : t("This is a shell command, and each rule that runs {0} needs more after it.", shown(program));
  return { reason: "option", message };
}

export function unknownFilter(program: string): Why {
  const message = t("{0} cannot follow a |. These can: {1}.", shown(program), FILTER_PROGRAMS.join(", "));
  return { reason: "filter", message };
}

export function unfilterable(program: string): Why {
  return {
    reason: "filter",
    message: t("Only a read on Linux can be followed by a |, and {0} is not one.", shown(program)),
  };
}
