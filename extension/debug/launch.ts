import type * as vscode from "vscode";
import * as z from "zod";
import { boardsayError } from "../../agent-core/errors/error";
import { t } from "../../agent-core/locale";
import { pathBelow } from "../../agent-core/paths";
import type { Project } from "../../agent-core/project/project";
import { withProgramSteps } from "../../agent-core/request/program-steps";
import type { Request } from "../../agent-core/request/request";
import { quote } from "../../agent-core/safety/quote";

const text = z.string().optional();

const launchSchema = z.object({
  ...{ request: text, program: text, process: text, board: text, cwd: text, target: text, preLaunchTask: text },
  args: z.array(z.string()).default([]),
  env: z.record(z.string(), z.string()).default({}),
  noDebug: z.boolean().optional(),
});

/** The request that a launch configuration stands for. */
export function launchRequest(configuration: vscode.DebugConfiguration, project: Project): Request {
  const { data, error } = launchSchema.safeParse(configuration);
  if (!data) throw boardsayError("debug.configuration", String(error.issues[0]!.path[0]));
  const { request, program = "", process, board, cwd, target, args, env, noDebug, preLaunchTask } = data;
  const path = (project.root && pathBelow(project.root, program)) ?? program;
  const attaches = request === "attach";
  if (!(attaches ? process : path)) throw boardsayError("debug.configuration", attaches ? "process" : "program");
  const environment = Object.entries(env).map(([name, value]) => `${name}=${quote(value)}`);
  const given = attaches
    ? { process, path }
    : {
        path,
        target,
        folder: cwd,
        arguments: args.map((word) => quote(word)).join(" "),
        environment: environment.join(" "),
      };
  const call = {
    rule: attaches ? "debug.attach" : noDebug ? "program.run" : "debug.gdbserver",
    args: Object.fromEntries(Object.entries(given).filter((pair): pair is [string, string] => Boolean(pair[1]))),
  };
  const heading = attaches ? t("attach to {0}", process!) : noDebug ? t("run {0}", path) : t("debug {0}", path);
  return { kind: "rules", text: heading, board, calls: preLaunchTask ? [call] : withProgramSteps(project, [call]) };
}
