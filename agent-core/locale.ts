import * as l10n from "@vscode/l10n";

/** A title or description in a rule: one string, or one for each language. */
export type Text = string | { en: string; zh?: string };

let chinese: Record<string, string> | undefined;

/** Interface text. Write the English as a literal, with `{0}` for values, so that it can be found and translated. */
export const t: (message: string, ...values: (string | number)[]) => string = l10n.t;

export function useChinese(bundle: Record<string, string>): void {
  chinese = bundle;
  l10n.config({ contents: bundle });
}

export function inLocale(text: Text): string {
  if (typeof text === "string") return text;
  return (chinese && text.zh) || text.en;
}

export function isChinese(): boolean {
  return chinese !== undefined;
}

/** Does the work with English text, whatever the locale. It must not be asynchronous. */
export function inEnglish<T>(work: () => T): T {
  const bundle = chinese;
  chinese = undefined;
  l10n.config({ contents: {} });
  try {
    return work();
  } finally {
    if (bundle) useChinese(bundle);
  }
}
