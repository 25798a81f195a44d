import * as vscode from "vscode";
import { messageOf } from "../agent-core/errors/error";
import { plainLabel } from "./plain-label";

/** Wraps a command or a message handler, so that its failure reaches the user in its own words. */
export function reportingErrors<A extends unknown[]>(act: (...args: A) => unknown): (...args: A) => Promise<unknown> {
  return async (...args) => {
    try {
      return await act(...args);
    } catch (error) {
      if (!(error instanceof vscode.CancellationError))
        void vscode.window.showErrorMessage(plainLabel(messageOf(error)));
      return undefined;
    }
  };
}
