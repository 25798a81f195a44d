import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { test } from "../rig/shared-editor";

const FILE = ".boardsay/team.rules.json";

test("a card is saved as a test, which passes in the Test Explorer, and fails once the board differs", async ({
  editor,
  board,
}) => {
  const { chat, page, quickInput, dialog } = editor;
  await editor.reset({}, board);
  await board.sh("echo mode=fast >/tmp/mode");
  const card = await chat.run("cat /tmp/mode");
  await card.getByRole("button", { name: "Save as a test" }).click();
  await editor.pick("mode=fast");
  await quickInput.getByRole("button", { name: "OK" }).click();
  await editor.answer("What is the test called?", "mode");
  await page.locator(".testing-run-glyph").first().waitFor();
  expect(JSON.parse(readFileSync(join(editor.workspace, FILE), "utf8")).rules).toMatchObject([
    { test: true, steps: [{ rule: "file.read", expect: { exitCode: 0, contains: ["mode=fast"] } }] },
  ]);

  await editor.command("Testing: Focus on Test Explorer View");
  // The editor names a row by its description, which here is the board's link.
  const row = (name: RegExp) => page.locator(".test-explorer").getByRole("treeitem", { name });
  async function runOnSsh(state: string) {
    await row(/^SSH /).hover();
    await row(/^SSH /).getByRole("button", { name: "Run Test", exact: true }).click();
    await dialog.getByText("cat /tmp/mode").waitFor();
    // A click that comes too soon to have been read brings the dialog back.
    const ended = row(new RegExp(`^SSH .*\\(${state}`));
    while (
      await ended
        .or(dialog)
        .first()
        .waitFor()
        .then(() => dialog.isVisible())
    )
      await dialog.getByRole("button", { name: "Run", exact: true }).click();
  }
  await row(/115200 baud/).waitFor();
  await runOnSsh("Passed");
  await board.sh("echo mode=slow >/tmp/mode");
  await runOnSsh("Failed");
  await page.getByText('Expected output with "mode=fast". Got: mode=slow').first().waitFor();
});

test("Enter at the question runs no destructive test", async ({ editor, board }) => {
  const { page, dialog } = editor;
  await board.sh("echo kept >/tmp/precious");
  const steps = [{ rule: "file.delete", args: { path: "/tmp/precious" } }];
  await editor.reset({ [FILE]: { rules: [{ id: "wipe", keywords: ["wipe test"], test: true, steps }] } }, board);
  await editor.command("Testing: Focus on Test Explorer View");
  await page
    .locator(".test-explorer")
    .getByRole("treeitem", { name: /115200 baud/ })
    .waitFor();
  await editor.command("Test: Run All Tests");
  await dialog.getByRole("button", { name: /^Run on evk/ }).waitFor();
  await page.keyboard.press("Enter");
  await dialog.waitFor({ state: "hidden" });
  expect(await board.sh("cat /tmp/precious")).toBe("kept\n");
});
