import * as z from "zod";

const filled = z.string().min(1);

const folder = filled.optional().describe("The working folder on the board. Default: the login's home.");
const to = filled.optional().describe('Where a program of the workspace goes on the board. Default: "/tmp/".');

/** The actions that have to do with the user's own programs. */
export const programActions = {
  program: z
    .strictObject({
      path: filled
        .optional()
        .describe("The program. One that is in the workspace is uploaded first, if it has changed."),
      to,
      arguments: z
        .array(z.string())
        .optional()
        .describe("Each is one word. A {{name}} of the type words, standing alone, gives all its words."),
      environment: z.array(filled).optional().describe("Variables, each as NAME=value."),
      folder,
      asRoot: filled.optional().describe("A {{name}} of the type flag. When it is said, the program runs as root."),
      background: z
        .strictObject({ log: filled.optional().describe('Where its output goes. Default: "/tmp/NAME.log".') })
        .optional()
        .describe("Leaves the program running."),
      gdbserver: z
        .strictObject({
          port: filled.optional().describe("A port to open on the board. Default: one that only SSH can reach."),
          attach: filled.optional().describe("The name or PID of a running process, which is debugged as it is."),
        })
        .optional()
        .describe("Runs the program under gdbserver, for the debugger on this computer."),
      build: filled
        .optional()
        .describe("The id of a rule with a task. If project.json has that task, a typed request runs it first."),
    })
    .optional()
    .describe("Runs one of your own programs. {{name}} stands for an argument."),
  backtrace: z
    .strictObject({
      path: filled.optional().describe("The program that crashed."),
      kernel: z.literal(true).optional().describe("In place of a program: the last oops in the kernel's log."),
      to,
      core: filled.optional().describe("The core file on the board. Default: the program's newest."),
      folder,
    })
    .optional()
    .describe("Finds the source lines of a crash, with gdb on this computer."),
};

export type ProgramAction = NonNullable<z.infer<typeof programActions.program>>;
