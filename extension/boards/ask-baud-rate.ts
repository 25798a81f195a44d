import * as vscode from "vscode";
import { messageOf } from "../../agent-core/errors/error";
import { withSignal } from "../../agent-core/links/abort";
import { BAUD_RATES, listenForBaudRate } from "../../agent-core/links/discovery/baud-rate";
import { DEFAULT_BAUD_RATE } from "../../agent-core/links/uart-settings";
import { t } from "../../agent-core/locale";
import { plainLabel } from "../plain-label";

const LISTENING_MS = 60_000;

type Choice = vscode.QuickPickItem & { baudRate?: number };

/** Gives the rate, or else what to tell the person. */
function listen(path: string, workspace: string): Thenable<number | string> {
  const title = t("Reset the board, or make it print something");
  const options = { location: vscode.ProgressLocation.Notification, title, cancellable: true };
  return vscode.window.withProgress(options, (progress, cancellation) =>
    withSignal([], LISTENING_MS, async (signal, stop) => {
      cancellation.onCancellationRequested(stop);
      const onTry = (rate: number, bytes: number): void =>
        progress.report({ message: t("listening at {0}, {1} bytes so far", rate, bytes) });
      const { baudRate, bytes } = await listenForBaudRate(path, workspace, signal, onTry);
      if (baudRate) return baudRate;
      return bytes === 0
        ? t("The board printed nothing. Check its power and the wires, or pick a rate.")
        : t("What the board printed was not text at any usual rate. Type the rate from its manual.");
    }).catch(messageOf),
  );
}

/** A usual rate, one that is typed, or with no `baudRate` the wish to listen. */
async function pick(placeholder: string, first: number): Promise<Choice> {
  const picker = vscode.window.createQuickPick<Choice>();
  Object.assign(picker, { title: t("Add Board"), placeholder, ignoreFocusOut: true });
  const rate = (baudRate: number): Choice => ({ label: String(baudRate), baudRate, alwaysShow: true });
  const listening = {
    label: `$(pulse) ${t("Work it out by listening")}`,
    description: t("Nothing is sent to the board"),
  };
  const others = BAUD_RATES.filter((one) => one !== first).sort((a, b) => a - b);
  function show(text: string): void {
    const digits = text.normalize("NFKC").trim();
    if (!/^[1-9]\d{0,8}$/.test(digits))
      picker.items = digits ? [listening] : [rate(first), listening, ...others.map(rate)];
    else
      picker.items = [...new Set([Number(digits), ...BAUD_RATES.filter((one) => String(one).startsWith(digits))])].map(
        rate,
      );
  }
  show("");
  picker.onDidChangeValue(show);
  try {
    return await new Promise((resolve, reject) => {
      picker.onDidAccept(() => {
        // Enter can come before the list has caught up with what was typed.
        const digits = picker.value.normalize("NFKC").trim();
        const [chosen] = picker.selectedItems;
        if (/^[1-9]\d{1,8}$/.test(digits) && !chosen?.label.startsWith(digits)) resolve(rate(Number(digits)));
        else if (chosen) resolve(chosen);
      });
      picker.onDidHide(() => reject(new vscode.CancellationError()));
      picker.show();
    });
  } finally {
    picker.dispose();
  }
}

export async function askBaudRate(
  path: string,
  workspace: string,
  earlier = DEFAULT_BAUD_RATE,
): Promise<{ baudRate: number; heard: boolean }> {
  for (let placeholder = t("The baud rate."); ;) {
    const { baudRate } = await pick(placeholder, earlier);
    if (baudRate) return { baudRate, heard: false };
    const result = await listen(path, workspace);
    if (typeof result === "number") return { baudRate: result, heard: true };
    placeholder = plainLabel(result);
  }
}
