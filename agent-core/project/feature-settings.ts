import type * as z from "zod";
import type { Feature } from "./feature";
import type { Project } from "./project";

type Stated<Shape extends z.ZodRawShape> = Partial<z.infer<z.ZodObject<Shape>>>;

/** A feature's settings in one layer, whether or not they are in force. */
export function statedIn<Shape extends z.ZodRawShape>(
  project: Project,
  layer: "user" | "project",
  { settings }: Feature<Shape>,
): Stated<Shape> {
  const all = Object.entries(project.layers[layer].settings?.settings ?? {});
  return Object.fromEntries(all.filter(([field]) => Object.hasOwn(settings, field))) as Stated<Shape>;
}

/** A feature's settings that are in force: the user's, then the project's. */
export function settingsOf<Shape extends z.ZodRawShape>(project: Project, feature: Feature<Shape>): Stated<Shape>[] {
  const layers =
    feature.statedBy === "trusted" && project.trusted ? (["user", "project"] as const) : (["user"] as const);
  return layers.map((layer) => statedIn(project, layer, feature));
}
