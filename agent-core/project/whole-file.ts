import { basename } from "node:path";
import { t } from "../locale";
import { SETTINGS_FILE } from "./folders";
import type { JsonFile } from "./json-file";
import type { Problem } from "./problem";
import { isRecord, wordOf } from "./validate";

/** Why nothing in this file can be used: it is not JSON, or a newer Boardsay wrote it. */
export function unusable(file: JsonFile, newestVersion: number): Problem | undefined {
  const version = isRecord(file.value) ? parseFloat(wordOf(file.value.version)) : NaN;
  if (!(version > newestVersion)) {
    if (file.broken || isRecord(file.value)) return file.broken;
    const shape = basename(file.path) === SETTINGS_FILE ? '{ "boards": { … } }' : '{ "rules": [ … ] }';
    return file.locate({ severity: "error", path: [], message: t("This file must hold one object: {0}", shape) });
  }
  const message = t(
    "{0} is of format version {1}, from a newer Boardsay; this one reads version {2}. Update Boardsay.",
    basename(file.path),
    version,
    newestVersion,
  );
  return file.locate({ severity: "error", path: ["version"], message });
}

export function usingLastGood(file: JsonFile): Problem {
  return file.locate({
    severity: "warning",
    path: [],
    message: t("The last good version of {0} is in use until it is fixed.", basename(file.path)),
  });
}
