// The cases that fill the table of docs/built-in-rules.md.
import { expect, test } from "vitest";
import { builtInRules } from "../../../agent-core/rules/built-in";
import { goBy, kind, run, type Way } from "./bench";
import { isRecording, readResults, record, type Cell } from "./recorded";
import { runs, type RuleResult } from "./run-rule";

/** These also run over the serial console. */
const EVERYDAY = [
  ...["file.list", "file.read", "file.tail", "file.search", "disk.usage", "memory.usage", "cpu.load"],
  ...["system.uptime", "system.kernel", "net.addresses", "net.ports", "net.ping", "log.kernel", "log.system"],
  ...["process.list", "process.find", "process.kill", "service.status", "service.restart", "system.reboot"],
];
const AS_ORDINARY_USER = /^(service|log|net)\./;

const inMatrix = new Set<string>();

const linuxRules = builtInRules.filter(({ shell, command }) => shell === "posix" && command !== undefined);

function waysOf(id: string): Way[] {
  const logins = kind === "debian" && AS_ORDINARY_USER.test(id) ? (["sudo", "user"] as const) : [];
  return [
    { link: "ssh", login: "root" },
    ...(EVERYDAY.includes(id) ? [{ link: "serial", login: "root" } as const] : []),
    ...logins.map((login) => ({ link: "ssh", login }) as const),
  ];
}

function cellOf({ status, stderr, lacks }: RuleResult, { login }: Way, standIn: boolean): Cell {
  if (lacks !== undefined) return lacks;
  if (status === 0 || typeof status === "string") return standIn ? "stand-in" : "works";
  expect({ login, stderr }, "Only an ordinary user may be refused, and is told why").toEqual({
    login: "user",
    stderr: expect.stringMatching(/\S/),
  });
  return "refused";
}

/**
 * Declares a test for each way in which the matrix runs these rules on this board. Within `check`, `run` and `output`
 * go that way. The first run of each rule fills its cell, and `check` must compare it with what `sh` reads.
 * With `standIn`, that run meets a stand-in program or made-up files, written from the documented format.
 */
export function matrixCase(ids: string | string[], check: (way: Way) => Promise<unknown>, { standIn = false } = {}) {
  const rules = [ids].flat();
  const ways = new Map(rules.flatMap(waysOf).map((way) => [`${way.link} ${way.login}`, way]));
  for (const [name, way] of ways) {
    test(`${rules.join(", ")} (${name})`, async () => {
      goBy(way);
      const before = runs.length;
      await check(way);
      for (const id of rules) {
        const first = runs.slice(before).find((one) => one.id === id);
        expect(first, `The case did not run ${id}`).toBeDefined();
        expect(first!.result.command ?? "").toMatch(/^.{0,120}$/u);
        const cell = cellOf(first!.result, way, standIn);
        inMatrix.add(id);
        if (isRecording) record(kind, id, { [name]: cell });
        else expect(cell, `The manual shows another result for ${id}`).toBe(readResults(kind)[id]?.cells[name]);
      }
    });
  }
}

/** For rules whose program or hardware this board does not have: one test, in which each must say so in these words. */
export function lackingCase(rules: [id: string, words: string, args?: object][]) {
  matrixCase(
    rules.map(([id]) => id),
    async () => {
      for (const [id, words, args] of rules) expect((await run(id, args)).lacks, id).toContain(words);
    },
  );
}

/** Declared after all cases. */
export function everyRuleHasRun(hasEveryGroup: boolean) {
  test(hasEveryGroup ? "every built-in Linux rule has run" : "every everyday rule has run", () => {
    // uboot.test.ts runs the rule that needs U-Boot.
    const all = linuxRules.filter(({ stopsInUBoot }) => !stopsInUBoot).map(({ id }) => id);
    const wanted = hasEveryGroup ? all : EVERYDAY;
    expect(wanted.filter((id) => !inMatrix.has(id))).toEqual([]);
  });
}
