import { join } from "node:path";
import { expect } from "vitest";
import { PROJECT, test } from "../rig/shared-editor";

test("settings above the open folder are not trusted with it, until the user says so", async ({
  editor,
  onTestFinished,
}) => {
  const { chat, page, workspace } = editor;
  await editor.reset({ [PROJECT]: { version: 1, policy: { read: "auto" } }, "inner/notes.txt": "" });
  onTestFinished(() => editor.load());
  await editor.load(join(workspace, "inner"));
  const toast = page.locator(".notification-toast", { hasText: "above the open folder" });
  await toast.waitFor();
  expect(await (await chat.ask("kernel version")).getAttribute("data-phase")).toBe("waiting");
  await chat.box.press("Escape");
  await chat.card("cancelled");
  await editor.command("Notifications: Show Notifications");
  await page.locator(".notifications-center").getByRole("button", { name: "Trust", exact: true }).click();
  await page.keyboard.press("Escape");
  await chat.send("uptime");
  await chat.card("done");
});
