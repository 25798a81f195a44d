/**
 * Makes text safe for a notification or an input box's prompt. Both turn `[label](command:…)` into a link that runs
 * a command, and `$(name)` into an icon.
 */
export function plainLabel(text: string): string {
  return text.replace(/([\]$])\(/g, "$1\u200b(");
}
