import type { Page } from "playwright-core";

/** The document inside one of Boardsay's webviews. VS Code marks the frame of a side bar view by its purpose. */
export function webview(page: Page, name: "chat" | "scores") {
  const purpose = name === "chat" ? '[src*="purpose=webviewView"]' : ':not([src*="purpose=webviewView"])';
  return page
    .frameLocator(`iframe.webview[src*="extensionId=boardsay.boardsay"]${purpose}`)
    .frameLocator("#active-frame");
}

/** What a person does in the chat view. */
export function chatIn(page: Page) {
  const view = webview(page, "chat");
  const box = view.getByRole("textbox", { name: /^(Request|请求)$/ });
  const lastCard = view.locator("article").last();

  /** The last card, once it is in one of these phases: waiting, running, done, cancelled or failed. */
  async function card(...phases: string[]) {
    const id = await lastCard.getAttribute("data-entry");
    const found = view.locator(`article[data-entry="${id}"]`);
    await found.and(view.locator(phases.map((phase) => `[data-phase="${phase}"]`).join())).waitFor();
    return found;
  }

  /** Does something that adds a card, and gives that card as soon as it is there. */
  async function adding(action: () => Promise<unknown>) {
    const before = await view.locator("article").evaluateAll((cards) => cards.at(-1)?.dataset.entry ?? "0");
    await action();
    await lastCard.and(view.locator(`:not([data-entry="${before}"])`)).waitFor();
    return view.locator(`article[data-entry="${await lastCard.getAttribute("data-entry")}"]`);
  }

  /** Sends a request, and gives its card at once, for a test that expects a dialog. */
  const send = (request: string) =>
    adding(async () => {
      await box.fill(request);
      await box.press("Enter");
    });

  /** Sends a request, and gives its card once it is understood and checked. */
  async function ask(request: string) {
    await send(request);
    return card("waiting", "running", "done", "failed");
  }

  /** Presses Enter on the last card, once it has been shown for long enough. */
  async function start() {
    await lastCard.locator("button[aria-keyshortcuts=Enter]:enabled").waitFor();
    await box.press("Enter");
  }

  /** Confirms the last card, and gives it once it has run. */
  async function confirm() {
    await start();
    return card("done", "failed");
  }

  return {
    view,
    box,
    card,
    adding,
    send,
    ask,
    start,
    confirm,
    async run(request: string) {
      await ask(request);
      return confirm();
    },
    async clear() {
      if ((await lastCard.count()) === 0) return;
      await page.getByRole("button", { name: "Clear Chat" }).click();
      await lastCard.waitFor({ state: "detached" });
    },
    async show() {
      const tab = page.locator(".activitybar").getByRole("tab", { name: "Boardsay" });
      if ((await tab.getAttribute("aria-selected")) !== "true") await tab.click();
      await view.locator("main[data-ready]").waitFor();
    },
  };
}
