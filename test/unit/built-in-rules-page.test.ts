// The tables of docs/built-in-rules.md come from the packs, and from the results that the runs on the boards are held to.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { builtInRules } from "../../agent-core/rules/built-in";
import { isRequired, type Rule } from "../../agent-core/rules/rule";
import { templateText } from "../../agent-core/rules/template";
import { readResults } from "../board/built-in-rules/recorded";
import type { BoardKind } from "../rig/qemu-board";

const PAGE = "docs/built-in-rules.md";
const MARK = "<!-- Generated. To renew: npx vitest run built-in-rules-page -u -->\n";
const COLUMNS: [title: string, board: BoardKind, login: string][] = [
  ["Full BusyBox", "busybox", "root"],
  ["Yocto", "yocto", "root"],
  ["Buildroot", "buildroot", "root"],
  ["Debian", "debian", "root"],
  ["Debian, sudo", "debian", "sudo"],
  ["Debian, user", "debian", "user"],
];

const rules = builtInRules
  .filter(({ shell, command }) => shell === "posix" && command !== undefined)
  .sort((a, b) => (a.id < b.id ? -1 : 1));
// uboot.test.ts runs the one that needs U-Boot.
const inMatrix = rules.filter(({ stopsInUBoot }) => !stopsInUBoot);

function table(rows: string[][]): string {
  const lines = rows.map((row) => `| ${row.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |\n`);
  return `<!-- prettier-ignore -->\n${lines[0]}|${" --- |".repeat(rows[0]!.length)}\n${lines.slice(1).join("")}`;
}

function commandRow({ id, risk, needsRoot, args, command }: Rule): string[] {
  const names = Object.entries(args).map(([name, argument]) => (isRequired(argument) ? name : `[${name}]`));
  const usual = templateText(command!)
    .replace(/ \{\{\w+:skip\}\}/, "")
    .replace(/\{\{(\w+)(:\w+)?\}\}/g, (_, name) => name.toUpperCase());
  return [`\`${id}\``, needsRoot ? `${risk}, root` : risk, names.join(", "), `\`${usual}\``];
}

function matrix(): string {
  const messages: string[] = [];
  const cellText = (cell: string): string => {
    if (["works", "refused", "stand-in"].includes(cell)) return cell;
    if (!messages.includes(cell)) messages.push(cell);
    return `lacks (${messages.indexOf(cell) + 1})`;
  };
  const results = COLUMNS.map(([, board, login]) => [readResults(board), login] as const);
  const rows = inMatrix.map(({ id }) => [
    `\`${id}\`${results.every(([all]) => all[id] && !Object.values(all[id].cells).includes("works")) ? " †" : ""}`,
    ...results.map(([all, login]) => {
      const [ssh, serial] = ["ssh", "serial"].map((link) => all[id]?.cells[`${link} ${login}`]);
      if (ssh === undefined) return login === "root" ? "not run" : "";
      if (serial !== undefined) expect(serial, `${id} over serial`).toBe(ssh);
      return cellText(ssh) + (serial === undefined ? "" : ", both links");
    }),
  ]);
  const notes = messages.map((message, at) => `${at + 1}. ${message.replace(/[*_]/g, "\\$&")}\n`);
  return `${table([["Rule", ...COLUMNS.map(([title]) => title)], ...rows])}\n<!-- prettier-ignore -->\n${notes.join("")}`;
}

test("the page shows the rules as they are, and the results of the boards", async () => {
  const [written] = readFileSync(PAGE, "utf8").split(MARK);
  const commands = table([["Rule", "Risk", "Arguments", "Command, where no variant fits"], ...rules.map(commandRow)]);
  const generated = `${MARK}\n### Results\n\n${matrix()}\n## The rules\n\n${commands}`;
  await expect(written + generated).toMatchFileSnapshot(`../../${PAGE}`);
});
