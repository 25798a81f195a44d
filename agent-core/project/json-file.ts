import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { findNodeAtOffset, getNodePath, getNodeValue, parseTree, printParseErrorCode } from "jsonc-parser";
import type { JSONPath, Node, ParseError } from "jsonc-parser";
import { TextDocument } from "vscode-languageserver-textdocument";
import { messageOf } from "../errors/error";
import type { FileStat } from "../files/file-system";
import { limits } from "../limits";
import { t } from "../locale";
import type { Finding, Problem } from "./problem";
import { explainSyntax, tooDeep, type SyntaxFault } from "./syntax";

/** Explaining each takes a pass over the text. */
const MOST_COMMAS = 20;

export type SourceRange = Pick<Problem, "file" | "offset" | "length" | "line" | "column" | "endLine" | "endColumn">;

/** A file of JSON with comments, which can say where in its text a value stands. */
export class JsonFile {
  readonly tree: Node | undefined;
  /** As much as could be read, even from a broken file. */
  readonly value: unknown;
  /** Why the file as a whole cannot be used. */
  readonly broken: Problem | undefined;
  /** Where those are its only faults, so that all else was read as it was meant. Each has the path of what lacks one. */
  readonly missingCommas: Problem[] = [];
  private readonly document: TextDocument;
  // These two keep many findings in one object, or in one string, from each searching it anew.
  private readonly members = new Map<Node, Map<unknown, Node | undefined>>();
  private readonly escaped = new Map<Node, number[]>();

  /** Reads a file of this computer. Gives `known` back where the file still holds the same. */
  static read(path: string, known?: JsonFile): JsonFile {
    return JsonFile.from(path, contentOf(path), known);
  }

  static from(path: string, content: Content, known?: JsonFile): JsonFile {
    const [text, unreadable] = textOf(content);
    return known?.text === text && known.unreadable === unreadable ? known : new JsonFile(path, text, unreadable);
  }

  constructor(
    readonly path: string,
    readonly text: string,
    readonly unreadable = Buffer.byteLength(text) > limits.fileBytes ? tooLarge() : undefined,
  ) {
    this.document = TextDocument.create(path, "jsonc", 0, text);
    let fault = unreadable ? { offset: 0, length: 0, message: unreadable } : tooDeep(text);
    if (!fault) {
      const errors: ParseError[] = [];
      this.tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
      this.value = this.tree && getNodeValue(this.tree);
      if (errors.length <= MOST_COMMAS && errors.every(({ error }) => printParseErrorCode(error) === "CommaExpected"))
        this.missingCommas = errors.map((error) => ({
          ...this.errorAt(explainSyntax(text, error)),
          path: this.holderAt(error.offset),
        }));
      if (errors[0]) fault = explainSyntax(text, errors[0]);
      else if (!this.tree) {
        const message = t("This file is empty. Start it with {0}, or delete it.", '{ "version": 1 }');
        fault = { offset: 0, length: 0, message };
      }
    }
    this.broken = fault && this.errorAt(fault);
  }

  /** The node at this path, or else the nearest that holds it. */
  nodeAt(path: JSONPath): Node | undefined {
    let node = this.tree;
    for (const segment of path) {
      const next = node?.type === "array" ? node.children?.[segment as number] : node && this.member(node, segment);
      if (!next) break;
      node = next;
    }
    return node;
  }

  rangeAt({ path, within, onKey }: Pick<Finding, "path" | "within" | "onKey">): SourceRange {
    const node = this.nodeAt(path);
    const key = node?.parent?.type === "property" ? node.parent.children?.[0] : undefined;
    const holdsMore = node?.type === "object" || node?.type === "array";
    if (key && (onKey || holdsMore)) return this.spot(key.offset, key.length);
    if (node?.type !== "string" || !within) return this.spot(node?.offset ?? 0, holdsMore ? 1 : (node?.length ?? 0));
    const start = this.offsetInString(node, within.start);
    return this.spot(start, this.offsetInString(node, within.end) - start);
  }

  locate(finding: Finding): Problem {
    const { severity, message, path, meant, fixes } = finding;
    return { severity, message, path, meant, fixes, ...this.rangeAt(finding) };
  }

  /** JSON lets the last of two equal names win, which would silently drop the first, be it a `deny`. */
  repeatedNames(): Problem[] {
    const problems: Problem[] = [];
    const visit = ({ children = [] }: Node, path: JSONPath): void => {
      const seen = new Set<string>();
      for (const [i, child] of children.entries()) {
        const [key, value] = child.type === "property" ? child.children! : [undefined, child];
        const name = key?.value as string;
        if (key && seen.has(name))
          problems.push({ ...this.errorAt({ ...key, message: t('"{0}" stands here twice. Keep one.', name) }), path });
        else if (value?.children) visit(value, [...path, key ? name : i]);
        seen.add(name);
      }
    };
    if (this.tree) visit(this.tree, []);
    return problems;
  }

  /** The path of the list or object that holds what starts here. */
  private holderAt(offset: number): JSONPath {
    const { parent } = findNodeAtOffset(this.tree!, offset) ?? {};
    const holder = parent?.type === "property" ? parent.parent : parent;
    return holder ? getNodePath(holder) : [];
  }

  private member(node: Node, name: unknown): Node | undefined {
    if (node.type !== "object") return undefined;
    const properties = node.children ?? [];
    if (properties.length < 32)
      return properties.findLast(({ children }) => children?.[0]?.value === name)?.children?.[1];
    if (!this.members.has(node))
      this.members.set(node, new Map(properties.map(({ children }) => [children?.[0]?.value, children?.[1]])));
    return this.members.get(node)!.get(name);
  }

  private offsetInString(node: Node, index: number): number {
    if (node.length - 2 === (node.value as string).length) return node.offset + 1 + index;
    const offsets = this.escaped.get(node) ?? [node.offset + 1];
    this.escaped.set(node, offsets);
    for (let at = offsets.at(-1)!; offsets.length <= index; offsets.push(at))
      at += this.text[at] !== "\\" ? 1 : this.text[at + 1] === "u" ? 6 : 2;
    return offsets[index]!;
  }

  private spot(offset: number, length: number): SourceRange {
    const { line, character } = this.document.positionAt(offset);
    const end = this.document.positionAt(offset + length);
    const [endLine, endColumn] = [end.line + 1, end.character + 1];
    return { file: this.path, offset, length, line: line + 1, column: character + 1, endLine, endColumn };
  }

  private errorAt({ offset, length, message, fixes }: SyntaxFault): Problem {
    return { severity: "error", message, path: [], fixes, ...this.spot(offset, length) };
  }
}

/** A file's bytes, or else why they were not read. */
type Content = Buffer | Pick<FileStat, "kind"> | Error;

function contentOf(path: string): Content {
  try {
    const stats = statSync(path);
    // Reading a pipe or a device, which a link in a repository can point to, might never end.
    if (!stats.isFile()) return { kind: "other" };
    return stats.size > limits.fileBytes ? { kind: "file" } : readFileSync(path);
  } catch (error) {
    return error as Error;
  }
}

function textOf(content: Content): [text: string, unreadable?: string] {
  if ("kind" in content)
    return ["", content.kind === "file" ? tooLarge() : t("This is not an ordinary file. Rename or remove it.")];
  if (!Buffer.isBuffer(content)) return ["", t("This file cannot be read: {0}", messageOf(content))];
  if (!isUtf8(content)) return ["", t("This file is not UTF-8. Save it again as UTF-8.")];
  return [new TextDecoder().decode(content)];
}

function tooLarge(): string {
  return t("This file is larger than {0} MB. Split it into several.", limits.fileBytes / 2 ** 20);
}
