import * as vscode from "vscode";

/** Enter presses the first button, and Enter has just been pressed for something else. So the first one refuses. */
export async function confirmRisk(message: string, detail: string, refuse: string, accept: string): Promise<boolean> {
  const buttons = [{ title: refuse }, { title: accept }];
  return (await vscode.window.showWarningMessage(message, { modal: true, detail }, ...buttons))?.title === accept;
}
