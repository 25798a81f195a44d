import { expect } from "vitest";
import { faultsOfAccess } from "../rig/accessibility";
import { deployProject, deploySettings } from "../rig/deploy-project";
import { PROJECT, test } from "../rig/shared-editor";

const terminal = ({ page }) => page.locator(".terminal-wrapper.active .xterm-rows");

test.for([
  ["evk", "2.0"],
  ["evk-uart", "3.0"],
])(
  "on %s, a routine builds, uploads, restarts and sees version %s in the log",
  async ([name, version], { editor, board }) => {
    const { chat, page } = editor;
    await editor.reset({ ...deployProject(version), [PROJECT]: { ...deploySettings, defaultBoard: name } }, board);
    await editor.command("Boardsay: Open Console");
    await terminal(editor)
      .getByText(/is open|root@board/)
      .first()
      .waitFor();
    const card = await chat.ask("deploy");
    expect(await card.locator(".step").count()).toBe(4);
    await chat.confirm();
    expect(await card.locator(".stdout").last().textContent()).toBe(`sensord version ${version}\n`);

    await chat.box.fill("!echo $((6*7))things");
    await chat.box.press("Enter");
    await terminal(editor).getByText("echo $((6*7))things").waitFor();
    expect(await terminal(editor).innerText()).not.toMatch(/42things|#~/);
    await page.keyboard.press("Enter");
    await terminal(editor).getByText("42things").waitFor();
    if (name === "evk-uart") {
      await board.sh("echo '<0>Internal error: Oops: 17 [#1] SMP ARM' >/dev/kmsg");
      await page.locator(".notification-toast").getByText("evk-uart crashed").waitFor();
    }
    expect(await (await chat.run("uptime")).locator(".ending").innerText()).toMatch(/^Exit 0/);
    await editor.command("Terminal: Kill All Terminals");
  },
);

test("a compiler's error reaches the Problems view", async ({ editor, board }) => {
  const tasks = { build: { command: "gcc -fsyntax-only main.c" } };
  await editor.reset({ "main.c": "int main(void) { return nope; }\n", [PROJECT]: { tasks } }, board);
  expect(await (await editor.chat.run("build")).locator(".ending").innerText()).toMatch(/^Exit 1/);
  await editor.command("View: Focus Problems");
  await editor.page
    .locator(".markers-panel")
    .getByText(/nope.* undeclared/)
    .first()
    .waitFor();
  await editor.command("Terminal: Kill All Terminals");
});

test("saving a board's file shows the diff and asks, and notices a change made meanwhile", async ({
  editor,
  board,
}) => {
  const { chat, page, dialog } = editor;
  await editor.reset({ [PROJECT]: { defaultBoard: "evk-uart" } }, board);
  await board.sh("echo rate=1 >/data/app.conf");
  await chat.run("edit /data/app.conf");
  async function typeAndSave(text) {
    await page.locator(".editor-instance .view-line", { hasText: "rate=1" }).first().click();
    await page.keyboard.press("End");
    await page.keyboard.type(text);
    await page.keyboard.press("Control+s");
    await page.locator(".monaco-diff-editor").waitFor();
    await dialog.getByRole("button", { name: "Save on evk-uart" }).click();
  }
  await typeAndSave("0");
  await page.locator(".statusbar").getByText("Saved /data/app.conf").waitFor();
  expect(await board.sh("cat /data/app.conf /data/.app.conf.boardsay.bak; echo rate=7 >/data/app.conf")).toBe(
    "rate=10\nrate=1\n",
  );
  await typeAndSave("0");
  await dialog.getByText("app.conf has changed on evk-uart").waitFor();
  await dialog.getByRole("button", { name: "Compare" }).click();
  for (const text of ["rate=7", "rate=100"])
    await page.locator(".monaco-diff-editor .view-line", { hasText: text }).first().waitFor();
  await page.locator(".notification-toast", { hasText: "take over what you need, and save again" }).waitFor();
  expect(await board.sh("cat /data/app.conf")).toBe("rate=7\n");
});

test("results are tables, comparisons and charts, and the chat comes back after a reload", async ({
  editor,
  board,
}) => {
  const { chat } = editor;
  await editor.reset({}, board);
  const processes = await chat.run("list processes");
  await processes.getByRole("button", { name: "PID" }).click();
  expect(await processes.locator("tbody tr").last().innerText()).toMatch(/^1\s+init/);
  await processes.getByRole("button", { name: "Show the raw text" }).click();
  await processes.locator(".stdout").getByText("PID").waitFor();
  const all = await chat.run("kernel version on all boards");
  expect(await all.locator(".comparison thead th").allInnerTexts()).toEqual(["evk", "evk-uart"]);

  const plot = await chat.ask("plot memory");
  await chat.start();
  await plot.locator("figcaption", { hasText: /\d ?%/ }).waitFor();
  expect(await faultsOfAccess(chat.view)).toEqual([]);
  await plot.getByRole("button", { name: "Stop" }).click();
  await chat.card("done");
  await editor.load();
  await chat.view.locator("article").nth(2).waitFor();
  expect(await chat.view.locator("article h2").allInnerTexts()).toEqual([
    "list processes",
    "kernel version on all boards",
    "plot memory",
  ]);
  for (const [at, kept] of ["tbody tr", ".comparison", "figcaption"].entries())
    await chat.view.locator("article").nth(at).locator(kept).first().waitFor();
});

test("the Boards view connects, and shows a board's facts", async ({ editor, board }) => {
  const { page } = editor;
  await editor.reset({}, board);
  const header = page.getByRole("button", { name: "Boards Section" });
  await header.click();
  const row = page.getByRole("treeitem", { name: /^evk / });
  await row.hover();
  await row.getByRole("button", { name: "Connect" }).click();
  await editor.statusBar.getByText("evk: connected").waitFor();
  await row.locator(".monaco-tl-twistie").click();
  await page.getByRole("treeitem", { name: /10\.0\.2\.15/ }).waitFor();
  await header.click();
});
