import { nobody, type Person } from "../links/environment";
import { t } from "../locale";
import { colours, plain, say } from "./print";
import type { RequestFlags } from "./requests";

/** With `--stdin` the lines are requests, so none of them can be taken for an answer. */
export function hasTerminal({ stdin }: RequestFlags): boolean {
  return process.stdin.isTTY === true && !stdin;
}

/** Gives nothing on Ctrl-C or Ctrl-D. */
async function prompt(kind: "input" | "password", message: string): Promise<string | undefined> {
  const prompts = await import("./inquirer");
  // Inquirer never settles once Ctrl-D has closed its input.
  const ended = new AbortController();
  const onKey = (text: string | undefined): void => void (text === "\x04" && ended.abort());
  process.stdin.on("keypress", onKey);
  return prompts[kind]({ message, theme: { prefix: "" } }, { output: process.stderr, signal: ended.signal })
    .catch(() => undefined)
    .finally(() => process.stdin.off("keypress", onKey));
}

export function askLine(message: string, isSecret = false): Promise<string | undefined> {
  return prompt(isSecret ? "password" : "input", message);
}

/** What was typed before a question could be read is no answer to it. */
export async function dropKeysUntil<T>(moment: Promise<T>): Promise<T> {
  const drop = (keys: Buffer): void => void (keys.includes("\x03") && process.emit("SIGINT", "SIGINT"));
  process.stdin.setRawMode(true).on("data", drop).resume();
  return moment.finally(() => process.stdin.off("data", drop).pause().setRawMode(false));
}

export async function askYes(question: string, usual: boolean): Promise<boolean> {
  const answer = (await askLine(`${question} ${usual ? "[Y/n]" : "[y/N]"}`))?.normalize("NFKC").trim();
  return answer === "" ? usual : /^(y|yes|是|好)$/i.test(answer ?? "");
}

export function personAtTerminal(flags: RequestFlags): Person {
  const accepted = (previous: string | undefined): boolean => flags.acceptNewHostKey === true && previous === undefined;
  const secrets = new Map<string, string>();
  const unattended: Person = {
    ...nobody,
    secret: ({ key, retry }) => Promise.resolve(retry ? undefined : secrets.get(key)),
    trustHostKey: ({ previous }) => Promise.resolve(accepted(previous)),
  };
  if (!hasTerminal(flags)) return unattended;
  return {
    unattended,
    async secret({ key, prompt: message, retry }) {
      if (!retry && secrets.has(key)) return secrets.get(key);
      return prompt("password", plain(message));
    },
    secretWorked: (key, secret) => void secrets.set(key, secret),
    async trustHostKey({ address, fingerprint, previous }) {
      if (accepted(previous)) return true;
      if (previous === undefined)
        return askYes(t("{0} is new here. Its host key is {1}. Trust it?", address, fingerprint), false);
      say(
        colours.red(
          t("The host key of {0} has changed. Unless you reflashed it, this may be another machine.", address),
        ),
      );
      say(t("Before: {0}\nNow:    {1}", previous, fingerprint));
      return askYes(t("I reflashed this board: replace its key?"), false);
    },
    mayInterrupt({ address, seen }) {
      say(colours.dim(plain(seen)));
      return askYes(t("A program holds the console on {0}. Interrupt it with Ctrl-C?", address), false);
    },
  };
}
