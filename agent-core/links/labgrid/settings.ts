import * as z from "zod";
import { t } from "../../locale";
import { sshSettings } from "../ssh/settings";
import { uartFields } from "../uart-settings";

// Both become words of the default power command, where nothing may need quoting.
const placeFields = {
  place: z
    .string()
    .regex(/^\w[\w.:/+@-]*$/, { error: () => t("A place's name has only letters, digits and . : / + @ - _") })
    .describe("The whole name of a labgrid place, or an alias."),
  coordinator: z
    .string()
    .regex(/^\w[\w.-]*(:\d+)?$/, { error: () => t("Give the coordinator as HOST or HOST:PORT") })
    .optional()
    .describe("The labgrid coordinator, as HOST:PORT. Default: LG_COORDINATOR, else 127.0.0.1:20408."),
  resource: z.string().min(1).optional().describe("The name of the resource to use, where the place has several."),
};

export const labgridSettings = z.strictObject({
  link: z.literal("labgrid").describe("The board's console is the serial port of a labgrid place."),
  ...placeFields,
  lineEnding: uartFields.lineEnding,
  pacing: uartFields.pacing,
});

export const labgridSshSettings = sshSettings.omit({ host: true, port: true }).extend({
  link: z.literal("labgrid-ssh").describe("The board is reached over SSH, at the NetworkService of a labgrid place."),
  ...placeFields,
});

export type LabgridSettings = z.infer<typeof labgridSettings>;
export type LabgridSshSettings = z.infer<typeof labgridSshSettings>;
export type PlaceSettings = Pick<LabgridSettings, keyof typeof placeFields>;

/** What goes before a command of labgrid-client. */
export function clientArguments({ place, coordinator }: PlaceSettings): string[] {
  return [...(coordinator ? ["-x", coordinator] : []), "-p", place];
}

export function placeAddress({ place, coordinator }: PlaceSettings): string {
  return coordinator ? `${coordinator.toLowerCase()}/${place}` : place;
}
