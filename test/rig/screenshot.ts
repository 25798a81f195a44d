// Takes the pictures of the manual and the walkthrough in the real editor, and draws the icon from its SVG.
import { readFileSync } from "node:fs";
import { openEditor } from "./editor";
import { compile, SOURCE } from "./programs";
import { startBoard } from "./qemu-board";

const RULES = `{
  "version": 1,
  "rules": [
    {
      "id": "app.log",
      "keywords": ["app log", "应用日志"],
      "examples": ["last 20 lines of the app log"],
      "args": { "lines": { "type": "integer", "default": 50 } },
      "command": "tail -n {{line}} /data/logs/app.log",
      "risk": "read"
    }
  ]
}
`;

type Board = Awaited<ReturnType<typeof startBoard>>;

const windowFor = (board: Board, options = {}) =>
  openEditor({
    files: { ".boardsay/project.json": { version: 1, boards: { evk: board.ssh } }, "src/app.c": SOURCE },
    settings: { "workbench.colorTheme": "Default Dark Modern", "editor.minimap.enabled": false },
    viewport: { width: 1180, height: 800 },
    ...options,
  });

async function inChinese(board: Board) {
  const editor = await windowFor(board, { chinese: true });
  const { chat, page, dialog } = editor;
  try {
    await editor.resizeSideBar(460);
    await chat.send("磁盘还剩多少");
    await dialog.getByRole("button", { name: "信任" }).click();
    await chat.card("waiting");
    await chat.confirm();
    const card = await chat.ask("删除 /data/logs/app.log.1");
    await card.getByRole("button", { name: "解释" }).click();
    await editor.scores.getByText("file.delete").first().waitFor();
    await page.mouse.move(1100, 700);
    await page.screenshot({ path: "media/images/chat.zh-cn.png" });
  } finally {
    await editor.stop();
  }
}

async function inEnglish(board: Board) {
  const editor = await windowFor(board);
  const { chat, page, dialog } = editor;
  const take = async (name: string) => {
    await editor.statusBar.getByText("evk: connected").waitFor();
    await page.screenshot({ path: `media/images/${name}.png` });
  };
  try {
    await editor.resizeSideBar(460);
    await chat.send("how much memory is free");
    await dialog.getByRole("button", { name: "Trust this key" }).click();
    await chat.card("waiting");
    await chat.confirm();
    const card = await chat.ask("delete /data/logs/app.log.1");
    await card.getByRole("button", { name: "Explain" }).click();
    await editor.scores.getByText("file.delete").first().waitFor();
    await page.mouse.move(1100, 700);
    await take("chat");

    await chat.clear();
    await editor.command("View: Close All Editors");
    compile(editor.workspace, "build/app");
    const crashed = await chat.run("run build/app --crash");
    await chat.adding(() => crashed.getByRole("button", { name: /Show where a program crashed/ }).click());
    await (await chat.card("done")).getByRole("button", { name: "src/app.c:7" }).click();
    await page.locator(".statusbar").getByText("Ln 7, Col 1").waitFor();
    await take("crash");

    await chat.clear();
    await board.sh("mkdir /spool; mount -t tmpfs -o size=1m none /spool; cat /dev/zero >/spool/core 2>/dev/null; :");
    await chat.run("why can't I write to /spool");
    await board.sh("umount /spool");
    await take("diagnosis");

    await chat.clear();
    await editor.command("View: Close All Editors");
    await chat.run("disk space");
    await editor.command("Focus on Boards View");
    await page.getByRole("treeitem", { name: /evk/ }).locator(".monaco-tl-twistie").click();
    await page.getByRole("treeitem", { name: /Kernel/ }).waitFor();
    await editor.command("Boardsay: Open Console");
    await page.locator(".xterm-rows", { hasText: "root@board" }).waitFor();
    await take("board");

    await editor.command("Terminal: Kill All Terminals");
    await editor.fold("Boards");
    await chat.clear();
    await chat.run("every 2 seconds check cpu load and tell me if it is over 95%");
    await editor.command("Focus on Watches View");
    await page.getByRole("treeitem", { name: /cpu\.load/ }).click();
    await board.sh("sleep 5; timeout 8 sh -c 'while :; do :; done'; sleep 5");
    await page.locator(".notification-toast", { hasText: "has recovered" }).waitFor();
    await take("watch");

    await editor.command("Notifications: Clear All Notifications");
    await editor.fold("Watches");
    await chat.clear();
    await editor.command("View: Close All Editors");
    await editor.write(".boardsay/app.rules.json", RULES);
    await editor.open(".boardsay/app.rules.json", 9, 30);
    await page.locator(".squiggly-error").first().waitFor();
    await editor.command("Show or Focus Hover");
    await page.locator(".monaco-hover", { hasText: "lines" }).waitFor();
    await take("rules");

    const mark = readFileSync("media/boardsay.svg", "utf8").replace("<svg", '<svg style="width:184px;height:184px"');
    const icon = await page.context().browser()!.newPage();
    await icon.setContent(
      `<div id="icon" style="width:256px;height:256px;display:grid;place-items:center;border-radius:48px;background:#0b6b4f;color:#f4e9c1">${mark}</div>`,
    );
    await icon.locator("#icon").screenshot({ path: "media/images/icon.png", omitBackground: true });
  } finally {
    await editor.stop();
  }
}

async function main() {
  const board = await startBoard();
  try {
    await inChinese(board);
    await inEnglish(board);
  } finally {
    await board.stop();
  }
}

void main();
