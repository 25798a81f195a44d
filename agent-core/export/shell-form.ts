// The agent has only a shell, so probes, conditions and looks become shell text around the command. What is made here
// is still a template: the placeholders of arguments stay in it.
import type { Condition, Requirement, Verify } from "../rules/probe-schema";
import type { Rule } from "../rules/rule";
import { readScript } from "../rules/shell-words";
import { templateText } from "../rules/template";
import { looks } from "../safety/looks/table";
import { lookups } from "../safety/lookups/table";
import { quote, singleQuoted } from "../safety/quote";

const [SYSTEMD, PROCD] = ["[ -d /run/systemd/system ]", "[ -x /sbin/procd ]"];
const INIT_TESTS = {
  systemd: [SYSTEMD],
  procd: [`! ${SYSTEMD}`, PROCD],
  openrc: [`! ${SYSTEMD}`, `! ${PROCD}`, "[ -d /run/openrc ]"],
  sysv: [`! ${SYSTEMD}`, `! ${PROCD}`],
};

/** Thrown where only Boardsay's own code could say. */
export class NeedsComputer extends Error {}

/** One test or one command of the agent, with the probes that it runs first. */
export class ShellForm {
  private readonly assignments = new Map<string, string>();

  /** `strict` ends the script where a probe finds nothing, as a command must. A test merely fails. */
  constructor(
    private readonly rule: Rule,
    private readonly strict: boolean,
  ) {}

  script(body: string): string {
    return [...this.assignments.values(), body].join(";");
  }

  /** The parts of a condition that need no probe, and so can always be carried. */
  static plainTests({ init, programs = [], given = [], is = {} }: Condition, rule: Rule): string[] {
    return [
      ...(init ? INIT_TESTS[init] : []),
      ...programs.map((name) => `command -v ${quote(name)} >/dev/null`),
      ...given.map((name) => (rule.args[name] ? `[ x{{${name}}} != x ]` : "false")),
      ...Object.entries(is).flatMap(([name, value]) => (rule.args[name] ? `[ x{{${name}}} = x${quote(value)} ]` : [])),
    ];
  }

  test(condition: Condition): string {
    const { files = [], works = [], found = [], is = {} } = condition;
    const exists = (path: string): string => {
      const word = path.replace(/\{\{.*?\}\}|\*|[^{*]+|\{/g, (part) => (/^(\{\{|\*)/.test(part) ? part : quote(part)));
      return path.includes("*") ? `(set -- ${this.text(word)};[ -e "$1" ])` : `[ -e ${this.text(word)} ]`;
    };
    const tests = [
      ...ShellForm.plainTests(condition, this.rule),
      ...found.map((name) => `[ ${this.word(name)} ]`),
      ...Object.entries(is).flatMap(([name, value]) =>
        this.rule.args[name] ? [] : `[ ${this.word(name)} = ${quote(value)} ]`,
      ),
      ...files.map(exists),
      ...works.map((command) => `( ${this.text(command)}\n)>/dev/null 2>&1`),
    ];
    return tests.join("&&") || ":";
  }

  requirement(requirement: Requirement): string | undefined {
    const { found = [], else: message, exitCode, ...rest } = requirement;
    // Asking for the value is enough: its assignment has the guard.
    if (message === undefined && exitCode === undefined) for (const name of found) this.word(name);
    const test = this.test(message === undefined && exitCode === undefined ? rest : { ...rest, found });
    const usual = `This board lacks ${[...(rest.files ?? []), ...(rest.programs ?? [])].join(", ") || "something"}.`;
    return test === ":" ? undefined : `${test}||${this.failure(message ?? usual, exitCode)}`;
  }

  look(verify: Verify): string {
    const failure = this.failure(verify.else ?? "The check afterwards failed.");
    if (verify.look !== undefined) {
      const script = looks[verify.look]!.inShell?.(...(verify.of ?? []).map((name) => this.word(name)));
      if (script === undefined) throw new NeedsComputer();
      return `{ ${script};}||${failure}`;
    }
    const { afterSeconds, withinSeconds, prints } = verify;
    const command = `( ${this.text(templateText(verify.command!))}\n)`;
    const test =
      prints === undefined ? `${command}>/dev/null` : `[ "$${command}" = ${this.text(singleQuoted(prints))} ]`;
    const tries = withinSeconds
      ? `n=${Math.ceil(withinSeconds)};until ${test};do [ $((n-=1)) -ge 0 ]||${failure};sleep 1;done`
      : `${test}||${failure}`;
    return afterSeconds ? `sleep ${Math.ceil(afterSeconds)};${tries}` : tries;
  }

  /** The template with a variable in place of each probe. */
  text(template: string): string {
    return readScript(template).placeholders.reduceRight((text, { name, start, end, quoting }) => {
      if (this.rule.args[name]) return text;
      const word = this.word(name);
      const splits = this.rule.probes![name]!.many && quoting === "none";
      // Split by the shell, a value with a space in it would become two files to change.
      if (splits && this.rule.risk !== "read") throw new NeedsComputer();
      const forms = { none: splits ? word.slice(1, -1) : word, single: `'${word}'`, double: `"${word}"` };
      return text.slice(0, start) + forms[quoting] + text.slice(end);
    }, template);
  }

  private word(name: string): string {
    if (this.rule.args[name]) return `{{${name}}}`;
    const { probes = {} } = this.rule;
    const { command, lookup, of = [], many, join, else: message, exitCode } = probes[name]!;
    const variable = `p${Object.keys(probes).indexOf(name)}`;
    if (!this.assignments.has(name)) {
      const script =
        lookup === undefined
          ? `( ${this.text(templateText(command!))}\n)${many ? "" : "|sed q"}`
          : lookups[lookup]!.inShell?.(...of.map((one) => this.word(one)));
      if (script === undefined || join !== undefined) throw new NeedsComputer();
      const failure = this.failure(message ?? `No ${name} was found.`, exitCode);
      // A value that starts with - would be taken for an option, and counts as none.
      const guard = this.strict ? `;[ "\${${variable}##-*}" ]||${failure}` : "";
      this.assignments.set(name, `${variable}=$({ ${script};} 2>/dev/null)${guard}`);
    }
    return `"$${variable}"`;
  }

  private failure(message: NonNullable<Requirement["else"]>, exitCode = 1): string {
    const english = typeof message === "string" ? message : message.en;
    const text = english.replace(/\{\{ *([\w-]+).*?\}\}/g, (whole, name: string) =>
      this.rule.args[name] ? whole : "it",
    );
    return `{ echo ${singleQuoted(text)}>&2;exit ${exitCode};}`;
  }
}
