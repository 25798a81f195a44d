import { createHash, randomBytes } from "node:crypto";
import { readdir, readFile, rm, symlink, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { PROJECT, test } from "../rig/shared-editor";

const RULES = ".boardsay/team.rules.json";
const rules = [
  { id: "team.greet", keywords: ["greet the team"], command: "echo hello from the team", risk: "read" },
  { id: "team.mark", keywords: ["leave our mark"], command: "touch /tmp/remote-mark", risk: "change" },
];
const tasks = {
  build: { command: "echo built in $PWD under $TERM_PROGRAM" },
  hang: { command: "echo $$; exec sleep 600" },
};

test.beforeAll(async ({ editor, board }) => {
  await editor.reset({ [RULES]: { rules }, [PROJECT]: { tasks } }, board);
  await editor.load(`build-server://bench${editor.workspace}`);
});

test.afterAll(async ({ editor }) => {
  await rm(join(editor.server.home, "offline"), { force: true });
  await editor.load();
});

test("a team's rule runs on the project's board, and the journal keeps it under the workspace's address", async ({
  editor,
}) => {
  const card = await editor.chat.run("greet the team");
  expect(await card.locator(".board").innerText()).toBe("evk");
  expect(await card.locator(".stdout").textContent()).toContain("hello from the team");
  const journal = join(editor.server.userFolder, "journal");
  const kept = async () =>
    (await Promise.all((await readdir(journal)).map((name) => readFile(join(journal, name))))).join();
  await expect.poll(kept).toContain(`"/build-server:/bench${editor.workspace}"`);
});

test("an upload arrives, also by a link to it, and a download comes back", async ({ editor, board }) => {
  const { chat, workspace } = editor;
  const content = `#!/bin/sh\n#${randomBytes(20_000).toString("hex")}\n`;
  await editor.write("out/app-1.2.sh", content);
  await symlink("app-1.2.sh", join(workspace, "out/app.sh"));
  await chat.run("upload out/app.sh to /tmp/remote-app.sh");
  const sum = createHash("md5").update(content).digest("hex");
  expect(await board.sh("test -x /tmp/remote-app.sh && md5sum /tmp/remote-app.sh")).toContain(sum);
  await chat.run("download /tmp/remote-app.sh");
  expect(await readFile(join(workspace, "downloads/remote-app.sh"), "utf8")).toBe(content);
});

test("a task runs in a terminal where the workspace is, and Stop ends it", async ({ editor }) => {
  const { chat, workspace } = editor;
  const built = await chat.run("build");
  expect(await built.locator(".stdout").textContent()).toContain(`built in ${workspace} under vscode`);
  expect(await built.locator(".board").innerText()).toBe("workspace");
  const card = await chat.ask("make hang");
  await chat.start();
  const pid = Number(await card.locator(".stdout", { hasText: /\d/ }).textContent());
  await card.getByRole("button", { name: "Stop" }).click();
  await chat.card("cancelled", "done", "failed");
  const state = () =>
    readFile(`/proc/${pid}/stat`, "utf8").then(
      (stat) => stat.split(" ")[2],
      () => "Z",
    );
  await expect.poll(state, { timeout: 60_000 }).toBe("Z");
});

test("a fault in a rule file shows without a request, and opens that file", async ({ editor }) => {
  await editor.write(".boardsay/broken.rules.json", '{ "rules": [ oops ] }');
  await editor.chat.view.getByText("broken.rules.json:1").waitFor();
  await editor.chat.view.locator(".banners").getByRole("button").click();
  await editor.page.locator(".editor-instance .squiggly-error").first().waitFor();
  expect(await editor.page.locator(".editor-instance .monaco-editor").first().getAttribute("data-uri")).toMatch(
    /^build-server:/,
  );
  await rm(join(editor.workspace, ".boardsay/broken.rules.json"));
});

test("a deny holds, and goes on holding while the settings cannot be read", async ({ editor, board }) => {
  const { chat, server, workspace } = editor;
  const settings = JSON.parse(await readFile(join(workspace, PROJECT), "utf8"));
  await editor.write(PROJECT, { ...settings, policy: { change: "deny" } });
  expect(await (await chat.ask("leave our mark")).innerText()).toContain("The policy gate refused");
  await writeFile(join(server.home, "offline"), "");
  expect(await (await chat.ask("leave our mark")).innerText()).toMatch(/settings cannot be read: .*offline/);
  expect(await board.sh("ls /tmp")).not.toContain("remote-mark");
});
