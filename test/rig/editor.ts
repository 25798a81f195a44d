import { mkdir, mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { Page } from "playwright-core";
import { launchBrowser } from "./browser";
import { chatIn, webview } from "./chat-page";
import { type ServerOptions, startCodeServer } from "./code-server";

export interface EditorOptions extends ServerOptions {
  /** The workspace's files, by relative path. Anything but a string is written as JSON. */
  files?: Record<string, unknown>;
  /** false opens a window with no folder. */
  folder?: boolean;
  viewport?: { width: number; height: number };
  deviceScaleFactor?: number;
}

/** What a person does in the workbench, outside the webviews. */
function workbenchIn(page: Page) {
  const quickInput = page.locator(".quick-input-widget");
  const box = quickInput.locator(".quick-input-box input");
  const row = (label: string | RegExp) =>
    quickInput.locator(".quick-input-list .monaco-list-row", { hasText: label }).first();
  const pick = (label: string | RegExp) => row(label).click();
  /** A webview that is loading swallows the key, and whatever takes the focus closes the palette. So it tries again. */
  async function fromPalette(text: string, label: string) {
    for (let tries = 1; ; tries++) {
      try {
        if (tries === 1 || !(await box.isVisible())) await page.keyboard.press("F1");
        await box.fill(text, { timeout: 3000 });
        return await row(label).click({ timeout: 10_000 });
      } catch (error) {
        if (tries === 12) throw error;
      }
    }
  }
  return {
    quickInput,
    dialog: page.locator(".monaco-dialog-box"),
    statusBar: page.locator('[id="boardsay.boardsay.board"]'),
    /** Clicks a row of the open quick pick. */
    pick,
    /** Answers the input box or quick pick that shows `prompt`, as its title, message or placeholder. */
    async answer(prompt: string | RegExp, text: string) {
      await quickInput
        .getByText(prompt)
        .or(quickInput.getByPlaceholder(prompt))
        .filter({ visible: true })
        .first()
        .waitFor();
      await box.fill(text);
      await box.press("Enter");
    },
    /** Folds a view of the side bar, to give the chat its room back. */
    fold: (view: string) => page.locator('.pane-header[aria-expanded="true"] .title', { hasText: view }).click(),
    async resizeSideBar(width: number) {
      const bar = (await page.locator(".part.sidebar").boundingBox())!;
      await page.mouse.move(bar.x + bar.width, bar.y + 20);
      await page.mouse.down();
      await page.mouse.move(bar.x + width, bar.y + 20, { steps: 3 });
      await page.mouse.up();
    },
    /** Opens a file of the workspace, with the cursor at a line and column. */
    async open(path: string, line: number, column: number) {
      await fromPalette(`${path}:${line}:${column}`, path.split("/").at(-1)!);
      await page.locator(".editor-instance .monaco-editor.focused").waitFor();
    },
    /** Accepts a completion. It asks again until the language server, which starts late, offers it. */
    async suggestion(label: string) {
      const row = page
        .locator(".suggest-widget .monaco-list-row:not(:has(.codicon-symbol-text))", { hasText: label })
        .first();
      for (let tries = 0; tries < 30 && !(await row.isVisible()); tries++) {
        await page.keyboard.press("Escape");
        await page.keyboard.press("Control+Space");
        await row.waitFor({ timeout: 2000 }).catch(() => undefined);
      }
      await row.click();
    },
    /** Runs a command from the palette, by its title. */
    command: (title: string) => fromPalette(`>${title}`, title),
  };
}

/**
 * A window of VS Code with the packaged extension, on a scratch workspace, with the chat open.
 * It is slow to open, so a test that needs no options of its own takes the one of shared-editor.ts.
 */
export async function openEditor(options: EditorOptions = {}) {
  const workspace = await mkdtemp(join(tmpdir(), "boardsay-workspace-"));
  async function write(path: string, content: unknown) {
    await mkdir(dirname(join(workspace, path)), { recursive: true });
    await writeFile(join(workspace, path), typeof content === "string" ? content : JSON.stringify(content, null, 2));
  }
  for (const [path, content] of Object.entries(options.files ?? {})) await write(path, content);

  const [server, browser] = await Promise.all([startCodeServer(options), launchBrowser()]);
  const { viewport = { width: 1280, height: 900 }, deviceScaleFactor } = options;
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await browser.newPage({ viewport, deviceScaleFactor, permissions });
  page.setDefaultTimeout(Number(process.env.EDITOR_TIMEOUT_MS ?? 60_000));
  const chat = chatIn(page);

  async function stop() {
    await browser.close();
    await server.stop();
    await rm(workspace, { recursive: true, force: true });
  }
  /** Loads the window afresh, with a new extension host, and opens the chat. `folder` may be an address. */
  async function load(folder: boolean | string = true) {
    const query = new URLSearchParams(folder ? { folder: folder === true ? workspace : folder } : { ew: "true" });
    await page.goto(`${server.url}/?${query}`);
    await chat.show();
  }
  await load(options.folder).catch(async (error) => {
    await stop();
    throw error;
  });
  return { ...workbenchIn(page), page, chat, scores: webview(page, "scores"), server, workspace, write, load, stop };
}

export type Editor = Awaited<ReturnType<typeof openEditor>>;
