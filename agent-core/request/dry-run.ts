import type { RuleCall } from "../model/rule-call";
import type { Project } from "../project/project";
import { shellNameOf } from "../shells/prompt/dialects";
import type { Proposal } from "./proposal";
import { proposalOf } from "./propose";
import { stepOf } from "./step";
import { draftOf, type KnownBoards } from "./understand";

const unseen: KnownBoards = {
  shellOf: (entry) => shellNameOf(entry?.target.shell) ?? "posix",
  known: () => new Map(),
  namesOn: () => undefined,
};

/** The machine's first check of a call, from the files alone. Only a step that names its board has one. */
export function planWithNoBoard(project: Project, call: RuleCall): Proposal {
  const subject = { text: "", steps: [stepOf(call, { by: undefined })] };
  return proposalOf(draftOf(subject, { project, boards: unseen, usual: undefined }));
}
