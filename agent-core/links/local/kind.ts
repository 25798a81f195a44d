import { t } from "../../locale";
import type { PipeKind } from "../kind";
import { openLocal } from "./open";

export const local: PipeKind<{ link: "local" }> = {
  can: { exitStatus: true, separateStderr: true, fileTransfer: false, console: "none" },
  address: () => "local",
  label: () => t("This computer, for built-in reads only"),
  open: (_settings, environment) => Promise.resolve(environment).then(openLocal),
};
