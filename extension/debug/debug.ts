import { basename } from "node:path";
import * as vscode from "vscode";
import { boardsayError } from "../../agent-core/errors/error";
import { mountOf } from "../../agent-core/files/mounts";
import { t } from "../../agent-core/locale";
import { debuggerFor, type DebugServer } from "../../agent-core/request/debug-server";
import type { Request } from "../../agent-core/request/request";
import type { Session } from "../../agent-core/request/session";
import type { Host } from "../host";
import { reportingErrors } from "../report-errors";
import { ADAPTERS } from "./adapters";
import { launchRequest } from "./launch";
import { uriOf } from "../workspace/uris";

/** gdbserver ends by itself once its debugger has gone, and is given this long to. */
const LEAVING_MS = 1500;

function isInstalled(type: string): boolean {
  type Manifest = { contributes?: { debuggers?: { type: string }[] } };
  return vscode.extensions.all.some(({ packageJSON }) =>
    (packageJSON as Manifest).contributes?.debuggers?.some((one) => one.type === type),
  );
}

/** Starts the user's debugger on a gdbserver that waits, and ends each when the other ends. */
async function startDebugger(server: DebugServer, { project }: Session): Promise<void> {
  if (mountOf(project.root)) throw boardsayError("debug.remote-window");
  const found = debuggerFor(server, project);
  if ("fault" in found) throw new Error(found.fault);
  const wanted = server.entry.target.debug?.adapter;
  const usual = Object.values(ADAPTERS).find(({ type }) => isInstalled(type));
  // The adapters need the program's file. gdb itself can read it through gdbserver.
  const adapter = server.file === undefined ? undefined : wanted ? ADAPTERS[wanted] : usual;
  if (adapter && !isInstalled(adapter.type)) throw boardsayError("debug.no-adapter", wanted!);
  const name = t("{0} on {1}", basename(server.file ?? "gdb"), server.entry.target.name);
  const leave = (): void => void setTimeout(() => server.stop(), LEAVING_MS);
  const listeners: vscode.Disposable[] = [];
  void server.ended.then(() => void vscode.Disposable.from(...listeners).dispose());
  if (!adapter) {
    const terminal = vscode.window.createTerminal({ name, shellPath: found.gdb, shellArgs: ["-q", ...found.args] });
    listeners.push(vscode.window.onDidCloseTerminal((closed) => closed === terminal && leave()));
    return terminal.show();
  }
  const isOurs = ({ configuration }: vscode.DebugSession): boolean => configuration.boardsayPort === server.port;
  listeners.push(
    vscode.debug.onDidStartDebugSession(
      (one) => isOurs(one) && server.ended.then(() => vscode.debug.stopDebugging(one)),
    ),
    vscode.debug.onDidTerminateDebugSession((one) => isOurs(one) && leave()),
  );
  const configuration = { ...adapter.configure(found, server, project.workspace), boardsayPort: server.port };
  const folder = vscode.workspace.getWorkspaceFolder(uriOf(project.workspace));
  const whole = { request: "attach", ...configuration, type: adapter.type, name };
  if (!(await vscode.debug.startDebugging(folder, whole))) server.stop();
}

/** The debugger for "debug build/app", and the `boardsay` launch configuration, which makes that request. */
export function supportDebugging({ context, session }: Host, propose: (request: Request) => Promise<void>): void {
  session.connections.debugServers.on("listening", (server) => {
    const start = (): Promise<void> =>
      startDebugger(server, session).catch((error: unknown) => {
        server.stop();
        throw error;
      });
    void reportingErrors(start)();
  });
  context.subscriptions.push(
    vscode.debug.registerDebugConfigurationProvider("boardsay", {
      // Giving nothing back ends this session quietly. The real one starts once the card is confirmed.
      resolveDebugConfigurationWithSubstitutedVariables: (_, configuration) =>
        void reportingErrors(() => propose(launchRequest(configuration, session.project)))(),
    }),
  );
}
