import { expect } from "vitest";
import { compile, installGdbserver, SOURCE } from "../rig/programs";
import { test } from "../rig/shared-editor";

const launch = { type: "boardsay", request: "launch", name: "On the board", program: "${workspaceFolder}/build/app" };

test.beforeAll(async ({ editor, board }) => {
  await editor.reset({ "src/app.c": SOURCE, ".vscode/launch.json": { configurations: [launch] } }, board);
  compile(editor.workspace, "build/app");
  installGdbserver(board);
});

test("one click after a crash shows the backtrace, whose lines open the source", async ({ editor }) => {
  const { chat, page } = editor;
  const crashed = await chat.run("run build/app --crash");
  expect(await crashed.locator(".summary").innerText()).toBe("app was killed by SIGSEGV.");
  await chat.adding(() => crashed.getByRole("button", { name: /Show where a program crashed/ }).click());
  await (await chat.card("done")).getByRole("button", { name: "src/app.c:7" }).click();
  await page.locator(".statusbar").getByText("Ln 7, Col 1").waitFor();
});

test("F5 stops at a breakpoint under gdb, and stopping leaves nothing on the board", async ({ editor, board }) => {
  const { chat, page } = editor;
  await editor.open("src/app.c", 14, 1);
  await editor.command("Debug: Toggle Breakpoint");
  await chat.adding(() => editor.command("Debug: Start Debugging"));
  await chat.card("waiting");
  await chat.start();
  await page.locator(".debug-toolbar").waitFor();
  await page.locator(".debug-variables .monaco-list-row", { hasText: /answer.*42/ }).waitFor();
  await editor.command("Debug: Disconnect");
  await page.locator(".debug-toolbar").waitFor({ state: "hidden" });
  await chat.show();
  await chat.card("done");
  await expect.poll(() => board.sh("pidof app gdbserver || :"), { timeout: 60_000 }).toBe("");
  await editor.command("Remove All Breakpoints");
});
