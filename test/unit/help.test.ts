import { expect, test } from "vitest";
import { ask, prepare } from "../rig/ask";
import { scratchProject } from "../rig/scratch-project";

const idsIn = (topics) => topics.flatMap(({ rules }) => rules.map(({ id }) => id));

test.each(["help gpio", "Help with GPIO?", "help: gpio", "帮助 gpio", "帮助ｇｐｉｏ"])(
  "%s lists only the rules with that word",
  (request) => {
    const session = scratchProject().session();
    expect(session.plan(request)).toMatchObject({ steps: [], reason: { kind: "help" } });
    expect(idsIn(session.help(request))).toContain("gpio.write");
    expect(idsIn(session.help(request))).not.toContain("memory.usage");
  },
);

test("help with a change runs nothing, and asking for a hand is an ordinary request", () => {
  const session = scratchProject().session();
  expect(session.plan("help reboot").steps).toEqual([]);
  expect(session.plan("help me reboot").reason?.kind).not.toBe("help");
});

test("what a board cannot do is marked, and comes last in its topic", async () => {
  const session = scratchProject().session();
  await ask(session, "kernel version");
  await prepare(session, "help");
  const topics = session.help();
  const possible = Object.fromEntries(topics.flatMap(({ rules }) => rules.map((rule) => [rule.id, rule.possible])));
  expect(possible).toMatchObject({ "memory.usage": true, "system.reboot": false });
  for (const { rules } of topics) expect(rules).toEqual(rules.toSorted((a, b) => b.possible - a.possible));
});

test("the terminal gives the topics first, and a whole one on request", async () => {
  const { cli } = scratchProject();
  const [all, one] = await Promise.all([cli(["plan", "help"]), cli(["plan", "help service"])]);
  expect(all.stdout).toMatch(/Services service, \d+[^]*"help net"/);
  expect(one.stdout).toMatch(/service\.restart[^]*service\.stop|service\.stop[^]*service\.restart/);
});
