/** Reads a template as a POSIX shell would, far enough to know where each placeholder stands. */

export type Quoting = "none" | "single" | "double";

/** A spot where the shell reads quotes in its own way, or not at all. */
export type Construct = "backticks" | "expansion" | "here-document" | "comment" | "after-escape";

export interface Placeholder {
  name: string;
  /** What follows the colon in `{{path:skip}}`. */
  form?: string;
  start: number;
  end: number;
  quoting: Quoting;
  construct?: Construct;
}

export interface Word {
  /** Without quotes, and with `\0` for each placeholder or expansion. */
  text: string;
  /** Those of commands nested in this word too. */
  placeholders: Placeholder[];
  variables: string[];
}

export interface SimpleCommand {
  words: Word[];
  /** The files that it redirects output to. */
  writes: Word[];
  /** Its input from `<<<`, and the words of the commands that pipe into it. */
  input: Word[];
}

export interface Script {
  commands: SimpleCommand[];
  placeholders: Placeholder[];
  /** A quote or a substitution was left open, or they nest too deeply. */
  broken: boolean;
}

const PLACEHOLDER = /\{\{ *([A-Za-z_][\w-]*)(?::(\w+))? *\}\}/y;
const VARIABLE = /\$(?:([A-Za-z_]\w*)|[\d@*#?$!-])/y;
const REDIRECTION = /\d*(<<<|<<-?|[<>]&|>>|>\||<>|[<>])/y;
const SEPARATOR = /&&|\|\||[;&|()\n]/y;
const DEEPEST = 32;

export function readScript(template: string): Script {
  const script: Script = { commands: [], placeholders: [], broken: false };
  let at = 0;
  let depth = 0;

  function take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = at;
    const found = pattern.exec(template);
    if (found) at = pattern.lastIndex;
    return found ?? undefined;
  }

  function placeholder(word: Word, quoting: Quoting, construct?: Construct): boolean {
    const start = at;
    const found = template[at] === "{" && take(PLACEHOLDER);
    if (!found) return false;
    const made = { name: found[1]!, form: found[2], start, end: at, quoting, construct };
    script.placeholders.push(made);
    word.placeholders.push(made);
    word.text += "\0";
    return true;
  }

  function readConstruct(word: Word, end: number, construct: Construct): void {
    if (end < 0) script.broken = true;
    const stop = end < 0 ? template.length : end;
    while (at < stop) if (!placeholder(word, "none", construct)) at++;
    word.text += "\0";
  }

  /** The offset just past the bracket that closes the one after the present `$`. */
  function pastClosing(open: string, close: string): number {
    for (let i = at + 1, unclosed = 0; i < template.length; i++) {
      if (template[i] === open) unclosed++;
      else if (template[i] === close && --unclosed === 0) return i + 1;
    }
    return -1;
  }

  function past(closer: string, from: number): number {
    for (let i = from; i < template.length; i += template[i] === "\\" ? 2 : 1) if (template[i] === closer) return i + 1;
    return -1;
  }

  function readDollar(word: Word, quoting: Quoting): void {
    const variable = take(VARIABLE);
    if (variable) {
      word.text += "\0";
      word.variables.push(variable[0].slice(1));
      if (variable[1]) placeholder(word, quoting, "expansion");
    } else if (template.startsWith("$((", at)) readConstruct(word, pastClosing("(", ")"), "expansion");
    else if (template.startsWith("$(", at)) {
      at += 2;
      const first = script.commands.length;
      readCommands(true);
      word.text += "\0";
      for (const inner of script.commands.slice(first).flatMap((command) => command.words)) {
        word.placeholders.push(...inner.placeholders.filter((one) => !word.placeholders.includes(one)));
      }
    } else if (template.startsWith("${", at)) {
      word.variables.push(/^[\w@*]*/.exec(template.slice(at + 2, at + 66))![0]);
      readConstruct(word, pastClosing("{", "}"), "expansion");
    } else if (quoting === "none" && template.startsWith("$'", at)) readConstruct(word, past("'", at + 2), "expansion");
    else word.text += template[at++];
  }

  function readWord(): Word {
    const word: Word = { text: "", placeholders: [], variables: [] };
    let quoting: Quoting = "none";
    while (at < template.length) {
      const character = template[at]!;
      if (placeholder(word, quoting)) continue;
      if (quoting === "none" && /[ \t\n;&|()<>]/.test(character)) break;
      const quote = character === "'" ? "single" : character === '"' ? "double" : undefined;
      if (quote && (quoting === "none" || quoting === quote)) {
        quoting = quoting === quote ? "none" : quote;
        at++;
      } else if (quoting === "single" || !"\\`$".includes(character)) word.text += template[at++];
      else if (character === "`") readConstruct(word, past("`", at + 1), "backticks");
      else if (character === "$") readDollar(word, quoting);
      else {
        at++;
        if (!placeholder(word, quoting, "after-escape")) word.text += (template[at++] ?? "").replace("\n", "");
      }
    }
    if (quoting !== "none") script.broken = true;
    return word;
  }

  function lineEnd(): number {
    const end = template.indexOf("\n", at);
    return end < 0 ? template.length : end;
  }

  function readCommands(nested: boolean): void {
    if (++depth > DEEPEST) at = template.length;
    const unused = (): Word => ({ text: "", placeholders: [], variables: [] });
    const documents: string[] = [];
    let command: SimpleCommand = { words: [], writes: [], input: [] };
    let brackets = 0;
    let cases = 0;
    let closed = !nested;
    while (at < template.length) {
      if (take(/[ \t]+|\\\n/y)) continue;
      if (template[at] === "#") {
        readConstruct(unused(), lineEnd(), "comment");
        continue;
      }
      const redirection = take(REDIRECTION)?.[1];
      if (redirection) {
        take(/[ \t]+/y);
        const target = readWord();
        if (redirection === "<<<") command.input.push(target);
        else if (redirection.startsWith("<<")) documents.push(target.text);
        else if (/^>[>|]?$/.test(redirection)) command.writes.push(target);
        continue;
      }
      const separator = take(SEPARATOR)?.[0];
      if (!separator) {
        const word = readWord();
        if (word.text === "case" || word.text === "esac") cases += word.text === "case" ? 1 : -1;
        command.words.push(word);
        continue;
      }
      if (separator === "(") brackets++;
      // In a `case`, an unmatched bracket ends a pattern.
      if (separator === ")" && (brackets > 0 ? brackets-- : cases) <= 0 && nested) {
        closed = true;
        break;
      }
      script.commands.push(command);
      const input = separator === "|" ? [...command.input, ...command.words] : [];
      command = { words: [], writes: [], input: input.filter((word) => word.text.includes("\0")) };
      while (separator === "\n" && documents.length > 0 && at < template.length) {
        if (template.slice(at, lineEnd()).trim() === documents[0]) documents.shift();
        readConstruct(unused(), Math.min(lineEnd() + 1, template.length), "here-document");
      }
    }
    script.commands.push(command);
    if (!closed) script.broken = true;
    depth--;
  }

  readCommands(false);
  return script;
}
