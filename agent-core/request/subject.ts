import type { Journal } from "../journal/journal";
import type { Trace, Unread } from "../language/plan";
import { t } from "../locale";
import { membersOf } from "../project/groups";
import type { Project } from "../project/project";
import { entryFor } from "../project/choose-board";
import { workingCopy } from "./edits";
import type { Program, Request } from "./request";
import { repetition, resumption } from "./resume";
import { stepOf, type Step } from "./step";

/** What a machine works on: its request, with the answers so far. */
export interface Subject {
  readonly text: string;
  readonly by?: Program;
  readonly call?: string;
  /** For steps that name no board. */
  readonly board?: string;
  /** The rule that the person chose. */
  readonly pick?: string;
  /** The journal's entry whose unfinished steps these are. */
  readonly resumes?: string;
  /** Its steps come from the journal. `progress` is how far the entry that it resumes had come when it was read. */
  readonly recalled?: { progress?: string };
  /** Absent while the text is still to be read. */
  readonly steps?: readonly Step[];
  /** What the reading that gave `steps` left over, and its scores. */
  readonly unread?: readonly Unread[];
  readonly trace?: Trace;
}

/** `usual` is the board for a request that names none. */
export function subjectOf(request: Request, project: Project, journal: Journal, usual: string | undefined): Subject {
  const known = (name: string | undefined): string | undefined =>
    name === undefined || project.blocker || membersOf(project, name) ? name : entryFor(project, name).target.name;
  switch (request.kind) {
    case "text": {
      const { text, by, call, board, pick } = request;
      return { text, by, call, pick, board: known(board) };
    }
    case "rules": {
      const { text, by, call, board = usual } = request;
      const steps = request.calls.map((one) => stepOf({ ...one, board: known(one.board ?? board) }, { by }));
      return { text, by, call, steps };
    }
    case "save": {
      const { file } = request;
      const save = { kind: "save", from: workingCopy(file), basedOn: file.copy } as const;
      return { text: t("Save {0}", file.path), steps: [stepOf(file, { by: undefined }, save)] };
    }
    case "again":
    case "resume": {
      const subject = (request.kind === "again" ? repetition : resumption)(journal, project.root, request.entry);
      const main = project.boards.get(request.fallback ?? "")?.consoleOf;
      const moved = (step: Step): Step => (main && step.board === main ? { ...step, board: request.fallback } : step);
      return { ...subject, steps: subject.steps?.map(moved), board: main && request.fallback };
    }
  }
}
