import { expect } from "vitest";
import { test } from "../rig/shared-editor";

test.beforeAll(({ editor, board }) => editor.reset({}, board));

test("a pasted error offers its diagnosis, whose card gives the cause and a next step", async ({ editor, board }) => {
  const { chat } = editor;
  await board.sh("mkdir /tmp/small; mount -t tmpfs -o size=1m tmpfs /tmp/small; cat /dev/zero >/tmp/small/big; :");
  const pasted = await chat.ask("cp: can't create '/tmp/small/a.bin': No space left on device");
  await chat.adding(() => pasted.getByRole("button", { name: /diagnose\.disk/ }).click());
  await chat.card("waiting");
  const card = await chat.confirm();
  const first = card.locator(".finding").first();
  expect(await first.locator("p").innerText()).toBe("/tmp/small is full: 0 B of 1 MB is free.");
  expect(await first.locator("pre").innerText()).toMatch(/100% \/tmp\/small$/);
  expect(await card.locator(".finding.ok").first().isVisible()).toBe(false);
  await chat.adding(() => first.getByRole("button").click());
  await chat.card("waiting");
  expect(await (await chat.confirm()).locator(".stdout").innerText()).toContain("/tmp/small/big");
});

test("what has changed since a snapshot opens in the diff view", async ({ editor, board }) => {
  await editor.chat.run("take a snapshot called good");
  await board.sh("umount /tmp/small && rmdir /tmp/small");
  const card = await editor.chat.run("compare with the snapshot good");
  expect(await card.locator(".summary").innerText()).toBe("good and evk now differ in: mounts.");
  await card.getByRole("button", { name: "Open the diff" }).click();
  await editor.page.locator(".monaco-diff-editor").getByText("/tmp/small").first().waitFor();
});
