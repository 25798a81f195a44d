import { mkdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { announceOnLoopback } from "../rig/announce";
import type { Editor } from "../rig/editor";
import { PROJECT, test } from "../rig/shared-editor";
import { freePort } from "../rig/sshd";
import { startStandInUart } from "../rig/stand-in-uart";

const settingsOf = async ({ workspace }: Editor) => JSON.parse(await readFile(join(workspace, PROJECT), "utf8"));

test.beforeAll(({ editor }) => editor.reset());

test("with no board, a read is tried on this computer", async ({ editor: { chat } }) => {
  const card = await chat.adding(() => chat.view.getByRole("button", { name: "how much disk is left" }).click());
  await chat.card("waiting");
  await chat.confirm();
  expect(await card.locator(".board").innerText()).toBe("local");
  expect(await card.locator(".ending").innerText()).toMatch(/^Exit 0/);
});

test("any other request shows its command and offers Add Board, which lists SSH hosts", async ({ editor, board }) => {
  const { chat, dialog, page, server } = editor;
  const { host, port, identityFile } = board.ssh;
  const config = `Host bench\nHostName ${host}\nPort ${port}\nUser root\nIdentityFile ${identityFile}\n`;
  await mkdir(join(server.home, ".ssh"), { recursive: true });
  await writeFile(join(server.home, ".ssh/config"), config);

  const card = await chat.ask("restart sensord");
  expect(await card.getByRole("group", { name: "Command" }).innerText()).toContain("sensord");
  await card.getByRole("button", { name: "Add Board" }).click();
  await editor.pick("bench");
  await dialog.getByText(/SHA256:[\w+/]{43}/).waitFor();
  await dialog.getByRole("button", { name: "Trust this key" }).click();
  await editor.answer("The board answered", "bench");

  await card.locator(".board", { hasText: "bench" }).waitFor();
  await chat.card("waiting");
  expect((await settingsOf(editor)).boards).toEqual({ bench: { link: "ssh", host: "bench" } });
  // The keyboard is back in the chat without a click.
  await page.keyboard.press("Escape");
  await chat.card("cancelled");
});

test("a serial board's password is asked for once, and is not in the settings", async ({ editor, board }) => {
  const { chat } = editor;
  // Another file may have left the shared board's console logged in.
  await board.sh("for p in $(ps | awk '/ -sh$/ {print $1}'); do kill -9 $p; done");
  await editor.command("Boardsay: Add Board");
  await editor.pick("Type a serial port");
  await editor.answer("The serial port", board.serial.path);
  await editor.answer("The baud rate", "115200");
  await editor.answer("The user to log in as", "root");
  await editor.answer("secret storage", board.password);
  await chat.adding(() => editor.answer("The board answered", "console"));
  await editor.statusBar.getByText("console: ").waitFor();
  await chat.card("waiting");
  expect(await (await chat.confirm()).innerText()).toMatch(/uname -a[^]*Linux \S+ \d/);

  expect(await (await chat.run("read /data/logs/no-newline.txt")).locator(".stdout").textContent()).toBe("no newline");
  const expected = { link: "serial", path: board.serial.path, baudRate: 115200, user: "root" };
  expect((await settingsOf(editor)).boards.console).toEqual(expected);
});

test("the status bar disconnects and switches boards", async ({ editor }) => {
  const { chat, statusBar } = editor;
  await statusBar.getByText("console: connected").click();
  await editor.pick("Disconnect console");
  await statusBar.getByText("console: not connected").click();
  await editor.pick("SSH bench");
  await statusBar.getByText("bench: ").waitFor();
  expect(await (await chat.ask("uptime")).locator(".board").innerText()).toBe("bench");
});

test("a board that does not answer is not added unless the user says so", async ({ editor }) => {
  const { dialog } = editor;
  const port = await freePort();
  await editor.command("Boardsay: Add Board");
  await editor.pick("Type an SSH address");
  await editor.answer("The board's address", `root@127.0.0.1:${port}`);
  await dialog.getByText("Can't connect to").first().waitFor();
  expect(Object.keys((await settingsOf(editor)).boards)).toEqual(["bench", "console"]);
  await dialog.getByRole("button", { name: "Add anyway" }).click();
  await editor.answer("What will you call", "later");
  await editor.statusBar.getByText("later: not connected").waitFor();
});

test("a board that announces itself is listed, and its address is offered", async ({ editor }) => {
  const responder = await announceOnLoopback([{ type: "ssh", host: "imx8-evk.local", port: 2222 }]);
  onTestFinished(responder.stop);
  await editor.command("Boardsay: Add Board");
  const row = editor.quickInput.locator(".monaco-list-row", { hasText: "imx8-evk.local" });
  await editor.quickInput.getByPlaceholder("How is the board connected?").fill("imx8");
  // Choosing it would ask this computer's resolver for the name.
  expect(await row.innerText()).toContain("127.0.0.1:2222");
  await editor.page.keyboard.press("Escape");
});

test("the baud rate is worked out by listening", async ({ editor }) => {
  const uart = await startStandInUart("U-Boot 2024.01 (Jan 10 2024 - 08:12:44 +0000)\r\n", 921600);
  onTestFinished(uart.stop);
  await editor.command("Boardsay: Add Board");
  await editor.pick("Type a serial port");
  await editor.answer("The serial port", uart.path);
  await editor.pick("Work it out by listening");
  await editor.quickInput.getByText("The board prints at 921600 baud.").waitFor();
  expect(uart.received()).toBe("");
  await editor.page.keyboard.press("Escape");
});
