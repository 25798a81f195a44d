import { parse, type Command, type PipelineNode, type Word, type WordPart } from "unbash";

/** One word of a typed line. Offsets are into the line. */
export interface TypedWord {
  /** Without its quotes. */
  value: string;
  quoted: boolean;
  /** Where it holds an unquoted `*`, `?` or `[…]`: its plain texts and its wildcards, in turn. */
  glob?: { text: string; wild: boolean }[];
  /** It starts with a `~` that stands for the home. */
  home?: boolean;
  start: number;
  end: number;
}

/** Commands joined by `|`. */
export type Pipeline = TypedWord[][];

/** Something in a line that only a shell can carry out. */
export interface Obstacle {
  reason: "redirection" | "substitution" | "syntax";
  text: string;
}

export interface SplitLine {
  /** In order, as `;`, `&&` and line ends part them. */
  pipelines: Pipeline[];
  obstacle?: Obstacle;
}

const WILDCARD = /^([*?]|\[!?[\w.-]+\])$/;

export function plainWord(value: string): TypedWord {
  return { value, quoted: false, start: 0, end: 0 };
}

export function splitLine(line: string): SplitLine {
  const split: SplitLine = { pipelines: [] };
  const meet = (reason: Obstacle["reason"], text: string): void => void (split.obstacle ??= { reason, text });

  function valueOf(part: WordPart): string {
    if (part.type === "Literal" || part.type === "SingleQuoted" || part.type === "Glob") return part.value;
    if (part.type === "DoubleQuoted") return part.parts.map(valueOf).join("");
    meet("substitution", part.text);
    return part.text;
  }

  function wordOf({ text, value, parts, pos, end }: Word): TypedWord {
    if (/^~[^/]/.test(text)) meet("substitution", text);
    const pieces = (parts ?? []).map((part) => ({
      text: valueOf(part),
      wild: part.type === "Glob" && WILDCARD.test(part.text),
    }));
    const glob = pieces.some(({ wild }) => wild) ? pieces : undefined;
    return { value, quoted: /['"\\]/.test(text), glob, home: /^~(\/|$)/.test(text), start: pos, end };
  }

  function wordsOf({ prefix, name, suffix }: Command): TypedWord[] {
    return [...prefix, ...(name ? [name] : []), ...suffix].flatMap((node) => {
      if (node.type === "Word") return [wordOf(node)];
      meet(node.type === "Assignment" ? "syntax" : "redirection", line.slice(node.pos, node.end));
      return [];
    });
  }

  function pipelineOf(node: PipelineNode): Pipeline {
    if (node.type === "Command") return [wordsOf(node)];
    if (node.type !== "Pipeline" || node.prefixes.length > 0) {
      meet("syntax", line.slice(node.pos, node.end).split(/\s/)[0]!);
      return [[]];
    }
    if (node.operators.includes("|&")) meet("redirection", "|&");
    return node.commands.flatMap(pipelineOf);
  }

  const script = parse(line);
  for (const { command, background } of script.commands) {
    split.pipelines.push(...(command.type === "AndOr" ? command.commands : [command]).map(pipelineOf));
    if (command.type === "AndOr" && command.operators.includes("||")) meet("syntax", "||");
    if (background) meet("syntax", "&");
  }
  const [error] = script.errors ?? [];
  if (error) meet("syntax", line.slice(error.pos).trim() || line.trim().slice(-2).trim());
  // To a shell `kill #412` ends in a comment, but a person meant the number.
  const rest = line.slice(script.commands.at(-1)?.end ?? 0).trim();
  if (/^#\S/.test(rest)) meet("syntax", rest);
  return split;
}

/** Quotes a word so that `splitLine` reads it back. */
export function spelt(value: string): string {
  return /^[\p{L}\p{N}_@%+:.,/=-]+$/u.test(value) ? value : `'${value.replaceAll("'", "'\\''")}'`;
}
