import { describe, expect } from "vitest";
import { PROJECT, test, type QemuBoard } from "../rig/shared-editor";

const rules = [
  { id: "missing", keywords: ["frobnicate"], command: "no-such-program --now", risk: "read" },
  { id: "ticker", keywords: ["ticker"], command: "echo first tick; sleep 600", risk: "read", timeoutSeconds: 600 },
];

/** How many bytes each of the board's other shells has read. Any command that is sent moves one of them. */
const bytesRead = (board: QemuBoard) =>
  board.sh(
    'cd /proc; for p in [0-9]*; do read n <$p/comm; [ "$n" = sh -a $p != $$ ] && read r <$p/io && echo $p $r; done; :',
  );

describe.for(["evk", "evk-uart"])("the packaged extension, on the emulated board as %s", (name) => {
  test.beforeAll(({ editor, board }) =>
    editor.reset({ [PROJECT]: { defaultBoard: name }, ".boardsay/test.rules.json": { version: 1, rules } }, board),
  );

  test("a request with a trailing newline shows its rule and command, then the board's memory", async ({ editor }) => {
    const card = await editor.chat.ask("查一下内存使用率\n");
    expect(await card.locator(".about").innerText()).toMatch(new RegExp(`^${name}\\s+memory.usage$`));
    expect(await card.locator(".risk").innerText()).toBe("read");
    expect(await card.getByRole("group", { name: "Command" }).innerText()).toMatch(/free|meminfo/);
    await editor.chat.confirm();
    // The board has 128 MB, less what its kernel takes. No computer that runs this test has so little.
    expect(await card.locator("tbody td:last-child").first().innerText()).toMatch(/^1[012]\d MB$/);
    expect(await card.locator(".ending").innerText()).toMatch(/^Exit 0 in [\d.]+ m?s/);
    await editor.statusBar.getByText(`${name}: connected`).waitFor();
  });

  test.for([
    ["查看文件 /data/logs/测试日志.log 的内容", "温度正常\n"],
    ['show file "/data/logs/old run.log"', "name with spaces\n"],
  ])("%s", async ([request, content], { editor }) => {
    const card = await editor.chat.run(request);
    expect(await card.locator(".stdout").textContent()).toBe(content);
  });

  test("restart sensord gives the service a new pid", async ({ editor, board }) => {
    const pid = () => board.sh("p=$(cat /var/run/sensord.pid) && kill -0 $p && echo $p");
    const before = await pid();
    const card = await editor.chat.run("restart sensord");
    expect(await card.locator(".ending").innerText()).toMatch(/^Exit 0/);
    expect(await pid()).not.toBe(before);
  });

  test("a missing program gives exit 127 and the shell's message", async ({ editor }) => {
    const card = await editor.chat.run("frobnicate");
    expect(await card.locator(".ending.bad").innerText()).toMatch(/^Exit 127/);
    expect(await card.locator(".stream").innerText()).toContain("no-such-program: not found");
  });

  test("a path that leads to the shadow file is refused, by dots or by a link", async ({ editor, board }) => {
    await board.sh("ln -sf /etc/shadow /data/logs/innocent.log");
    for (const path of ["/data/logs/../../etc/shadow", "/data/logs/innocent.log"]) {
      const card = await editor.chat.ask(`read ${path}`);
      expect(await card.locator(".refusal[data-gate=path]").innerText()).toContain("/etc/shadow");
      expect(await card.getByRole("button", { name: /^(Run|Allow)/ }).count()).toBe(0);
    }
    await board.sh("rm /data/logs/innocent.log");
  });

  test("nothing is sent for a refused request, or for a reboot that is cancelled", async ({ editor, board }) => {
    const { chat } = editor;
    const reboot = await chat.ask("reboot");
    await reboot.getByRole("button", { name: `Run on ${name}`, exact: true }).waitFor();
    // An idle console is told to stand by, which would count as something sent.
    if (name === "evk-uart") await editor.command("Boardsay: Disconnect");
    await expect.poll(() => board.sh("ps | grep -c 'eva[l] .$_b'; :"), { timeout: 30_000 }).toBe("0\n");
    const before = await bytesRead(board);

    await chat.box.press("Enter");
    await chat.box.press("Escape");
    await chat.card("cancelled");
    const refused = await chat.ask("list /tmp; rm -rf /");
    await refused.locator(".refusal[data-gate=path]").waitFor();
    await chat.box.press("Enter");
    expect(await bytesRead(board)).toBe(before);

    await chat.run("frobnicate");
    expect(await bytesRead(board)).not.toBe(before);
  });

  test("output shows while the command runs, and Stop ends it", async ({ editor }) => {
    const card = await editor.chat.ask("ticker");
    await editor.chat.start();
    await card.locator(".stdout").getByText("first tick").waitFor();
    await editor.statusBar.getByText(`${name}: running`).waitFor();
    await card.getByRole("button", { name: "Stop" }).click();
    await editor.chat.card("done");
    expect(await card.locator(".ending").innerText()).toMatch(/^Stopped/);
  });

  test.for([
    ["restart sens", "restart sensord"],
    ["read /data/logs/old", 'read "/data/logs/old run.log"'],
  ])("Tab completes %s from the board", async ([typed, completed], { editor: { chat } }) => {
    await chat.box.fill(typed);
    await chat.view.getByRole("option").first().waitFor();
    await chat.box.press("Tab");
    expect(await chat.box.inputValue()).toBe(completed);
  });
});
