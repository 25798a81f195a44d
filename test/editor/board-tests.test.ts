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
  const row = (label: RegExp) => page.locator(".test-explorer").getByRole("treeitem", { name: label });
  async function runOnSsh(state: string) {
    await row(/^evk \(/).hover();
    await row(/^evk \(/)
      .getByRole("button", { name: "Run Test", exact: true })
      .click();
    await dialog.getByText("cat /tmp/mode").waitFor();
    // A click that comes too soon to have been read brings the dialog back.
    const ended = row(new RegExp(`^evk \\(${state}`));
    while (
      await ended
        .or(dialog)
        .first()
        .waitFor()
        .then(() => dialog.isVisible())
    )
      await dialog.getByRole("button", { name: "Run", exact: true }).click();
  }
  await row(/^evk-uart/).waitFor();
  await runOnSsh("Passed");
  await board.sh("echo mode=slow >/tmp/mode");
  await runOnSsh("Failed");
  await page.getByText('Expected output with "mode=fast". Got: mode=slow').first().waitFor();
});
