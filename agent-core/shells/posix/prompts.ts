import { withoutStampedLines } from "./kernel-lines";
import { lastLine, lastRows } from "./screen";

/** What the console's last words show it to be waiting for, of the things that Boardsay understands. */
export type Waiting = "login" | "enter" | "uboot" | "prompt";

/** BusyBox asks where the cursor is after its prompt. bash, zsh and fish turn on bracketed paste. */
const LINE_EDITOR = /(\x1b\[6n|\x1b\[\?2004h[^\n]*)$/;
const SHELL_SIGN = /(?<![#\d=-])#\s*$|\d# +$|[$>❯]\s*$|\D% +$/;
/** Those of Python, gdb and their like. */
const OTHER_PROMPT = /^(>>>|\.\.\.|\(\w+\)|In \[\d+\]:) *$/;
const LOGIN = /\blogin ?:$|^(\S+ )?(user ?(name)?|login as|benutzer(name)?|用户名?|登录名?|账号) ?[:：]$/i;
/** A first-boot script that makes an account asks in the same words as a login. */
export const NOT_A_LOGIN =
  /\b(last|failed|new|neue[rs]?|create|choose|current|old|retype|repeat|confirm|again|chang\w+|expired)\b|新|当前|再次/i;

const ENDS_AS_QUESTION = /[?？] ?([[(<][^\])>]{0,40}[\])>])? ?[:：>#]?$/;
const YES_OR_NO = String.raw`(\b(y|yes|j|ja) ?[/|,] ?(n|no|nein)\b|是 ?/ ?否)`;
const OFFERS_YES_OR_NO = new RegExp(YES_OR_NO, "i");
const ENDS_IN_YES_OR_NO = new RegExp(String.raw`${YES_OR_NO}[^\])]{0,20}[\])]?[ :?>]*$`, "i");
const WANTS_KEY = /\b(press|hit)\b.{0,30}\b(key|enter|return)\b|按.{0,8}(键|回车)/i;
const INSTRUCTS = /^\W{0,4}((please|enter|select|choose|choice|type|input|password|passphrase|pin)\b(?![@.-])|请)/i;
const SENTENCE = /^\W{0,4}(\p{L}+,? \p{L}+\b|\p{sc=Han}{2})/u;
const PROGRESS =
  /^\W{0,8}(Starting|Stopping|Waiting|Loading|Mounting|Saving|Configuring|Initiali[sz]ing|Populating|A start job)|(\.\.\.|%)$/;
/** What follows a shell's prompt was typed by somebody, and the same goes for the echo of Boardsay's own lines. */
const TYPED = /^(\S*[@~/]\S*( \S+)? ?|\S*)[#$%] +\S|^=> |login: +\S+$|\$[?({_]|;;|#~/;

export function waitingFor(heard: string): Waiting | undefined {
  const line = lastLine(heard);
  if (LOGIN.test(line.trim()) && !NOT_A_LOGIN.test(line)) return "login";
  if (/(^=>|u-?boot ?=?>) +$/i.test(line)) return "uboot";
  if (/press enter to activate this console\.?$/i.test(lastRows(heard, 1)[0] ?? "")) return "enter";
  return (SHELL_SIGN.test(line) || showsLineEditor(heard)) && couldBePrompt(heard) ? "prompt" : undefined;
}

export function showsLineEditor(heard: string): boolean {
  return LINE_EDITOR.test(withoutStampedLines(heard.slice(-4096)));
}

/** Whether nothing speaks against the last line being a shell's prompt, however odd its shape. */
export function couldBePrompt(heard: string): boolean {
  const line = lastLine(heard).trim();
  return line !== "" && !OTHER_PROMPT.test(line) && !TYPED.test(line) && questionIn(heard) === undefined;
}

/**
 * The question that the console seems to be asking, with the row before it. This errs towards a question: the cost of
 * that is a message, and the cost of the other mistake is an answer.
 */
export function questionIn(heard: string): string | undefined {
  const line = lastLine(heard).trim();
  const rows = lastRows(heard, 2);
  // A script may print its question on a row of its own, with at most a bare sign below.
  const above = /^[>:]$/.test(line) ? rows.at(-2) : line === "" ? rows.at(-1) : undefined;
  const asks = (above !== undefined && isWholeQuestion(above)) || isQuestion(line);
  return asks ? rows.join(" / ").slice(-300) : undefined;
}

/** Of a line that has not been ended. */
export function isQuestion(text: string): boolean {
  const line = text.trim();
  if (TYPED.test(line) || line.includes("\ufffd") || (LOGIN.test(line) && !NOT_A_LOGIN.test(line))) return false;
  if (ENDS_AS_QUESTION.test(line) || OFFERS_YES_OR_NO.test(line) || WANTS_KEY.test(line) || INSTRUCTS.test(line))
    return true;
  if (PROGRESS.test(line) || /[#$%❯]$/.test(line)) return false;
  return /[:：]$/.test(line) || (SENTENCE.test(line) && !/^\S*> /.test(line));
}

function isWholeQuestion(row: string): boolean {
  if (TYPED.test(row) || row.includes("\ufffd") || /activate this console/i.test(row)) return false;
  const instructs = INSTRUCTS.test(row) && /[:：]$/.test(row);
  return instructs || ENDS_AS_QUESTION.test(row) || ENDS_IN_YES_OR_NO.test(row) || WANTS_KEY.test(row);
}
