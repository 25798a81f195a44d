import { expect } from "vitest";
import { faultsOfAccess } from "../rig/accessibility";
import { test } from "../rig/shared-editor";

const numberIn = (text: string) => Number(text.replace("−", "-"));

test.beforeAll(({ editor }) => editor.reset());

test("a card opens the panel, which marks the words and traces each point", async ({ editor: { chat, scores } }) => {
  const card = await chat.ask("read /tmp/reboot.log");
  await card.getByRole("button", { name: "Explain" }).click();
  const winner = scores.locator(".candidate").first();
  expect(await winner.getAttribute("data-rule")).toBe("file.read");
  expect(await scores.locator(".request [data-role=keyword]").allInnerTexts()).toEqual(["read"]);
  expect(await scores.locator(".request [data-role=argument]").allInnerTexts()).toEqual(["/tmp/reboot.log"]);
  expect(await scores.locator(".verdict").innerText()).not.toBe("");
  expect(await scores.locator(".margin").innerText()).toMatch(/margin.*\d/);

  const points = (await winner.locator(".points").allInnerTexts()).map(numberIn);
  const sum = points.reduce((total, each) => total + each, 0);
  expect(sum).toBeCloseTo(numberIn(await winner.locator(".score").innerText()), 1);
  expect(await winner.locator(".bar > [title]").count()).toBe(points.filter((each) => each > 0).length);
  await winner
    .locator("tr", { has: scores.locator("q", { hasText: /^read$/ }) })
    .first()
    .hover();
  await scores.locator(".request .pointed", { hasText: "read" }).waitFor();
  expect(await faultsOfAccess(scores)).toEqual([]);
});

test("the panel follows its own box, with each gate's verdict", async ({ editor: { scores } }) => {
  const box = scores.getByRole("textbox");
  await box.fill("别重启");
  await scores.locator(".request [data-role=negation]", { hasText: "别" }).waitFor();
  expect(await scores.locator(".gates").count()).toBe(0);

  await box.fill("read /etc/shadow");
  await scores.locator(".gates .refused[data-gate=path]").waitFor();
  const verdicts = await scores.locator(".gates li").evaluateAll((gates) => gates.map((gate) => gate.className));
  expect(verdicts).toEqual(["passed", "passed", "refused", "not-reached"]);
});

test("the panel follows a rule file as it is saved", async ({ editor }) => {
  await editor.scores.getByRole("textbox").fill("calibrate the gyro");
  await editor.scores.locator(".request", { hasText: "gyro" }).waitFor();
  await editor.write(".boardsay/a.rules.json", {
    rules: [{ id: "gyro", keywords: ["calibrate gyro"], command: "true" }],
  });
  await editor.scores.locator(".candidate[data-rule=gyro]").waitFor();
});

test("a command opens the panel, and a request goes from there to the chat", async ({ editor }) => {
  const { chat, scores } = editor;
  await editor.command("View: Close All Editors");
  await editor.command("Boardsay: Explain a Request");
  await scores.locator("main[data-ready]").waitFor();
  await scores.getByRole("textbox").fill("内存和磁盘");
  await scores.locator(".clause").nth(1).waitFor();
  const card = await chat.adding(() => scores.getByRole("button", { name: "Ask in the chat" }).click());
  await chat.card("waiting");
  expect(await card.locator(".about button").allInnerTexts()).toEqual(["memory.usage", "disk.usage"]);
});
