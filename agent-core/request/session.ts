import { setTimeout as sleep } from "node:timers/promises";
import pLimit from "p-limit";
import type { Board } from "../board/board";
import { BoardsayError, messageOf } from "../errors/error";
import type { Event } from "../journal/entry";
import { Journal, newEntryId } from "../journal/journal";
import type { Step } from "../model/step";
import type { LinkEnvironment } from "../links/environment";
import { t } from "../locale";
import { liveProject } from "../project/live-project";
import type { Project } from "../project/project";
import { entryFor, usualBoard } from "./choose-board";
import { completeArgument, type Completion } from "./complete";
import { Connections } from "./connections";
import { statusOf, stepsOf, toProposal, type Draft } from "./draft";
import { comesAfterRestart, Drafter, type Situation } from "./drafter";
import { helpFor, type HelpTopic } from "./help";
import type { Proposal, Wish } from "./proposal";
import type { Run, RunOptions } from "./run";
import { MOST_AT_ONCE, Runner } from "./runner";

const MOST_WAITING = 200;
/** How long the card of a group waits for its slowest board. A later one is checked when its turn comes. */
const GROUP_PATIENCE_MS = 3000;

export interface SessionOptions {
  /** Where the search for `.boardsay` starts. Absent where no folder is open. */
  folder: string | undefined;
  trusted: (root: string) => boolean;
  environment: LinkEnvironment;
}

/** The one road to a board: understand, check, probe, check again, confirm, run. Every host takes it. */
export class Session {
  selectedBoard: string | undefined;
  readonly journal: Journal;
  readonly connections: Connections;
  readonly environment: LinkEnvironment;
  private readonly load: () => Project;
  private readonly drafter: Drafter;
  private readonly waiting = new Map<string, Draft>();
  private loaded: Project | undefined;
  private previous: Step[] | undefined;
  private proposals = 0;

  constructor(
    private readonly options: SessionOptions,
    main?: Session,
  ) {
    const { folder, trusted, environment } = options;
    const { userFolder, workspace } = environment;
    this.load = main ? (): Project => main.project : liveProject({ folder, trusted, userFolder, workspace });
    this.environment = { ...environment, workspace: this.load().workspace };
    this.connections = new Connections(this.environment, main?.connections);
    this.drafter = new Drafter(this.connections);
    this.journal = new Journal(userFolder);
  }

  /** A session for work that nobody attends. It makes its own SSH connections, and shares this one's consoles. */
  beside(): Session {
    return new Session(this.options, this);
  }

  /** As the files are now. */
  get project(): Project {
    const project = this.load();
    if (project !== this.loaded) this.connections.keepOnly((this.loaded = project));
    return project;
  }

  currentBoard(): string | undefined {
    return usualBoard(this.project, this.selectedBoard);
  }

  /** The shell whose rules apply to a board. */
  currentShell(board = this.currentBoard()): string {
    return this.drafter.shellOf(this.project.boards.get(board ?? ""));
  }

  /** A change to the board's link settings gives another `Board`. */
  board(name: string): Board {
    return this.connections.board(entryFor(this.project, name));
  }

  /** Understands and checks, and connects to nothing. The proposal is for showing only: it cannot be run. */
  plan(wish: Wish | string): Proposal {
    return toProposal("", this.drafter.draft(wishOf(wish), this.situation()));
  }

  /** As `plan`, but later requests may refer to this one. */
  planInTurn(wish: Wish | string): Proposal {
    return toProposal("", this.remember(this.drafter.draft(wishOf(wish), this.situation())));
  }

  /** Also asks the boards what the gates need to know. Rejects with a `BoardsayError`, or an `AbortError`. */
  async prepare(asked: Wish | string, signal?: AbortSignal): Promise<Proposal> {
    const first = wishOf(asked).entry === undefined;
    const wish = { ...wishOf(asked), ...(first && { entry: newEntryId() }) };
    let draft = this.drafter.draft(wish, this.situation());
    try {
      if (!wish.offline) draft = await this.drafter.draftForPresentShell(wish, this.situation(), signal);
      this.remember(draft);
      if (!wish.offline) await this.probe(draft, signal);
    } catch (error) {
      this.recordRequest(draft, first);
      if (error instanceof BoardsayError) this.record(draft, { type: "error", message: error.message });
      throw error;
    }
    this.recordRequest(draft, first);
    const id = `plan-${++this.proposals}`;
    if (statusOf(draft) === "ready") this.waiting.set(id, draft);
    if (this.waiting.size > MOST_WAITING) this.dismiss(this.waiting.keys().next().value!);
    return toProposal(id, draft);
  }

  dismiss(id: string): void {
    this.waiting.delete(id);
  }

  /** Calling this is the approval. It covers the proposal's steps as they were shown, in order, once. */
  async run(id: string, options: RunOptions = {}): Promise<Run> {
    const draft = this.waiting.get(id);
    if (!draft) throw new BoardsayError("unconfirmed", t("This plan has already run, or was withdrawn. Ask again."));
    this.dismiss(id);
    const { drafter, connections } = this;
    const record = (event: Event): void => this.record(draft, event);
    const holds = (): boolean => this.project === draft.project;
    const runner = new Runner(draft, { drafter, connections, env: this.environment.env, holds, record }, options);
    record({ type: "approval", by: options.approval ?? "person" });
    const changedAt = await runner.run().catch((error: unknown) => {
      if (error instanceof BoardsayError) record({ type: "error", message: messageOf(error) });
      throw error;
    });
    const run = { results: runner.results.toSorted((a, b) => a.step - b.step), failures: runner.failures };
    if (changedAt === undefined && draft.watch && run.results.length > 0 && holds() && !options.signal?.aborted)
      return { ...run, watch: (await import("../watches/make")).makeWatch(draft, run.results, () => this.project) };
    if (changedAt === undefined) return run;
    const { wish } = draft;
    const rest = changedAt === 0 ? wish : { ...wish, entry: undefined, resumes: wish.entry };
    return { ...run, again: await this.prepare({ ...rest, steps: stepsOf(draft).slice(changedAt) }, options.signal) };
  }

  /** Values for the argument at the end of the text, from a board that is already connected and idle. */
  complete(text: string): Promise<Completion | undefined> {
    return completeArgument(text, this.drafter.draft({ request: text }, this.situation()), this.connections);
  }

  /** What can be asked of the current board, in the language of the request for help. */
  help(request = ""): HelpTopic[] {
    return helpFor(this.project, this.currentShell(), request);
  }

  close(): Promise<void> {
    this.waiting.clear();
    this.journal.flush();
    return this.connections.close();
  }

  private situation(): Situation {
    const { project, previous } = this;
    return { project, previous, usual: usualBoard(project, this.selectedBoard) };
  }

  private remember(draft: Draft): Draft {
    const steps: Step[] = draft.plan?.steps ?? stepsOf(draft).map((step) => ({ ...step, mark: undefined }));
    if (steps.length > 0 && !draft.wish.by && !steps.some(({ save }) => save)) this.previous = steps;
    return draft;
  }

  private async probe(draft: Draft, signal?: AbortSignal): Promise<void> {
    const now = draft.steps.filter((step, at) => !comesAfterRestart(step, draft.steps.slice(0, at)));
    for (const step of now.filter(({ step }) => step.group === undefined)) {
      if (statusOf(draft) === "ready") step.checked = await this.drafter.probe(step, draft, signal);
    }
    const unsure = now.filter(({ step, checked }) => step.group !== undefined && checked.kind === "provisional");
    if (statusOf(draft) !== "ready" || unsure.length === 0) return;
    let shown = false;
    const limit = pLimit(4 * MOST_AT_ONCE);
    const all = unsure.map((step) =>
      limit(async () => {
        // A board that fails here is tried again, and reported, when the plan runs.
        const checked = shown ? undefined : await this.drafter.probe(step, draft, signal).catch(() => undefined);
        if (checked && !shown) step.checked = checked;
      }),
    );
    await Promise.race([Promise.all(all), sleep(GROUP_PATIENCE_MS, undefined, { signal, ref: false })]).finally(
      () => (shown = true),
    );
  }

  private recordRequest(draft: Draft, first: boolean): void {
    const { status, because, steps, candidates } = toProposal("", draft);
    const { request, by, call, picked, resumes } = draft.wish;
    const kept = steps.map(
      ({ rule, args, board, routine, group, mark, title, kind, risk, command, refusal, reboots }) => ({
        ...{ rule, args, board, routine, group, mark, title, kind, risk, command },
        ...{ refusal: refusal?.message, reboots: reboots || undefined },
      }),
    );
    const told = { request, root: draft.project.root, status, because, by, call, picked, resumes };
    this.record(draft, {
      type: "request",
      first,
      ...told,
      steps: kept,
      candidates: candidates.map(({ rule }) => rule),
    });
  }

  /** A watch's checks would crowd out all else, and it keeps its own readings. Its repairs are journalled. */
  private record({ wish, steps }: Draft, event: Event): void {
    if (wish.by !== "watch" || steps.some(({ rule }) => rule.risk !== "read")) this.journal.write(wish.entry!, event);
  }
}

function wishOf(asked: Wish | string): Wish {
  return typeof asked === "string" ? { request: asked } : asked;
}
