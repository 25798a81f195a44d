/** For shells whose commands are calls, as in `os.listdir({{path}})`. */

const RUNS_TEXT = /^(exec|execfile|eval|compile|load|system|__import__)$/;

/** The names of the calls whose brackets are open at this offset, from the outermost. */
export function callsAround(template: string, at: number): string[] {
  const open: string[] = [];
  for (const [token, name] of template.slice(0, at).matchAll(/"[^"\n]*"|'[^'\n]*'|(?<!\w)(\w*) *\(|\)/g)) {
    if (token === ")") open.pop();
    else if (name !== undefined) open.push(name);
  }
  return open.filter(Boolean);
}

/** The call around this offset that runs its argument as code, if there is one. */
export function evaluatorAround(template: string, at: number): string | undefined {
  return callsAround(template, at).find((name) => RUNS_TEXT.test(name));
}
