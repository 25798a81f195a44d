const QUOTED = /"[^"\n]*"|“[^”\n]*”|「[^」\n]*」|(?<![a-z])'[^'\n]*'|(?<!\w)~?\/[\w./-]*/g;

/** Folded text with its quotations and paths blotted out, unit for unit, so that no pattern looks inside them. */
export function withoutQuoted(folded: string, blot: string): string {
  return folded.replace(QUOTED, (value) => blot.repeat(value.length));
}
