import { newSession } from "../composition/features";
import { nobody, type Person } from "../links/environment";
import { t } from "../locale";
import { userFolderOf } from "../project/folders";
import type { Project } from "../project/project";
import { isTrusted } from "../project/trust";
import { debuggerFor } from "../request/debug-server";
import type { Session } from "../request/session";
import { quote } from "../safety/quote";
import { colours, problemLine, say } from "./print";

const MOST_SHOWN = 5;

export function openSession(person: Person = nobody): Session {
  const { env } = process;
  const userFolder = userFolderOf(env);
  const session = newSession({
    folder: process.cwd(),
    trusted: (root) => isTrusted(root, userFolder, env),
    environment: { person, userFolder, env, workspace: process.cwd() },
  });
  session.connections.debugServers.on("listening", (server) => {
    const found = debuggerFor(server, session.project);
    if ("gdb" in found)
      return say(t("In another terminal, run: {0}", [found.gdb, ...found.args].map((word) => quote(word)).join(" ")));
    say(found.fault);
    server.stop();
  });
  return session;
}

const told = new WeakSet<Project>();

/** Says what is wrong in the settings and rules, once for each state of the files. */
export function warnOfProblems(project: Project): void {
  if (told.has(project) || project.blocker) return;
  told.add(project);
  for (const problem of project.problems.slice(0, MOST_SHOWN)) say(problemLine(problem, project.root, colours));
  if (project.problems.length > MOST_SHOWN)
    say(t("For all {0} problems, run: boardsay check", project.problems.length));
}
