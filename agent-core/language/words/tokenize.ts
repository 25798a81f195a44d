import { baseForms, rarityOf, stemOf } from "./english";
import { fold, isHan } from "./fold";
import { inContext } from "./in-context";
import { classOf, vocabulary } from "./lexicon";
import { isNumeral, numberOf } from "./numbers";
import { withQuantities } from "./quantities";
import { scan, type Atom } from "./scan";
import { segment, type Dialect, type Piece } from "./segment";
import { isWindowsPath, nameShape, pathShape, sourceOf, withTransfers } from "./shapes";
import { has, type Token } from "./token";
import { extensions } from "./vocabulary/names";

export const PLAIN_DIALECT: Dialect = { phrases: new Map(), spelt: new Set(), spellers: [] };

function isKnown(word: string, dialect: Dialect): boolean {
  const known = (form: string): boolean => vocabulary.has(form) || dialect.spelt.has(form);
  return known(word) || baseForms(word).forms.some(known);
}

/** Puts misspelt English right before phrases are looked for, so that "shut dwon" is still one phrase. */
function corrected(atom: Atom, request: string, dialect: Dialect): Atom {
  const { kind, text } = atom;
  // Among small letters, RMA is an abbreviation, and no slip for RAM.
  if (/^[A-Z]{3,5}$/.test(request.slice(atom.start, atom.end)) && /[^ -`]/.test(request)) return atom;
  if (kind !== "latin" || dialect.spellers.length === 0 || !/^[a-z][a-z\d]{1,18}[a-z]$/.test(text)) return atom;
  if (isKnown(text, dialect) || isNumeral(text) || rarityOf(text) !== undefined || sourceOf(text)) return atom;
  for (const speller of dialect.spellers) {
    const word = speller.english(text) ?? (text.endsWith("s") ? speller.english(text.slice(0, -1)) : undefined);
    // sensord and updater are the names of programs, not slips for sensor and update.
    // A short word that ends in d is likelier a daemon than a slip.
    if (word && text.length < 6 && /[^aeiou]d$/.test(text) && [...word].sort().join() !== [...text].sort().join())
      return atom;
    if (word && !(text.startsWith(word) && (/[^d]d$|[eo]r$/.test(text) || text.length > word.length + 1)))
      return { ...atom, text: word };
  }
  return atom;
}

function toToken(piece: Piece, atoms: Atom[], typedAtoms: Atom[], request: string): Token {
  const { first, count, key, terms, ending } = piece;
  const { start, kind, text } = typedAtoms[first] as Atom;
  const { end } = typedAtoms[first + count - 1] as Atom;
  const value = request.slice(start, end).normalize("NFKC");
  // Every token has every field, in one order, which keeps all the code that reads them fast.
  const token: Token = {
    start,
    end,
    key,
    value,
    ending,
    kind: "plain",
    terms: [key],
    corrected: piece.corrected,
    source: undefined,
    number: undefined,
    rarity: undefined,
    unit: undefined,
    boards: undefined,
    placed: undefined,
    borrowed: undefined,
  };
  const as = (fields: Partial<Token>): Token => Object.assign(token, fields);
  if (atoms[first]?.text !== text) token.corrected = key;
  if (kind === "secret") return as({ kind: "quoted", terms: [], source: "secrets", value: request.slice(start, end) });
  if (terms) return as({ kind: kind === "mark" ? "mark" : "word", terms, source: sourceOf(key) });
  if (kind === "han" || isNumeral(key)) return token;
  if (kind === "mark") return as({ kind, terms: key === "/" ? ["and"] : [] });
  if (kind === "flag") return as({ kind, terms: [], number: /^[-+]\d+$/.test(key) ? value : undefined });
  if (kind === "path") return as({ ...pathShape(key) });
  if (kind === "quoted") {
    const inner = key.slice(1, -1);
    const shape = inner.includes("/") || isWindowsPath(inner) || extensions.test(inner) ? pathShape(inner).terms : [];
    return as({ kind, key: inner, terms: shape, value: request.slice(start + 1, end - 1) });
  }
  if (/^i['’]d$/.test(key)) return as({ kind: "word", terms: ["want"] });
  const name = key.replace(/['’]s$/, "");
  const rarity = sourceOf(name) ? undefined : rarityOf(name);
  if (rarity !== undefined)
    return as({ terms: [stemOf(name)], rarity, value: name === key ? value : value.slice(0, -2) });
  const shape = nameShape(name);
  if (shape.kind === "number") shape.number = value.replaceAll(",", "");
  return as({
    ...shape,
    key: name,
    value: name === key ? (shape.kind === "number" ? (shape.number ?? value) : value) : value.slice(0, -2),
  });
}

function merged(run: Token[], request: string, shape: Partial<Token>): Token {
  const [start, end] = [run[0]?.start ?? 0, run.at(-1)?.end ?? 0];
  const value = request.slice(start, end).normalize("NFKC");
  return { start, end, key: fold(value), value, kind: "name", terms: [], ...shape };
}

function joinNumerals(tokens: Token[], request: string): Token[] {
  const result: Token[] = [];
  let run: Token[] = [];
  const flush = (): void => {
    if (run.length === 0) return;
    const number = numberOf(run.flatMap(({ key }) => key.split("-")).filter(isNumeral));
    result.push(merged(run, request, { kind: "number", number, value: number }));
    run = [];
  };
  for (const [at, token] of tokens.entries()) {
    const bridge = token.key === "and" && run.at(-1)?.key === "hundred" && isNumeral(tokens[at + 1]?.key ?? "");
    if (
      bridge ||
      (token.kind !== "quoted" &&
        (token.key.includes("-") ? token.key.split("-").every(isNumeral) : isNumeral(token.key)))
    )
      run.push(token);
    else {
      flush();
      result.push(token);
    }
  }
  flush();
  return result;
}

function endsChineseName(token: Token): boolean {
  const meaningful = (term: string): boolean => ["action", "look", "grammar"].includes(classOf(term));
  return !isHan(token.key) || has(token, "file") || token.terms.some(meaningful);
}

/** 测试日志.log: the Chinese before a bare extension is the file's name. */
function joinChineseNames(tokens: Token[], request: string): Token[] {
  const result: Token[] = [];
  for (const token of tokens) {
    const run = [token];
    if (token.kind === "path" && /^[\d_]*\.\w+$/.test(token.key)) {
      for (let last = result.at(-1); last && last.end === run.at(-1)?.start; last = result.at(-1)) {
        if (run.length > 1 ? endsChineseName(last) : !isHan(last.key)) break;
        run.push(last);
        result.pop();
      }
    }
    result.push(run.length > 1 ? merged(run.reverse(), request, { kind: "path", terms: ["file"] }) : token);
  }
  return result;
}

/** "data 11 22 3f": the bytes of a CAN frame are one value, however they are spaced. */
function joinBytes(tokens: Token[], request: string): Token[] {
  if (!tokens.some((token) => has(token, "canbus") || token.key === "#")) return tokens;
  const isByte = (token: Token | undefined): boolean => /^[\da-f]{2}$/i.test(token?.value ?? "") && !token!.unit;
  const first = tokens.findIndex(
    (token, at) => isByte(token) && /^(?:#|data|payload|bytes?|数据)[为是]?$/.test(tokens[at - 1]?.key ?? ""),
  );
  if (first < 0) return tokens;
  let end = first + 1;
  while (isByte(tokens[end])) end++;
  const run = tokens.slice(first, end);
  const value = run.map((token) => token.value).join("");
  return tokens.toSpliced(first, run.length, merged(run, request, { key: fold(value), value }));
}

export function atomsOf(text: string, dialect: Dialect): Atom[] {
  return scan(fold(text), (word) => isKnown(word, dialect));
}

export function tokenize(request: string, dialect: Dialect): Token[] {
  const typed = atomsOf(request.trimEnd(), dialect);
  const atoms = typed.map((atom) => corrected(atom, request, dialect));
  const tokens = segment(atoms, dialect).map((piece) => toToken(piece, atoms, typed, request));
  const joined = joinChineseNames(withQuantities(joinNumerals(tokens, request)), request);
  return withTransfers(inContext(joinBytes(joined, request)));
}
