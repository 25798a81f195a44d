import { expect } from "vitest";
import { PROJECT, test } from "../rig/shared-editor";

test("on a serial board, a request pauses a stream, and a half-typed line outlasts both", async ({ editor, board }) => {
  const { chat, page } = editor;
  const terminal = page.locator(".terminal-wrapper.active .xterm-rows");
  await editor.reset({ [PROJECT]: { defaultBoard: "evk-uart" } }, board);
  await board.sh("echo first >/tmp/paused.log");
  await chat.run("uptime");
  await editor.command("Boardsay: Open Console");
  await terminal.getByText("is open").waitFor();
  await page.keyboard.press("Enter");
  await expect.poll(() => terminal.innerText(), { timeout: 60_000 }).toMatch(/is open.*(\s+root@board:~#)+\s*$/);
  await page.keyboard.type("echo 'two");
  await page.keyboard.press("Enter");
  await terminal.getByText(">").waitFor();

  await chat.box.fill("follow /tmp/paused.log");
  const stream = await chat.adding(() => chat.box.press("Enter"));
  await stream.getByRole("button", { name: "Discard that line" }).waitFor();
  await terminal.click({ force: true });
  await page.keyboard.type("lines'\n");
  await chat.card("waiting");
  await terminal.click({ force: true });
  await page.keyboard.type("echo half");
  await terminal.getByText("echo half").waitFor();
  await chat.start();
  await stream.locator(".stdout").getByText("first").waitFor();

  await chat.box.fill("read /proc/uptime");
  const waiting = await chat.adding(() => chat.box.press("Enter"));
  await waiting.getByText(/Waiting for "tail .*paused\.log/).waitFor();
  await waiting.getByRole("button", { name: "Pause the stream" }).click();
  await chat.card("waiting");
  await board.sh("echo meanwhile >>/tmp/paused.log");
  const resumed = await chat.adding(chat.start);
  await resumed.locator(".stdout").getByText("meanwhile").waitFor();
  expect(await waiting.locator(".ending").innerText()).toMatch(/^Exit 0/);
  await resumed.getByRole("button", { name: "Stop" }).click();
  await chat.card("done");

  await terminal.click({ force: true });
  await page.keyboard.type(" a line >/tmp/typed\n");
  await expect.poll(() => board.sh("cat /tmp/typed; :"), { timeout: 60_000 }).toBe("half a line\n");
  await editor.command("Terminal: Kill All Terminals");
});
