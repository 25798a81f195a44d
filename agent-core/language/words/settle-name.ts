import { stemOf } from "./english";
import { isHan } from "./fold";
import { has, hasAny, isAction, isContent, isThing, type Token } from "./token";

const isQuotable = (token: Token): boolean =>
  token.kind === "word" && (hasAny(token, ["testing", "times", "past"]) || token.key === "ping");

/** A word that is mentioned, and not meant, becomes a name. Returns whether it did. */
export function settleMention(tokens: Token[], at: number): boolean {
  const token = tokens[at]!;
  const name = (): Token => ({ ...token, kind: "name", terms: [stemOf(token.key)] });
  // Among small letters, a word in capitals is quoted from somewhere: "write PASS to the file".
  if (/^[A-Z]{4,}$/.test(token.value) && isQuotable(token) && tokens.some(({ value }) => /[^ -`]/.test(value)))
    tokens[at] = { ...name(), ending: undefined };
  // A folder may be called "delete".
  else if (isAction(token) && !isHan(token.key) && /^(?:叫做?|名[叫为]|named|called)$/.test(tokens[at - 1]?.key ?? ""))
    tokens[at] = name();
  return tokens[at] !== token;
}

/** Words that are the argument of the program or verb before them. */
export function settleArgument(tokens: Token[], at: number): void {
  const token = tokens[at]!;
  const after = tokens[at + 1];
  // What is installed is a package, whatever the program is for.
  const lead = tokens[at - (/^一?个$/.test(tokens[at - 1]?.key ?? "") ? 2 : 1)];
  const isInstalled = has(lead, "install") || lead?.key === "uninstall";
  const isProgram = token.source === "processes" || /^(?:h?top|rsync|vim|nano|curl|wget|lsof)$/.test(token.key);
  if (isProgram && isInstalled && !(after && isThing(after)))
    tokens[at] = { ...token, kind: "name", terms: [], source: "packages" };
  // In "tail -20" the dash marks an option, not a negative number.
  if (token.kind === "flag" && token.number && tokens[at - 1]?.key === "tail")
    tokens[at] = { ...token, kind: "number", number: token.value.slice(1), value: token.value.slice(1) };
  // What follows "make" is the name of a target, whatever else it could mean.
  const isLast =
    !tokens[at + 1] ||
    hasAny(tokens[at + 1], ["then", "and", "pause"]) ||
    tokens[at + 1]!.kind === "board" ||
    tokens[at + 1]!.key === "on";
  if (token.key === "make" && tokens.length === 1) token.terms = ["make"];
  if (tokens[at - 1]?.key === "make" && isLast && /^[a-z][\w.-]*$/.test(token.key) && isContent(token)) {
    tokens[at] = { ...token, kind: "name", terms: [], source: undefined };
    tokens[at - 1]!.terms = ["make"];
  }
}
