import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { faultsOfAccess } from "../rig/accessibility";
import { PROJECT, test } from "../rig/shared-editor";

test("a watch is made in the chat, alerts in the editor, and is charted", async ({ editor, board }) => {
  await editor.reset({}, board);
  const { chat, page } = editor;
  await board.sh("mkdir -p /spool && mount -t tmpfs -o size=1m none /spool");
  const card = await chat.ask("every 2 seconds check the disk and tell me if it is over 90%");
  await card.getByText("You are told if use is above 90%").waitFor();
  await chat.confirm();
  await card.getByRole("button", { name: "Show watches" }).click();
  const row = page.getByRole("treeitem", { name: /disk\.usage/ });
  await row.getByText("well").waitFor();

  await board.sh("head -c 1000000 /dev/zero >/spool/core");
  await page.locator(".notification-toast", { hasText: "/spool is 96%, above 90%" }).waitFor();
  await row.click();
  await editor.scores.locator(".chart", { hasText: "/spool 96" }).waitFor();
  expect(await faultsOfAccess(editor.scores)).toEqual([]);
  await board.sh("umount /spool");
  await page.locator(".notification-toast", { hasText: "has recovered" }).waitFor();
  await editor.scores.locator(".past", { hasText: "above 90%" }).first().waitFor();
  await row.hover();
  await row.getByRole("button", { name: "Pause" }).click();
  await row.getByText("paused").waitFor();
  await editor.fold("Watches");
});

test("a watch from the settings runs only once it is granted", async ({ editor, board }) => {
  const watches = [
    {
      id: "errors",
      rule: "file.tail",
      args: { path: "/data/logs/app.log" },
      schedule: "0 0 1 1 *",
      when: { output: "ERROR" },
    },
  ];
  await editor.reset({ [PROJECT]: { watches } }, board);
  await editor.command("Focus on Watches View");
  await editor.page
    .getByRole("treeitem", { name: /errors/ })
    .getByText("click to grant")
    .click();
  await editor.dialog.getByText("/data/logs/app.log").waitFor();
  await editor.dialog.getByRole("button", { name: "Grant" }).click();
  await editor.page.locator(".notification-toast", { hasText: "ERROR i2c timeout" }).waitFor();
  await editor.fold("Watches");
});

test("an insight leads to its action, and can be written for the team", async ({ editor }) => {
  await editor.reset({ [PROJECT]: {} });
  for (const request of ["calibrate the gyro", "calibrate gyro"]) await editor.chat.ask(request);
  await editor.command("Focus on Insights View");
  await editor.page.getByRole("treeitem", { name: /2× No rule fits/ }).waitFor();
  await editor.command("Boardsay: Write Learnings");
  await expect
    .poll(() => readFileSync(`${editor.workspace}/.boardsay/learnings/FEATURE_REQUESTS.md`, "utf8"), {
      timeout: 30_000,
    })
    .toContain("Count: 2");
  await editor.page.getByRole("treeitem", { name: "Write a rule for this" }).click();
  await editor.quickInput.getByText("New rule for “calibrate gyro”").waitFor();
  await editor.page.keyboard.press("Escape");
  await editor.fold("Insights");
});
