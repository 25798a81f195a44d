import { posix } from "node:path";
import { t } from "../locale";
import type { Slot } from "../rules/form";
import type { TypedWord } from "../rules/form-line";
import { argumentGate, shown } from "./argument-gate";
import type { BoardPaths } from "./board-paths";
import { isDenied, type Access } from "./denied";
import type { PathUse } from "./path-gate";
import { quietProbe, type Answers, type Probe } from "./probes";
import { quote } from "./quote";
import { pathRefusal, type Refusal } from "./refusal";
import { skipDenied } from "./skip-denied";

const MOST_MATCHES = 200;
const SEARCH_MS = 120_000;

/** A path in a typed line. */
export interface TypedPath extends Pick<TypedWord, "value" | "glob" | "home"> {
  argument: string;
  slot: Slot;
  access: Access;
  repeats: boolean;
}

/** A file that a typed path stands for. */
export interface NamedFile extends PathUse {
  from: TypedPath;
  /** As shell text. */
  word: string;
}

/** What lies below a folder that a program would go through. */
export interface Below {
  file: NamedFile;
  real: string;
  /** The tests that make `find` leave out denied files, where there are any. */
  skip: string;
  hasLinks: boolean;
}

/** Takes the paths of one typed line through the path gate. It keeps the first refusal, and the first open probe. */
export class TypedPaths {
  refusal: Refusal | undefined;
  probe: Probe | undefined;
  readonly notes: string[] = [];
  /** Where relative paths start. */
  private base: string;

  constructor(
    private readonly board: BoardPaths,
    private readonly answers: Answers,
    private readonly asRoot: boolean,
  ) {
    this.base = board.homes[0];
  }

  /** Follows a `cd`, and gives its operand as shell text. */
  enter(folder: string): string {
    const verdict = argumentGate("cd", { type: "path" }, folder);
    if (typeof verdict === "object") this.refusal ??= verdict;
    this.base = posix.resolve(this.base, this.withHome(folder, /^~(\/|$)/.test(folder)));
    this.judge([{ argument: "cd", path: this.base, access: "read" }]);
    return quote(this.base);
  }

  /** Has the board list what a pattern matches. The command then names each file, so no later one is caught. */
  filesOf(from: TypedPath): NamedFile[] {
    const whole = this.fileOf(from, this.withHome(from.value, from.home));
    if (!from.glob) return [whole];
    const pieces = from.glob.map(({ text, wild }, i) =>
      wild ? text : quote(this.withHome(text, i === 0 && from.home)),
    );
    const pattern = pieces.filter((piece) => piece !== "''").join("");
    this.judge([whole]);
    const each = `[ -e "$f" ]||[ -L "$f" ]||continue;printf '%s\\0' "$f";[ $((n+=1)) -gt ${MOST_MATCHES} ]&&break`;
    const answer = this.ask(quietProbe(`cd ${quote(this.base)};n=0;for f in ${pattern};do ${each};done`, this.asRoot));
    if (answer === undefined) return [{ ...whole, word: pattern }];
    // In some shells `.*` matches the folder above.
    const matches = answer.split("\0").filter((one) => one !== "" && !/(^|\/)\.\.?\/*$/.test(one));
    const files = matches.map((one) => this.fileOf(from, one.startsWith("-") ? `./${one}` : one));
    const open = from.access === "read" ? files.filter(({ path }) => !isDenied(path, "read")) : files;
    if (matches.length === 0) this.refuse(whole, t("nothing on the board matches it."));
    else if (matches.length > MOST_MATCHES || (matches.length > 1 && !from.repeats))
      this.refuse(whole, t("it matches more than {0} files. Use a narrower pattern.", from.repeats ? MOST_MATCHES : 1));
    else if (answer.includes("\ufffd"))
      this.refuse(whole, t("it matches a name that is not UTF-8. Use a narrower pattern."));
    for (const { argument, path } of files) {
      const verdict = argumentGate(argument, { type: "path" }, path);
      if (typeof verdict === "object") this.refusal ??= verdict;
    }
    if (open.length === 0 || open.length === files.length) return files;
    this.notes.push(
      t(
        "Left out, because they are always denied: {0}",
        shown(
          files
            .filter((one) => !open.includes(one))
            .map(({ path }) => path)
            .join(" "),
        ),
      ),
    );
    return open;
  }

  /** Where `cp` or `mv` would put each file, should the target be a folder. */
  landingsOf(files: NamedFile[]): NamedFile[] {
    return files
      .filter(({ from }) => from.slot.type === "into")
      .flatMap((target) =>
        files
          .filter((source) => source !== target)
          .map(({ path, word }) => ({
            ...target,
            path: posix.join(target.path, /(^|\/)\.\/*'?$/.test(word) ? "" : posix.basename(path)),
          })),
      );
  }

  judge(uses: PathUse[]): Map<string, string | undefined> | undefined {
    const { refusal, probe, real } = this.board.judge(uses);
    this.refusal ??= refusal;
    this.probe ??= probe;
    return real;
  }

  /** Links are looked for only where they matter, since that is a second walk. */
  below(file: NamedFile, real: string, linksMatter: boolean): Below {
    const skip = skipDenied(real, (probe) => this.ask(probe), this.asRoot);
    const search = quietProbe(`find ${quote(real)} -type l|head -n 1`, this.asRoot, false, SEARCH_MS);
    return { file, real, skip, hasLinks: linksMatter && skip === "" && Boolean(this.ask(search)) };
  }

  refuse({ argument, path }: PathUse, reason: string): void {
    this.refusal ??= pathRefusal(shown(path), reason, argument);
  }

  private ask(probe: Probe): string | undefined {
    const answer = this.answers.get(probe.command.text);
    if (answer === undefined) this.probe ??= probe;
    return answer;
  }

  private withHome(path: string, fromHome = false): string {
    return fromHome ? this.board.homes[0].replace(/\/$/, "") + path.slice(1) || "/" : path;
  }

  /** A path stays as typed, since programs print it and a closing slash has a meaning. What is written is shown whole. */
  private fileOf(from: TypedPath, typed: string): NamedFile {
    const path = posix.resolve(this.base, typed);
    const ending = /(^|\/)\.\.?\/*$/.test(typed) ? "/." : typed.endsWith("/") ? "/" : "";
    // After a link, `..` would lead somewhere other than the path that the gate judged.
    const isPlain = !/(^|\/)\.\.(\/|$)/.test(typed) && (typed.startsWith("/") || from.access === "read");
    const word = isPlain ? typed : path.replace(/^\/$/, ending ? "" : "/") + ending;
    return { from, argument: from.argument, access: from.access, path, word: quote(word) };
  }
}
