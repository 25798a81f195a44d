import { inLocale, t, type Text } from "../locale";
import { chooseWords, optionalWordsIn } from "../rules/optional-words";
import type { Condition, ProbeDefinition, Requirement } from "../rules/probe-schema";
import { missingProgramText } from "../rules/programs";
import type { Rule } from "../rules/rule";
import type { Quoting } from "../rules/shell-words";
import { templateText } from "../rules/template";
import { MASK } from "../rules/secret";
import { inForm } from "../rules/value-forms";
import { isPlainValue, shown } from "./argument-gate";
import type { BoardPaths } from "./board-paths";
import type { CheckContext, Unmet } from "./checked";
import { helpLists, helpProbe } from "./help-probe";
import { linesOf, unmet } from "./lookups/lookup";
import { lookups } from "./lookups/table";
import { isFixedPath, quietProbe, type Probe } from "./probes";
import { quote } from "./quote";
import { render } from "./render";
import { secretWord } from "./secret-input";
import { skipDenied } from "./skip-denied";

const PLACEHOLDER = /\{\{ *([A-Za-z_][\w-]*)(?::(\w+))? *\}\}/g;

/** The step whose probes these are. */
export interface Subject extends Pick<CheckContext, "answers" | "now"> {
  rule: Rule;
  values: Map<string, string>;
  /** Arguments that are shell words already. */
  words: Map<string, string>;
  paths: BoardPaths;
  asRoot: boolean;
}

/**
 * What the board has said so far to the probes of one step. A probe is asked for only once something needs it.
 * Undefined stands throughout for "not known until the board has answered `next`".
 */
export class Findings {
  /** The first probe that was needed and has no answer. */
  next: Probe | undefined;
  /** Why the first placeholder that got no value has none. */
  unmet: Unmet | undefined;
  readonly found: Record<string, string[]> = {};
  /** Grows whenever a guess stands in for a value, so that nothing made from a guess is ever sent. */
  private guesses = 0;

  constructor(private readonly subject: Subject) {}

  holds({ init, programs = [], files = [], given = [], ...rest }: Condition): boolean | undefined {
    const { values, paths } = this.subject;
    const differs = ([name, value]: [string, string]): boolean => !this.probeNamed(name) && values.get(name) !== value;
    if (!given.every((name) => values.has(name)) || Object.entries(rest.is ?? {}).some(differs)) return false;
    if (this.subject.rule.shell !== "posix") return !init && files.length === 0 && !rest.works && this.listed(programs);
    const fixed = [...programs, ...files.filter(isFixedPath)];
    if (init !== undefined || fixed.length > 0) {
      if (!paths.facts) return void (this.next ??= paths.factsProbe);
      const running = init === "sysv" && paths.facts.init === "openrc" ? "sysv" : paths.facts.init;
      if (running !== (init ?? running) || !fixed.every((name) => paths.facts!.present.has(name))) return false;
    }
    return this.passes({ ...rest, files: files.filter((path) => !isFixedPath(path)) }, true);
  }

  /** Asked afresh each time, since a person who is told that something is missing will go and add it. */
  lacks(requirement: Requirement): Unmet | undefined {
    const { programs = [], files = [], works = [], found = [], ...rest } = requirement;
    const parts: [() => boolean | undefined, () => Unmet][] = [
      ...files.map((path): (typeof parts)[0] => [
        () => this.passes({ files: [path] }),
        () => unmet(t("This board has no {0}.", shown(this.fill(path)))),
      ]),
      ...programs.map((name): (typeof parts)[0] => [
        () => this.succeeds(() => `command -v ${quote(name)}`, false),
        () => unmet(missingProgramText(name), 127),
      ]),
      ...found.map((name): (typeof parts)[0] => [() => this.passes({ found: [name] }), () => this.find(name) as Unmet]),
      [
        () => this.holds(rest) && this.passes({ works }),
        () => unmet(t("This board cannot do what {0} needs.", this.subject.rule.id)),
      ],
    ];
    for (const [test, reason] of parts) {
      const result = test();
      if (result !== true) return result === false ? this.worded(reason(), requirement) : undefined;
    }
    return undefined;
  }

  /** With `secrets`, the names of the secret arguments in order, it is the text to send and not the one to show. */
  render(template: string, secrets?: string[]): string {
    const { rule, values, words, asRoot } = this.subject;
    const textFor = (name: string, form: string | undefined, around: Quoting): string | undefined => {
      if (form === "skip") return skipDenied(values.get(name), (probe) => this.ask(probe), asRoot);
      const argument = values.has(name) ? rule.args[name] : undefined;
      if (argument?.type === "flag") return argument.option ?? "";
      if (argument?.type === "secret") return secrets ? secretWord(secrets.indexOf(name), around) : MASK;
      const definition = this.probeNamed(name);
      return definition ? this.foundText(name, definition, around) : form ? undefined : words.get(name);
    };
    const groups = optionalWordsIn(template, rule.args);
    const chosen = chooseWords(template, groups, ({ names }) => names.every((name) => values.has(name)));
    return render(chosen, values, { textFor });
  }

  /** For text that no shell reads. */
  fill(text: string): string {
    return text.replace(PLACEHOLDER, (_, name: string, form?: string) => inForm(this.valuesOf([name])[0]!, form));
  }

  valuesOf(names: string[] = []): string[] {
    return names.map((name) => {
      if (!this.probeNamed(name)) return this.subject.values.get(name) ?? "";
      const found = this.find(name);
      if (!found) this.guesses++;
      return Array.isArray(found) ? found.join(" ") : "";
    });
  }

  /** As `valuesOf`, for a person to read: what has not been found is guessed, as it is in the command. */
  shownValuesOf(names: string[] = []): string[] {
    return names.map((name) => {
      const [value] = this.valuesOf([name]);
      const definition = this.probeNamed(name);
      return value || (definition ? this.foundText(name, definition, "none") : "");
    });
  }

  private listed(commands: string[]): boolean | undefined {
    for (const command of commands) {
      const probe = helpProbe(this.subject.rule.shell, command);
      const help = probe ? this.ask(probe) : "";
      if (help === undefined) return undefined;
      if (!helpLists(help, command)) return false;
    }
    return true;
  }

  private passes({ files = [], works = [], found = [], is = {} }: Condition, lasting = false): boolean | undefined {
    const exists = (path: string): string => {
      const filled = (part: string): string => part && quote(this.fill(part));
      return `set -- ${path.split("*").map(filled).join("*")};[ -e "$1" ]`;
    };
    const finds = (name: string, value?: string): boolean | undefined => {
      const result = this.find(name);
      return result && Array.isArray(result) && (value === undefined || result[0] === value);
    };
    const tests = [
      ...found.map((name) => () => finds(name)),
      ...Object.entries(is).map(
        ([name, value]) =>
          () =>
            !this.probeNamed(name) || finds(name, value),
      ),
      ...files.map((path) => () => this.succeeds(() => exists(path), false)),
      ...works.map((text) => () => this.succeeds(() => this.render(text), lasting && !text.includes("{{"))),
    ];
    for (const test of tests) {
      const result = test();
      if (result !== true) return result;
    }
    return true;
  }

  private succeeds(command: () => string, lasting: boolean): boolean | undefined {
    const answer = this.answerTo(() =>
      quietProbe(`( ${command()}\n)>/dev/null&&echo yes`, this.subject.asRoot, lasting),
    );
    return answer === undefined ? undefined : answer === "yes\n";
  }

  /** A rule that may take long, such as one that walks a folder, may have a probe that does too. */
  private get timeoutMs(): number {
    return Math.max(30, this.subject.rule.timeoutSeconds ?? 0) * 1000;
  }

  private probeNamed(name: string): ProbeDefinition | undefined {
    const { probes = {} } = this.subject.rule;
    return Object.hasOwn(probes, name) ? probes[name] : undefined;
  }

  private find(name: string): string[] | Unmet | undefined {
    const definition = this.probeNamed(name);
    if (!definition) return this.subject.values.has(name) ? [this.subject.values.get(name)!] : this.nothing(name);
    const found = definition.lookup === undefined ? this.runOwn(definition) : this.runLookup(definition);
    if (!Array.isArray(found)) return found && this.worded(found, definition);
    if (found.length === 0) return this.worded(this.nothing(name), definition);
    return (this.found[name] = found);
  }

  private nothing(name: string): Unmet {
    return unmet(t('The probe "{0}" found nothing on the board.', name));
  }

  private runOwn({ command, many }: ProbeDefinition): string[] | undefined {
    const answer = this.answerTo(() =>
      quietProbe(this.render(templateText(command!)), this.subject.asRoot, false, this.timeoutMs),
    );
    return answer === undefined ? undefined : linesOf(answer).slice(0, many ? undefined : 1);
  }

  private runLookup(definition: ProbeDefinition): string[] | Unmet | undefined {
    const { asRoot, now } = this.subject;
    const lookup = lookups[definition.lookup!]!;
    const lacking = definition.of?.map((name) => this.probeNamed(name) && this.find(name));
    const failure = lacking?.find((one) => one && !Array.isArray(one));
    if (failure) return failure;
    if (!lookup.script)
      return definition.of?.some((name) => this.probeNamed(name) && !this.find(name))
        ? undefined
        : lookup.read("", ...this.valuesOf(definition.of));
    const once = lookup.oncePerRequest === true;
    const answer = this.answerTo(() => {
      // The time of the request makes the text, and so the kept answer, that request's own.
      const script = (once ? `: ${now};` : "") + lookup.script!(...this.valuesOf(definition.of));
      return quietProbe(script, asRoot && lookup.needsRoot === true, once, this.timeoutMs);
    });
    return answer === undefined ? undefined : lookup.read(answer, ...this.valuesOf(definition.of));
  }

  /** A probe that needs a value which was not found is not run, and so prints nothing. */
  private answerTo(make: () => Probe): string | undefined {
    const [guesses, earlier] = [this.guesses, this.unmet];
    this.unmet = undefined;
    const probe = make();
    const lacksValue = this.unmet !== undefined;
    this.unmet = earlier;
    if (lacksValue) return "";
    return this.guesses > guesses ? undefined : this.ask(probe);
  }

  private ask(probe: Probe): string | undefined {
    const answer = this.subject.answers.get(probe.command.text);
    if (answer === undefined) [this.next, this.guesses] = [this.next ?? probe, this.guesses + 1];
    return answer;
  }

  private foundText(name: string, definition: ProbeDefinition, around: Quoting): string {
    const found = this.find(name);
    if (Array.isArray(found)) {
      const odd = found.find((value) => !isPlainValue(value));
      const words = definition.join === undefined ? found : [found.join(definition.join)];
      if (odd === undefined) return words.map((word) => quote(word, around)).join(" ");
      this.unmet ??= unmet(t('The board answered "{0}", which cannot stand in a command.', shown(odd)));
    } else if (found) this.unmet ??= found;
    else this.guesses++;
    if (definition.guess !== undefined) return this.render(definition.guess);
    if (definition.command !== undefined) return `$(${this.render(templateText(definition.command))})`;
    return lookups[definition.lookup!]!.guess?.(...this.valuesOf(definition.of)) ?? name.toUpperCase();
  }

  private worded(usual: Unmet, own: { else?: Text; exitCode?: number }): Unmet {
    const message = own.else === undefined ? usual.message : this.fillArguments(inLocale(own.else));
    return unmet(message, own.exitCode ?? usual.exitCode);
  }

  /** Names no probe that has yet to run, so that a probe's own message cannot set it off again. */
  private fillArguments(text: string): string {
    return text.replace(PLACEHOLDER, (_, name: string, form?: string) =>
      shown(inForm(this.subject.values.get(name) ?? this.found[name]?.join(" ") ?? "", form)),
    );
  }
}
