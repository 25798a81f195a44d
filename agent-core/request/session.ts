import type { Board } from "../board/board";
import { Journal } from "../journal/journal";
import type { LinkEnvironment } from "../links/environment";
import type { RuleCall } from "../model/rule-call";
import type { Feature } from "../project/feature";
import { LiveProject } from "../project/live-project";
import type { Project } from "../project/project";
import { approvalOf, type Confirmation, type Consent } from "./approval";
import { entryFor, usualBoard } from "../project/choose-board";
import { completeArgument, type Completion } from "./complete";
import { Connections } from "./connections";
import type { Draft } from "./draft";
import { ruleFor } from "./find-rule";
import { helpFor, type HelpTopic } from "./help";
import { RequestMachine, type MachineOptions } from "./machine";
import { maskLikelySecrets } from "./mask-secrets";
import type { Proposal } from "./proposal";
import { proposalOf } from "./propose";
import { questionsOf } from "./questions";
import { suggestRules } from "./reading";
import type { Request } from "./request";
import type { Keeper } from "./run-reads";
import { callsOf } from "./step";
import { subjectOf } from "./subject";
import { draftOf, type RepetitionReader, type Situation } from "./understand";

/** A doubled key comes within a quarter of a second of the first, and nobody has read a card in less than this. */
const READING_MS = 400;

export interface SessionOptions {
  /** Where the search for `.boardsay` starts. Absent where no folder is open. */
  folder: string | undefined;
  trusted: (root: string) => boolean;
  environment: LinkEnvironment;
  features: readonly Feature[];
  readWatch: RepetitionReader;
  keep: Keeper;
  readingMs?: number;
}

/** What the requests of one host share: the project, the connections, the journal and the selected board. */
export class Session {
  selectedBoard: string | undefined;
  readonly journal: Journal;
  readonly connections: Connections;
  readonly environment: LinkEnvironment;
  private readonly live: LiveProject;
  private loaded: Project | undefined;
  private previous: RuleCall[] | undefined;

  constructor(
    private readonly options: SessionOptions,
    private readonly main?: Session,
  ) {
    const { folder, trusted, environment, features } = options;
    const { userFolder, workspace } = environment;
    this.live = main?.live ?? new LiveProject({ folder, trusted, userFolder, workspace, features });
    this.environment = { ...environment, workspace: this.live.current.workspace };
    this.connections = new Connections(this.environment, main?.connections);
    this.journal = new Journal(userFolder);
  }

  /** A session for work that nobody attends. It makes its own SSH connections, and shares this one's consoles. */
  forBackground(): Session {
    return new Session(this.options, this);
  }

  /** As the files are now. */
  get project(): Project {
    const project = this.main?.project ?? this.live.current;
    if (project !== this.loaded) this.connections.keepOnly((this.loaded = project));
    return project;
  }

  /** Reads a remote workspace's settings and rules again. Each request does so itself, and again before each step. */
  refresh(): Promise<void> {
    return this.live.refresh();
  }

  currentBoard(): string | undefined {
    return usualBoard(this.project, this.selectedBoard);
  }

  /** The shell whose rules apply to a board. */
  currentShell(board = this.currentBoard()): string {
    return this.connections.shellOf(this.project.boards.get(board ?? ""));
  }

  /** A change to the board's link settings gives another `Board`. */
  board(name: string): Board {
    return this.connections.board(entryFor(this.project, name));
  }

  /** Starts a request on the one road to a board. */
  open(request: Request, options: MachineOptions = {}): RequestMachine {
    const { connections, journal, environment } = this;
    const { readingMs = READING_MS, keep } = this.options;
    const [situation, remember] = [() => this.situation(), (draft: Draft) => this.remember(draft)];
    return new RequestMachine(
      request,
      {
        connections,
        journal,
        env: environment.env,
        keep,
        readingMs,
        situation,
        remember,
        refresh: () => this.refresh(),
      },
      options,
    );
  }

  /** The machine's first check alone, which connects to nothing. The proposal is for showing, and cannot be run. */
  plan(request: Request | string): Proposal {
    return proposalOf(this.draft(request));
  }

  /** What a person would have to confirm, as far as `plan` can tell. */
  confirmationFor(request: Request, consent: Consent): Confirmation | undefined {
    const approval = approvalOf(this.draft(request), consent);
    return typeof approval === "object" ? approval : undefined;
  }

  /** As `plan`, but later requests may point back to this one. */
  planInTurn(request: Request): Proposal {
    return proposalOf(this.remember(this.draft(request)));
  }

  /** A request as it may be kept, or sent to a model. */
  withoutPasswords(text: string, pick?: string): string {
    try {
      return this.plan({ kind: "text", text, pick }).request;
    } catch {
      return maskLikelySecrets(text);
    }
  }

  /** The best few rules for a request that is being typed, each with what choosing it would propose. */
  suggest(text: string): { rule: string; proposal: Proposal }[] {
    const { project, previous, connections } = this;
    const { entry } = this.draft(text);
    const context = { previous, names: connections.namesOn(entry) };
    return suggestRules(project, connections.shellOf(entry), text, context).map(({ rule }) => ({
      rule,
      proposal: this.plan({ kind: "text", text, pick: rule }),
    }));
  }

  /** Values for the argument at the end of the text, from a board that is already connected and idle. */
  complete(text: string): Promise<Completion | undefined> {
    return completeArgument(text, this.draft(text), this.connections);
  }

  /** What can be asked of the current board, in the language of the request for help, and with its words. */
  help(request = ""): HelpTopic[] {
    return helpFor(this.project, this.project.boards.get(this.currentBoard() ?? ""), this.connections, request);
  }

  close(): Promise<void> {
    this.journal.flush();
    return this.connections.close();
  }

  private draft(asked: Request | string): Draft {
    const situation = this.situation();
    const request: Request = typeof asked === "string" ? { kind: "text", text: asked } : asked;
    return draftOf(subjectOf(request, situation.project, this.journal, situation.usual), situation);
  }

  private situation(): Situation {
    const { project, previous, connections: boards } = this;
    return {
      project,
      previous,
      boards,
      usual: usualBoard(project, this.selectedBoard),
      readWatch: this.options.readWatch,
    };
  }

  /** "again" must not bring back, without its question, a change that was only partly understood. */
  private remember(draft: Draft): Draft {
    const steps = draft.steps.map(({ step }) => step);
    if (steps.length === 0 || steps.some(({ by, kind }) => by ?? kind === "save")) return draft;
    const isWhole = !questionsOf(draft).some(({ kind }) => kind === "unread" || kind === "unknown-outcome");
    // The journal does not keep what a routine was called with, and its defaults would be another request.
    const lostArguments =
      draft.subject.recalled &&
      steps.some(({ routine }) => routine && Object.keys(ruleFor(draft.project, routine.rule).args).length > 0);
    this.previous = isWhole && !lostArguments ? (draft.plan?.steps ?? callsOf(steps)) : undefined;
    return draft;
  }
}
