import { featureErrors } from "./features";
import { projectErrors } from "./project";
import { requestErrors } from "./request";
import { wireErrors } from "./wire";

/** Every way in which Boardsay itself can fail to go on. `docs/troubleshooting.md` is generated from it. */
export const catalogue = { ...requestErrors, ...wireErrors, ...projectErrors, ...featureErrors };

export type ErrorId = keyof typeof catalogue;
