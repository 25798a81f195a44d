import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ask } from "../rig/ask";
import { scratchProject } from "../rig/scratch-project";

const Makefile = "all:\n\t@echo built\nclean:\n\t@echo cleaned\ninstall:\n\t@echo no\n";
const withTasks = (tasks, more = {}) => scratchProject({ Makefile, ".boardsay/project.json": { tasks, ...more } });

test.each([
  ["build", "built\n"],
  ["编译", "built\n"],
  ["make", "built\n"],
  ["make clean", "cleaned\n"],
])("%s runs in the workspace, with no board", async (request, stdout) => {
  expect(await ask(withTasks({ build: {}, clean: {} }).session(), request)).toMatchObject({ exitCode: 0, stdout });
});

test("a target that is not listed is refused, and so is every task of an untrusted project", () => {
  const project = withTasks({ clean: {} });
  expect(project.session().plan("make install").steps[0].refusal).toMatchObject({ remedy: { task: "install" } });
  expect(project.session({ trusted: false }).plan("make clean").steps[0].refusal?.message).toContain("trust");
});

test("flashing is destructive unless the task says otherwise, and a deny holds", () => {
  const session = withTasks({ flash: {}, size: { risk: "read" }, erase: {} }).session();
  expect(["make flash", "make size"].map((request) => session.plan(request).steps[0].risk)).toEqual([
    "destructive",
    "read",
  ]);
  expect(
    withTasks({ erase: {} }, { policy: { destructive: "deny" } })
      .session()
      .plan("make erase").status,
  ).toBe("refused");
});

test("a time-out ends all that the task started", async () => {
  const session = withTasks({
    build: { command: "(trap '' TERM; sleep 600) & echo $!; wait", timeoutSeconds: 4 },
  }).session();
  const { kind, stdout } = await ask(session, "build");
  expect([kind, stdout]).toEqual(["timeout", expect.stringMatching(/^\d+\n$/)]);
  const state = () =>
    Promise.resolve()
      .then(() => readFileSync(`/proc/${Number(stdout)}/stat`, "utf8").split(" ")[2])
      .catch(() => "Z");
  await expect.poll(state).toBe("Z");
});
