import type { Condition } from "../rules/probe-schema";
import { allowedFolders, pathGate, type PathUse } from "./path-gate";
import { factsProbe, linksProbe, readFacts, readLinks, type Answers, type Facts, type Probe } from "./probes";
import type { Refusal } from "./refusal";
import type { Target } from "./target";

/** The path gate for one step, with what the board has answered so far. */
export class BoardPaths {
  readonly factsProbe: Probe;
  readonly facts: Facts | undefined;
  readonly homes: Target["likelyHomes"];

  constructor(
    private readonly target: Target,
    private readonly answers: Answers,
    private readonly asRoot: boolean,
    conditions: Condition[] = [],
  ) {
    this.factsProbe = factsProbe(conditions);
    const answer = answers.get(this.factsProbe.command.text);
    this.facts = answer === undefined ? undefined : readFacts(answer);
    this.homes = this.facts?.home && !target.local ? [this.facts.home] : target.likelyHomes;
  }

  /** `probe` is what the board must still answer before these paths count as allowed. */
  judge(uses: PathUse[]): { refusal?: Refusal; probe?: Probe; real?: Map<string, string | undefined> } {
    const { target, homes } = this;
    if (uses.length === 0) return {};
    const folders = uses.flatMap((use) => allowedFolders(target.fences, use.access, homes).flat());
    const paths = [...new Set([...uses.map((use) => use.path), ...folders])];
    const asked = linksProbe(paths, this.asRoot);
    const links = this.answers.get(asked.command.text);
    const real = links === undefined ? undefined : readLinks(paths, links);
    const refusal = uses
      .map((use) => pathGate(use, target, homes) ?? (real && pathGate(use, target, homes, real)))
      .find(Boolean);
    return { refusal, real, probe: !this.facts ? this.factsProbe : real ? undefined : asked };
  }
}
