// One window and one emulated board for all the test files of a worker. Each starts when a test first names it.
//
//   import { test } from "../rig/shared-editor";
//   test.beforeAll(({ editor, board }) => editor.reset({ "notes.txt": "hello" }, board));
//   test("…", async ({ editor }) => { const card = await editor.chat.run("uptime"); });
import { execFile } from "node:child_process";
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { test as plainTest } from "vitest";
import { type Editor, openEditor } from "./editor";
import { startBoard } from "./qemu-board";

export type QemuBoard = Awaited<ReturnType<typeof startBoard>>;

export const PROJECT = ".boardsay/project.json";

/** The folder itself stays, since the editor is watching it. */
async function empty(folder: string) {
  await mkdir(folder, { recursive: true });
  for (const name of await readdir(folder)) await rm(join(folder, name), { recursive: true, maxRetries: 5 });
}

async function knowHostKey({ server }: Editor, { ssh }: QemuBoard) {
  const scan = await promisify(execFile)("ssh-keyscan", ["-T", "60", "-t", "ed25519", "-p", `${ssh.port}`, ssh.host]);
  await mkdir(join(server.home, ".ssh"), { recursive: true });
  await writeFile(join(server.home, ".ssh/known_hosts"), scan.stdout);
}

/**
 * Leaves the window as good as new, with only these files in the workspace and nothing in the user's folder.
 * With a board, the project also has it as `evk` (SSH, the default, its key known) and as `evk-uart` (serial).
 * Request history and stored passwords stay, and so does whatever a test did to the board.
 */
async function reset(editor: Editor, files: Record<string, unknown> = {}, board?: QemuBoard) {
  const { chat, page, server, statusBar, workspace } = editor;
  while (await editor.dialog.or(editor.quickInput).filter({ visible: true }).count())
    await page.keyboard.press("Escape");
  while (await page.locator(".tabs-container .tab.dirty").count())
    await editor.command("View: Revert and Close Editor");
  if (await page.locator(".tabs-container .tab").count()) await editor.command("View: Close All Editors");
  if (await page.locator(".notification-toast").count()) await editor.command("Notifications: Clear All Notifications");
  await chat.show();
  await chat.clear();

  // A key in the chat makes the extension look at its files at once, without waiting for a watcher.
  const look = () => chat.box.fill(" ").then(() => chat.box.fill(""));
  await Promise.all([workspace, server.userFolder, join(server.home, ".ssh")].map(empty));
  await look();
  await statusBar.getByText("local: this computer").waitFor();

  if (board) {
    await knowHostKey(editor, board);
    const boards = { evk: board.ssh, "evk-uart": board.serial };
    files = { ...files, [PROJECT]: { version: 1, defaultBoard: "evk", boards, ...(files[PROJECT] as object) } };
  }
  for (const [path, content] of Object.entries(files)) await editor.write(path, content);
  await look();
}

export const test = plainTest
  // eslint-disable-next-line no-empty-pattern -- Vitest reads what a fixture needs from this pattern.
  .extend("board", { scope: "worker" }, async ({}, { onCleanup }) => {
    const board = await startBoard();
    onCleanup(board.stop);
    return board;
  })
  // eslint-disable-next-line no-empty-pattern
  .extend("editor", { scope: "worker" }, async ({}, { onCleanup }) => {
    const adapter = resolve(".rig/debugger/adapter/node_modules/cdt-gdb-adapter/dist/debugTargetAdapter.js");
    const editor = await openEditor({
      env: { BOARD_PASSWORD: "board", DEBUG_ADAPTER: adapter },
      extensions: ["test/rig/build-server", "test/rig/debug-adapter"],
    });
    onCleanup(editor.stop);
    return { ...editor, reset: (files?: Record<string, unknown>, board?: QemuBoard) => reset(editor, files, board) };
  });
