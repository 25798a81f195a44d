// The fixture holds the grants that version 0.1.0 wrote for a watch on every built-in rule that can have one.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { grantText } from "../../agent-core/watches/grant-text";
import { WatchStore } from "../../agent-core/watches/state";
import { watchesOf } from "../../agent-core/watches/watch";
import released from "../fixtures/first-release-grants.json";
import { scratchProject } from "../rig/scratch-project";

const { boards, watches, rules, amendments, grants, grantsWithAmendments } = released;

function updated(granted: object) {
  const files = Object.entries(granted).map(([name, grant]) => [`~/watches/${name}`, grant]);
  const project = scratchProject(Object.fromEntries(files));
  /** The watches that would ask again, with these rules and settings. */
  function asking(ownRules: object[], settings = {}) {
    project.write("~/own.rules.json", { rules: ownRules });
    project.write("~/project.json", { boards, watches, ...settings });
    const all = watchesOf(project.session().project);
    expect(all).toHaveLength(watches.length);
    return all.filter((watch) => !new WatchStore(project.userFolder, watch).granted).map(({ settings }) => settings.id);
  }
  return { asking, project };
}

test("every watch that the first release granted keeps running", () => {
  expect(updated(grants).asking(rules)).toEqual([]);
});

test("so does one on a rule that was amended, and has not changed since", () => {
  expect(updated({ ...grants, ...grantsWithAmendments }).asking([...rules, ...amendments])).toEqual([]);
});

test("an amendment since then asks again, unless it leaves the command alone", () => {
  expect(
    updated(grants)
      .asking([...rules, ...amendments])
      .sort(),
  ).toEqual([
    "file.tail on evk",
    "system.cmdline on evk",
    "system.cmdline on pi",
    "system.os on evk",
    "system.os on pi",
  ]);
});

const probes = { pid: { command: "pidof app" } };
const changes = [
  { command: "ls -l {{path}}" },
  { probes },
  { verify: { command: "true" } },
  { requires: [{ works: ["true"] }] },
  { variants: [{ when: { works: ["true"] }, command: "date" }] },
  { args: { path: { type: "path", glob: true, default: "/etc" } } },
];

test.each(changes)("a change to one's own rule asks again, before and after the update: %j", (change) => {
  const changed = [rules[0], { ...rules[1], ...change }];
  expect(updated(grants).asking(changed)).toEqual(["own.list"]);
  const { asking } = updated(grants);
  asking(rules);
  expect(asking(changed)).toEqual(["own.list"]);
});

test("a probe, a look or a variant that is added to a built-in rule asks again", () => {
  const variants = [{ when: { works: ["true"] }, command: "uname" }];
  for (const change of [{ probes }, { verify: { command: "true" } }, { variants }]) {
    const asking = updated(grants).asking([...rules, { id: "system.kernel", extend: true, ...change }]);
    expect(asking).toEqual(["system.kernel on evk", "system.kernel on pi"]);
  }
});

test("another address asks again", () => {
  const moved = { boards: { ...boards, evk: { ...boards.evk, host: "other.invalid" } } };
  expect(updated(grants).asking(rules, moved)).toEqual(
    watches.filter(({ board }) => board === "evk").map(({ id }) => id),
  );
});

test("a grant that was recognised is written again in today's terms", () => {
  const { asking, project } = updated(grants);
  asking(rules);
  const [watch] = watchesOf(project.session().project);
  const stored = readFileSync(join(project.userFolder, "watches", `${watch.key}.grant.json`), "utf8");
  expect(JSON.parse(stored).terms).toBe(watch.terms);
});

test("a grant's question shows the diagnosis that the watch would run", () => {
  const watch = { id: "disk", board: "evk", rule: "disk.usage", schedule: "* * * * *", findings: "diagnose.disk" };
  const session = scratchProject({ "~/project.json": { boards, watches: [watch] } }).session();
  const shown = grantText(session, watchesOf(session.project)[0], ({ steps }) => steps.map(({ rule }) => rule).join());
  expect(shown.slice(1)).toEqual(["disk.usage", "Its diagnosis:\ndiagnose.disk"]);
});
