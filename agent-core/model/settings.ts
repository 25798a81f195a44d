import * as z from "zod";
import { t } from "../locale";
import { adbSettings } from "../links/adb/settings";
import { labgridSettings, labgridSshSettings } from "../links/labgrid/settings";
import { serialSettings } from "../links/serial/settings";
import { sshSettings } from "../links/ssh/settings";
import { tcpSettings } from "../links/tcp/settings";
import { riskSchema } from "../rules/schema";
import { consoleFields } from "../shells/console-settings";
import { programFields } from "./program-settings";

export const PROJECT_VERSION = 1;

const confirmOrDeny = z.enum(["confirm", "deny"]).optional();

const policySchema = z.strictObject({
  read: z.enum(["confirm", "auto"]).optional().describe('Rules that only look. Default: "confirm".'),
  change: confirmOrDeny.describe('Rules that change something. Default: "confirm".'),
  destructive: confirmOrDeny.describe('Rules that delete, kill or restart. Default: "confirm".'),
});

const folder = z.string().regex(/^(\/|~$|~\/)/, { error: () => t("A path on the board starts with / or ~/") });

const pathsSchema = z.strictObject({
  read: z.array(folder).optional().describe('Folders that may be read. Default: ["/"].'),
  write: z
    .array(folder)
    .optional()
    .describe('Folders that may be written and read. Default: none, or ["/tmp", "/data", "~"] with no `paths` at all.'),
});

export const variableName = z
  .string()
  .regex(/^[A-Za-z_]\w*$/, { error: () => t("Give the name of an environment variable, and not its value") });

/** Those in which ASCII stays ASCII, as a shell needs. */
const ENCODING = /^(utf-8|gbk|gb18030|big5|shift_jis|euc-(jp|kr)|koi8-[ru]|iso-8859-\d+|windows-\d+)$/;

function isEncoding(label: string): boolean {
  try {
    return ENCODING.test(new TextDecoder(label).encoding);
  } catch {
    return false;
  }
}

const anyBoard = {
  encoding: z
    .string()
    .refine(isEncoding, {
      error: () => t('Use an encoding such as "gbk", "gb18030", "big5", "shift_jis", "euc-kr" or "latin1"'),
    })
    .optional()
    .describe('The encoding of the board\'s text, such as "gbk". Default: "utf-8".'),
  power: z
    .string()
    .regex(/\S/, { error: () => t("Give a command") })
    .optional()
    .describe("The command on this computer that switches the board off and on again."),
  become: z.literal("sudo").optional().describe('Run rules marked "needsRoot" through sudo.'),
  policy: policySchema.optional().describe("What needs confirming on this board, and what is denied."),
  paths: pathsSchema.optional().describe("The allowed folders on this board, in place of the project's."),
  ...programFields,
};

const fallback = z.string().min(1).optional().describe("The serial or tcp board that is this same board's console.");

export const boardSchema = z.discriminatedUnion("link", [
  sshSettings.extend({ ...anyBoard, fallback }),
  serialSettings.extend({ ...consoleFields, ...anyBoard }),
  tcpSettings.extend({ ...consoleFields, ...anyBoard }),
  adbSettings.extend(anyBoard),
  labgridSettings.extend({ ...consoleFields, ...anyBoard }),
  labgridSshSettings.extend({ ...anyBoard, fallback }),
  z.strictObject({ link: z.literal("local").describe("This computer."), policy: anyBoard.policy }),
]);

const placeSchema = z.union([
  folder,
  z.strictObject({
    path: folder.describe("Where it is on the board."),
    names: z.array(z.string().min(1)).optional().describe("Other names for it, in any language."),
  }),
]);

const taskSchema = z.strictObject({
  command: z.string().min(1).optional().describe('Default: "make" for build, else make with the name as its target.'),
  risk: riskSchema.optional().describe('Default: "destructive" if the name has flash or erase in it, else "change".'),
  timeoutSeconds: z.number().positive().max(86_400).optional().describe("Default: 600 for build, else 300."),
  releasesPort: z
    .boolean()
    .optional()
    .describe("Frees the board's serial port meanwhile. Default: true if the name has flash, erase or reset in it."),
});

const workspaceSchema = z.strictObject({
  readOnly: z.array(z.string().min(1)).optional().describe("Folders of the workspace that no step may write."),
  writable: z
    .array(z.string().min(1))
    .optional()
    .describe("If given, the only folders that a step may write. The assistant may propose edits only in these."),
});

export const projectSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(PROJECT_VERSION).optional().describe("The version of this file's format."),
  boards: z.record(z.string().min(1), boardSchema).optional().describe("The boards, by name."),
  defaultBoard: z.string().optional().describe("The board for a request that names none."),
  policy: policySchema.optional().describe("What needs confirming on every board, and what is denied."),
  paths: pathsSchema.optional().describe("The folders that path arguments may point into."),
  places: z.record(z.string().min(1), placeSchema).optional().describe("Names for folders and files on the board."),
  groups: z
    .record(z.string().min(1), z.array(z.string()).min(1))
    .optional()
    .describe("Names for several boards at once."),
  tasks: z
    .record(
      z.string().regex(/^\w[\w./-]*$/, { error: () => t("A task's name has only letters, digits and . / - _") }),
      taskSchema,
    )
    .optional()
    .describe("What may run where the workspace is: the build, and make targets such as clean and flash."),
  ...programFields,
  workspace: workspaceSchema.optional().describe("What may be written on this computer."),
  packs: z.record(z.string(), z.boolean()).optional().describe("false switches off a whole pack of rules, by name."),
});

export type Policy = z.infer<typeof policySchema>;
export type Paths = z.infer<typeof pathsSchema>;
export type TaskSettings = z.infer<typeof taskSchema>;
export type BoardSettings = z.infer<typeof boardSchema>;
export type ProjectSettings = z.infer<typeof projectSchema>;
