import type * as vscode from "vscode";
import { t } from "../../agent-core/locale";
import type { BoardSettings } from "../../agent-core/model/settings";
import { askText } from "../prompts";
import { parseAddress } from "./address";
import { askBaudRate } from "./ask-baud-rate";

/** What was typed so far, which a second try starts from. */
export interface Answers {
  link: "ssh" | "serial" | "tcp";
  address?: string;
  /** The address is a guess, such as at the login, so it is shown to be corrected. */
  guessed?: boolean;
  /** What the board calls itself. */
  name?: string;
  baudRate?: number;
  user?: string;
}

export function askOfBoard(options: vscode.InputBoxOptions): Promise<string> {
  return askText({ title: t("Add Board"), ...options });
}

function askAddress({ link, address }: Answers): Promise<string> {
  if (link === "serial") {
    const prompt = t("The serial port, such as /dev/ttyUSB0 or COM3.");
    return askOfBoard({ prompt, value: address, validateInput: (text) => (text.trim() ? undefined : prompt) });
  }
  const prompt =
    link === "ssh"
      ? t("The board's address, such as root@192.168.7.2, evk.local:2222 or ssh -i ~/.ssh/evk root@evk.")
      : t("The console server and this board's port, such as lab:7003.");
  const valid = (text: string): unknown => (link === "ssh" ? parseAddress(text) : parseAddress(text)?.port);
  return askOfBoard({ prompt, value: address, validateInput: (text) => (valid(text) ? undefined : prompt) });
}

/** Asks for the rest of a link's settings, and notes the answers. With `again`, it also asks for what was picked. */
export async function askSettings(answers: Answers, workspace: string, again: boolean): Promise<BoardSettings> {
  if (again || answers.guessed || !answers.address) answers.address = await askAddress(answers);
  const address = parseAddress(answers.address) ?? { host: answers.address };
  if (answers.link === "ssh") return { link: "ssh", ...address };

  let found = "";
  if (answers.link === "serial") {
    const { baudRate, heard } = await askBaudRate(answers.address, workspace, answers.baudRate);
    answers.baudRate = baudRate;
    if (heard) found = `${t("The board prints at {0} baud.", baudRate)} `;
  }
  answers.user = await askOfBoard({
    prompt: found + t("The user to log in as, if the console asks."),
    value: answers.user ?? address.user ?? "root",
  });
  const login = answers.user ? { user: answers.user } : {};
  if (answers.link === "tcp") return { link: "tcp", host: address.host, port: address.port!, ...login };
  return { link: "serial", path: answers.address, baudRate: answers.baudRate, ...login };
}
