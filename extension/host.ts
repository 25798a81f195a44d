import type * as vscode from "vscode";
import type { Session } from "../agent-core/request/session";
import type { StatusTracker } from "./boards/status-tracker";

/** What each feature of the extension is given. */
export interface Host {
  context: vscode.ExtensionContext;
  session: Session;
  status: StatusTracker;
  /** Registers commands by id. Their failures are shown to the user. */
  commands: (byId: Record<string, (argument: unknown, more?: unknown) => unknown>) => void;
  /** Opens a read-only document, or with `before` a diff. */
  openText: (name: string, text: string, before?: string) => Promise<void>;
}

/** A menu passes its own argument to a command, where another command would pass text. */
export function textIn(argument: unknown): string {
  return typeof argument === "string" ? argument : "";
}
