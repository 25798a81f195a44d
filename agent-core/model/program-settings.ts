import * as z from "zod";
import { t } from "../locale";

const file = z.string().min(1);

const programsSchema = z.strictObject({
  allow: z
    .array(z.string().regex(/^(\/|~\/)/, { error: () => t("A path on the board starts with / or ~/") }))
    .optional()
    .describe("Programs that may be run, or folders of them, besides those in the folders that may be written."),
  cores: z.boolean().optional().describe("A program that crashes may leave a core file. Default: true."),
  forAgents: z
    .boolean()
    .optional()
    .describe("The assistant and MCP may ask to run programs. Only your own project.json can say so. Default: false."),
});

const debugSchema = z.strictObject({
  gdb: file.optional().describe("The gdb on this computer. Default: a cross gdb or gdb-multiarch from PATH."),
  gdbserver: file.optional().describe("A static gdbserver on this computer, to upload in place of the board's own."),
  sysroot: file
    .optional()
    .describe("The folder on this computer that holds the board's libraries. Default: they are fetched."),
  sourceMap: z
    .record(z.string().min(1), file)
    .optional()
    .describe("Where sources are now, by the folder that they were compiled in."),
  vmlinux: file.optional().describe("The board's kernel with its debug information, for reading an oops."),
  adapter: z
    .enum(["cppdbg", "gdbtarget", "native-debug", "terminal"])
    .optional()
    .describe('The debugger in the editor. "terminal" is gdb itself. Default: the first of these that is installed.'),
});

/** They may be stated for all boards, and for one. */
export const programFields = {
  programs: programsSchema.optional().describe("Which of your own programs may be run on the board, and by whom."),
  debug: debugSchema.optional().describe("The tools and files for debugging. Paths start at the workspace."),
};

export type ProgramSettings = z.infer<typeof programsSchema>;
export type DebugSettings = z.infer<typeof debugSchema>;

interface Stated {
  programs?: ProgramSettings;
  debug?: DebugSettings;
}

/** Later ones win, field by field. Give a project's only if it is trusted, since they name programs to run. */
export function mergeProgramSettings(
  users: (object | undefined)[],
  projects: (object | undefined)[],
): Required<Stated> {
  const merged = <Key extends keyof Stated>(all: (Stated | undefined)[], key: Key): Required<Stated>[Key] =>
    Object.assign({}, ...all.map((stated) => stated?.[key])) as Required<Stated>[Key];
  const all = [...users, ...projects];
  const forAgents = merged(users, "programs").forAgents === true && merged(all, "programs").forAgents;
  return { programs: { ...merged(all, "programs"), forAgents }, debug: merged(all, "debug") };
}
