import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../rig/shared-editor";

const FILE = ".boardsay/app.rules.json";
const pack = (more = "") => `{
  // The team's rules.
  "version": 1,
  "rules": [
    {
      "id": "app.log",
      "keywords": ["app log"],
      "examples": [{ "text": "last 2 lines of the app log", "args": { "lines": 2 } }],
      "args": { "lines": { "type": "integer", "default": 1 } },
      "command": "tail -n {{lines}} /data/logs/app.log",
      "risk": "read",${more}
    }
  ]
}
`;

test.beforeEach(({ editor, board }) => editor.reset({ [FILE]: pack() }, board));

test("a field and a placeholder are completed", async ({ editor }) => {
  const { page } = editor;
  await editor.open(FILE, 11, 99);
  await page.keyboard.type('\n"timeo');
  await editor.suggestion("timeoutSeconds");
  await page.locator(".view-line", { hasText: '"timeoutSeconds": 30' }).waitFor();
  await editor.open(FILE, 10, 19);
  await page.keyboard.type("{{");
  await editor.suggestion("lines");
  await page.locator(".view-line", { hasText: '"{{lines}}tail' }).waitFor();
});

test("a misspelt field is marked as it is typed, and its quick fix corrects it", async ({ editor }) => {
  const { page } = editor;
  await editor.open(FILE, 11, 99);
  await page.keyboard.insertText(' "priorty": 1');
  await page.locator(".squiggly-error, .squiggly-warning").first().waitFor();
  await page.locator(".view-line").getByText("priorty").click();
  const fix = page.locator(".action-widget").getByText('Change to "priority"');
  const offered = () =>
    page.keyboard
      .press("Control+.")
      .then(() => fix.waitFor({ timeout: 2000 }))
      .then(
        () => true,
        () => false,
      );
  await expect.poll(offered, { timeout: 60_000 }).toBe(true);
  await page.keyboard.press("Enter");
  await page.locator(".view-line", { hasText: '"priority": 1' }).waitFor();
  await page.locator(".squiggly-error, .squiggly-warning").waitFor({ state: "detached" });
});

test("a sentence that is taught runs on the board at once, and the file keeps its comments", async ({ editor }) => {
  const { chat } = editor;
  const card = await chat.ask("what is the gizmo moaning about");
  await chat.adding(async () => {
    await card.getByRole("button", { name: "This meant…" }).click();
    await editor.answer("What did this mean?", "app.log");
  });
  await chat.card("waiting");
  expect(await (await chat.confirm()).locator(".stdout").innerText()).toContain("ERROR i2c timeout");
  expect(readFileSync(join(editor.workspace, FILE), "utf8")).toMatch(/The team's rules[^]*gizmo moaning/);
});

test("a new rule is made from a command, without opening a file", async ({ editor }) => {
  const { chat } = editor;
  const card = await chat.ask("gizmo headlines 2");
  await chat.adding(async () => {
    await card.getByRole("button", { name: "New rule" }).click();
    await editor.answer("Mark an argument", "head -n {{lines=1}} /data/logs/app.log");
    await editor.answer("Its keywords", "gizmo headlines");
    await editor.answer("What can it do", "read");
  });
  await chat.card("waiting");
  expect(await (await chat.confirm()).locator(".stdout").textContent()).toBe(
    "INFO boot complete\nWARN temperature 81C\n",
  );
});

test("a broken file warns, and its rules still run", async ({ editor }) => {
  const { chat } = editor;
  await chat.run("app log");
  await editor.write(FILE, pack(" oops"));
  const card = await chat.run("app log");
  expect(await card.locator(".stdout").innerText()).toContain("ERROR i2c timeout");
  await chat.view.locator(".banners").getByText("app.rules.json:11").waitFor();
});

test("an example that fails in the Test Explorer opens the score panel", async ({ editor }) => {
  await editor.write(FILE, pack().replace('"lines": 2', '"lines": 3'));
  await editor.open(FILE, 1, 1);
  await editor.page.locator(".testing-run-glyph").first().waitFor();
  await editor.page.locator(".codelens-decoration").getByText("Explain").waitFor();
  await editor.command("Test: Run All Tests");
  await editor.scores.locator(".candidate[data-rule='app.log']").waitFor();
});
