import * as vscode from "vscode";
import { DEFAULT_BAUD_RATE } from "../../agent-core/links/uart-settings";
import { listSerialPorts } from "../../agent-core/links/serial/ports";
import { listSshHosts } from "../../agent-core/links/ssh/config";
import { t } from "../../agent-core/locale";
import type { BoardSettings } from "../../agent-core/model/settings";
import { askText, picked } from "../prompts";
import { parseAddress } from "./address";

/** What was typed so far, which a second try starts from. */
export interface Answers {
  link: "ssh" | "serial" | "tcp";
  address?: string;
  baudRate?: string;
  user?: string;
}

type Choice = vscode.QuickPickItem & { answers?: Answers };

export function askOfBoard(options: vscode.InputBoxOptions): Promise<string> {
  return askText({ title: t("Add Board"), ...options });
}

export async function pickLink(): Promise<Answers> {
  const heading = (label: string): Choice => ({ label, kind: vscode.QuickPickItemKind.Separator });
  const ports = await listSerialPorts();
  const choices: Choice[] = [
    heading(t("Serial")),
    ...ports.map(({ label, path }): Choice => ({
      label: `$(plug) ${label}`,
      answers: { link: "serial", address: path },
    })),
    { label: `$(edit) ${t("Type a serial port…")}`, answers: { link: "serial" } },
    heading("SSH"),
    ...listSshHosts(process.env).map((host): Choice => ({
      label: `$(remote) ${host}`,
      answers: { link: "ssh", address: host },
    })),
    { label: `$(edit) ${t("Type an SSH address…")}`, answers: { link: "ssh" } },
    heading(t("Console server")),
    { label: `$(edit) ${t("Type a console server's address…")}`, answers: { link: "tcp" } },
  ];
  return (await picked(choices, { title: t("Add Board"), placeHolder: t("How is the board connected?") })).answers!;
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
export async function askSettings(answers: Answers, again: boolean): Promise<BoardSettings> {
  if (again || !answers.address) answers.address = await askAddress(answers);
  const address = parseAddress(answers.address) ?? { host: answers.address };
  if (answers.link === "ssh") return { link: "ssh", ...address };

  if (answers.link === "serial") {
    answers.baudRate = await askOfBoard({
      prompt: t("The baud rate."),
      value: answers.baudRate ?? String(DEFAULT_BAUD_RATE),
      validateInput: (text) =>
        /^\s*[1-9]\d{1,8}\s*$/.test(text.normalize("NFKC")) ? undefined : t("Type a number, such as 115200."),
    });
  }
  answers.user = await askOfBoard({
    prompt: t("The user to log in as, if the console asks."),
    value: answers.user ?? address.user ?? "root",
  });
  const login = answers.user ? { user: answers.user } : {};
  if (answers.link === "tcp") return { link: "tcp", host: address.host, port: address.port!, ...login };
  return { link: "serial", path: answers.address, baudRate: Number(answers.baudRate?.normalize("NFKC")), ...login };
}
