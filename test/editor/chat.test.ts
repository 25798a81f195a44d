import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "vitest";
import { faultsOfAccess } from "../rig/accessibility";
import { PROJECT, test } from "../rig/shared-editor";
import { freePort } from "../rig/sshd";

const MARKUP = '<img src=x onerror="document.title=1">';
const PIXEL = "R0lGODlhAQABAIAAAAAAAP///ywAAAAAAQABAAACAUwAOw==";
const rules = [
  { id: "greet", keywords: ["greet"], args: { name: { type: "name" } }, command: "echo hello {{name}}", risk: "read" },
  { id: "rainbow", keywords: ["rainbow"], command: `printf '\\033[31mred\\033[0m ${MARKUP}\\n'`, risk: "read" },
  { id: "torrent", keywords: ["torrent"], command: "seq 20000", risk: "read" },
  {
    ...{ id: "snap", keywords: ["snap"], makes: "path", command: `echo ${PIXEL} | base64 -d >{{path}}` },
    args: { path: { type: "path", default: "/tmp/frame.gif" } },
  },
  {
    ...{ id: "unlock", keywords: ["unlock"], command: "printf %s {{password}} | wc -c", risk: "read" },
    args: { password: { type: "secret", markers: ["password"] } },
  },
  { id: "tie.left", title: "Left", keywords: ["wibble"], command: "echo left", risk: "read" },
  { id: "tie.right", title: "Right", keywords: ["wibble"], command: "echo right", risk: "read" },
];

test.beforeAll(({ editor, board }) =>
  editor.reset(
    {
      [PROJECT]: { paths: { read: ["/data"], write: ["/tmp"] } },
      ".boardsay/test.rules.json": { version: 1, rules },
    },
    board,
  ),
);

test("typing shows the rule that would be chosen, and connects to nothing", async ({ editor: { chat, statusBar } }) => {
  await chat.box.fill("restart sensord");
  await chat.view.locator("#hint.match", { hasText: /Restart.*sensord/ }).waitFor();
  await chat.box.fill("read /etc/shadow");
  await chat.view.locator("#hint.refused").waitFor();
  expect(await statusBar.innerText()).toContain("evk: not connected");
});

test("an edited argument is checked again, and what is then shown is what runs", async ({ editor: { chat } }) => {
  const card = await chat.ask("greet");
  const field = card.getByRole("textbox", { name: "name" });
  await field.and(card.locator(":focus")).waitFor();
  await field.fill("a;b");
  await card.locator(".refusal[data-gate=argument]").waitFor();
  await field.fill("two words");
  await card.locator(".step:not(.stale) .command", { hasText: "echo hello 'two words'" }).waitFor();
  await card.locator("button[aria-keyshortcuts=Enter]:enabled").waitFor();
  await field.press("Enter");
  await chat.card("done");
  expect(await card.locator(".stdout").textContent()).toBe("hello two words\n");
});

test("a held Enter, or one that commits Chinese input, neither sends nor confirms", async ({ editor }) => {
  const { chat, page } = editor;
  const devtools = await page.context().newCDPSession(page);
  const card = await chat.adding(async () => {
    await chat.box.fill("rainbow");
    await page.keyboard.down("Enter");
  });
  await chat.card("waiting");
  await page.keyboard.down("Enter");
  await page.keyboard.up("Enter");

  await devtools.send("Input.imeSetComposition", { text: "neicun", selectionStart: 6, selectionEnd: 6 });
  await devtools.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await devtools.send("Input.insertText", { text: "内存" });
  expect(await chat.box.inputValue()).toBe("内存");

  // Had either Enter counted, the card would have run or been followed by another.
  await chat.box.press("Escape");
  await chat.card("cancelled");
  expect(await card.innerText()).toContain("Not run.");
  expect(await card.locator(".stream").count()).toBe(0);
});

test.for([80, 250])("a doubled Enter, %i ms apart, sends a request and does not confirm it", async (ms, { editor }) => {
  const { chat } = editor;
  await chat.run("uptime");
  await chat.box.fill("restart sensord");
  // The page presses the keys itself: it is their spacing that is tested, and a busy machine would stretch it from here.
  const card = await chat.adding(() =>
    chat.box.evaluate(async (box, ms) => {
      const press = () => box.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
      press();
      await new Promise((resolve) => setTimeout(resolve, ms));
      press();
    }, ms),
  );
  await card.locator("button[aria-keyshortcuts=Enter]:enabled").waitFor();
  await chat.box.press("Escape");
  await chat.card("cancelled");
});

test("while typing, the best rules are listed with their commands, and the arrow keys pick one", async ({ editor }) => {
  const { chat } = editor;
  await chat.box.fill("wibble");
  const rules = chat.view.locator("#completions .rule");
  await rules.filter({ hasText: "echo right" }).waitFor();
  expect(await faultsOfAccess(chat.view)).toEqual([]);
  await chat.adding(async () => {
    for (const key of ["ArrowDown", "ArrowDown", "Enter"]) await chat.box.press(key);
  });
  expect(await (await chat.confirm()).locator(".stdout").textContent()).toBe("right\n");
});

test("output keeps its colours and stays text, and can be copied, opened and run again", async ({ editor }) => {
  const { chat, page } = editor;
  const card = await chat.run("rainbow");
  expect(await card.locator(".stdout").textContent()).toBe(`red ${MARKUP}\n`);
  const colourOf = (text: string) =>
    card.locator(".stdout span", { hasText: text }).evaluate((span) => getComputedStyle(span).color);
  expect(await colourOf("red")).not.toBe(await colourOf("img"));

  await card.getByRole("button", { name: "Copy output" }).click();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(`red ${MARKUP}\n`);
  await card.getByRole("button", { name: "Open in an editor" }).click();
  await page.locator(".editor-instance .view-line", { hasText: "onerror" }).waitFor();

  await chat.adding(() => card.getByRole("button", { name: "Run again" }).click());
  await chat.card("waiting");
  expect(await (await chat.confirm()).locator(".stdout").textContent()).toBe(`red ${MARKUP}\n`);
});

test("a picture that a rule made is downloaded and opened in one click", async ({ editor }) => {
  const card = await editor.chat.run("snap");
  await card.getByRole("button", { name: "Download frame.gif" }).click();
  await editor.page.getByRole("tab", { name: "frame.gif" }).waitFor();
  expect(await readFile(join(editor.workspace, "downloads/frame.gif"), "base64")).toBe(PIXEL);
  await editor.command("View: Close All Editors");
});

test("a password reaches the board, and neither the card nor the earlier requests", async ({ editor: { chat } }) => {
  const card = await chat.run('unlock with password "hunter2-x"');
  expect(await card.locator(".stdout").textContent()).toBe("9\n");
  await chat.box.press("ArrowUp");
  expect([await card.innerHTML(), await chat.box.inputValue()].join()).not.toContain("hunter2");
  await chat.box.fill("");
});

test("long output shows its two ends, and marks the gap", async ({ editor: { chat } }) => {
  const card = await chat.run("torrent");
  expect(await card.locator(".stdout").textContent()).toMatch(/^1\n2\n[^]*KB not shown here[^]*\n20000\n$/);
});

test("Up recalls earlier requests, and Down brings back what was being typed", async ({ editor: { chat } }) => {
  for (const request of ["help", "别重启"]) await chat.ask(request);
  await chat.box.fill("half typed");
  const after = (key: string) => chat.box.press(key).then(() => chat.box.inputValue());
  expect([await after("ArrowUp"), await after("ArrowUp")]).toEqual(["别重启", "help"]);
  expect([await after("ArrowDown"), await after("ArrowDown")]).toEqual(["别重启", "half typed"]);
});

test("a near tie is asked about, and can be answered from the keyboard", async ({ editor: { chat, page } }) => {
  const card = await chat.ask("wibble");
  await card.locator("button.choice:focus", { hasText: "Left" }).waitFor();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await card.locator("button[aria-keyshortcuts=Enter]:enabled").waitFor();
  expect(await (await chat.confirm()).locator(".stdout").textContent()).toBe("right\n");
});

test("no match leads to help, whose examples can be asked", async ({ editor: { chat } }) => {
  const card = await chat.ask("bake me a lemon cake");
  const help = await chat.adding(() => card.getByRole("button", { name: "What can I ask?" }).click());
  await help.locator("summary").first().click();
  const asked = await chat.adding(() => help.getByRole("button", { name: "rainbow" }).click());
  await chat.card("waiting");
  expect(await asked.locator(".about").innerText()).toContain("rainbow");
  expect(await (await chat.ask("你能做什么")).locator(".help").textContent()).toContain("内存");
});

test("a request past the limit is refused, and says so", async ({ editor: { chat } }) => {
  expect(await (await chat.ask("memory ".repeat(400))).locator(".note.error").innerText()).toContain("2000");
});

test("a destructive step runs only by the button that names the board", async ({ editor: { chat } }) => {
  await chat.run("copy /data/logs/app.log to /tmp/doomed.log");
  const card = await chat.ask("delete /tmp/doomed.log");
  await chat.box.press("Enter");
  await card.getByText("Enter does not run").waitFor();
  expect(await faultsOfAccess(chat.view)).toEqual([]);
  await card.getByRole("button", { name: "Run on evk" }).click();
  await chat.card("done");
  expect(await card.locator(".ending").innerText()).toMatch(/^Exit 0/);
  expect(await (await chat.run("read /tmp/doomed.log")).innerText()).toContain("No such file");
});

test("hiding or moving the view loses no card, confirmation or typing", async ({ editor }) => {
  const { chat, page } = editor;
  await chat.ask("greet name alice");
  await chat.box.fill("half typed");
  const cards = await chat.view.locator("article").count();
  await page.locator(".activitybar").getByRole("tab", { name: "Explorer" }).click();
  await chat.show();
  await editor.command("View: Move View");
  await editor.pick(/^Chat.*Boardsay/);
  await editor.pick("New Panel Entry");
  await page
    .locator(".part.panel")
    .getByRole("tab", { name: /Chat|Boardsay/ })
    .waitFor();
  await expect.poll(() => chat.box.inputValue()).toBe("half typed");
  await editor.command("View: Reset View Locations");
  await chat.show();

  expect(await chat.view.locator("article").count()).toBe(cards);
  expect(await chat.box.inputValue()).toBe("half typed");
  await chat.box.fill("");
  expect(await (await chat.confirm()).locator(".stdout").textContent()).toBe("hello alice\n");
});

test("the page runs no script but its own", async ({ editor: { chat } }) => {
  const blocked = await chat.view.locator("body").evaluate(
    (body) =>
      new Promise((settle) => {
        document.addEventListener("securitypolicyviolation", (event) => settle(event.effectiveDirective));
        body.append(Object.assign(document.createElement("script"), { text: "document.title = 'ran'" }));
      }),
  );
  expect(blocked).toBe("script-src-elem");
});

test("“Allow this folder” and “Always run reads” write the settings, and take effect", async ({ editor }) => {
  const { chat, workspace } = editor;
  const card = await chat.ask("read /etc/passwd");
  await card.getByRole("button", { name: "Allow this folder" }).click();
  await card.getByRole("button", { name: "Always run reads on this board" }).click();
  await chat.card("done");
  expect(await card.locator(".stdout").innerText()).toContain("root:");
  expect(await readFile(join(workspace, PROJECT), "utf8")).toMatch(/"auto"[^]*"\/etc"|"\/etc"[^]*"auto"/);

  await chat.send("greet name unasked");
  expect(await (await chat.card("done")).locator(".stdout").textContent()).toBe("hello unasked\n");
  expect(await (await chat.ask("restart sensord")).getAttribute("data-phase")).toBe("waiting");
});

test("a failed connection names the cause, and offers the next step", async ({ editor }) => {
  const port = await freePort();
  await editor.write(PROJECT, { version: 1, boards: { gone: { link: "ssh", host: "127.0.0.1", port } } });
  const card = await editor.chat.ask("how much disk is left");
  expect(await card.locator(".note.error").innerText()).toContain(`${port}`);
  await card.getByRole("button", { name: "Try again" }).waitFor();
  await card.getByRole("button", { name: "Open settings" }).click();
  await editor.page.getByRole("tab", { name: "project.json" }).waitFor();
});
