// npm start          opens desktop VS Code with the extension, or else the terminal chat.
//                    With no terminal, it answers the lines on stdin, or two samples, from this computer.
// npm start -- TEXT  answers one request from this computer
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { buildCheckout } from "./build-checkout.mjs";
import { findProgram, root, run } from "./programs.mjs";

const MAC_CODE = "/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code";

const SAMPLES = ["how much disk is left", "查看内存"];

function desktopCode() {
  if (process.platform === "linux" && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) return undefined;
  const code = findProgram("code") ?? (existsSync(MAC_CODE) ? MAC_CODE : undefined);
  // The `code` of a remote window's terminal cannot load an extension from a folder.
  return code?.includes("remote-cli") ? undefined : code;
}

/** @param {string[]} args */
function boardsay(args) {
  // Ctrl-C is for the CLI, which stops its command and goes on.
  process.on("SIGINT", () => undefined);
  const cwd = process.env.INIT_CWD ?? process.cwd();
  process.exitCode = run(process.execPath, [join(root, "dist", "cli.js"), ...args], { cwd, stdio: "inherit" });
}

/**
 * With no terminal nobody can confirm a read, so starting the program does. It never confirms a change.
 * @param {string[]} words
 */
function askThisComputer(words) {
  boardsay(["run", "--board", "local", ...(process.stdin.isTTY ? [] : ["--allow-reads"]), ...words]);
}

/** The lines on stdin. A CI job may leave it open and never write, so the first is not waited for long. */
async function pipedRequests() {
  const patience = setTimeout(() => process.stdin.destroy(), 1000);
  process.stdin.once("readable", () => clearTimeout(patience));
  const piped = await text(process.stdin).catch(() => "");
  clearTimeout(patience);
  return piped.split("\n").filter((line) => line.trim() !== "");
}

buildCheckout();
const request = process.argv.slice(2);
const code = desktopCode();
if (request.length > 0) {
  askThisComputer(request);
} else if (!process.stdin.isTTY) {
  const piped = await pipedRequests();
  for (const sample of piped.length > 0 ? piped : SAMPLES) {
    if (process.exitCode) break;
    console.error(`\n> ${sample}`);
    askThisComputer(["--", sample]);
  }
  console.error('\nFor a request of your own, run: npm start -- "list processes"');
} else if (code && run(code, ["--new-window", `--extensionDevelopmentPath=${resolve(root)}`]) === 0) {
  console.error("VS Code is opening. Choose Boardsay in its activity bar.");
} else {
  boardsay([]);
}
