import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { t, useChinese } from "../locale";
import { displayLanguage } from "./display-language";
import type { AskFlags } from "./ask";
import { FAILED } from "./exit-status";
import type { ExportFlags } from "./export-agent";
import type { HistoryFlags } from "./history";
import type { InsightsFlags } from "./insights";
import type { RequestFlags } from "./requests";
import type { TestFlags } from "./test";
import type { WatchFlags } from "./watch";

function count(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError(t("Give a whole number above 0."));
  return Number(text);
}

function program(): Command {
  const boardsay = new Command("boardsay")
    .description(t("Say what you want from a board, in English or Chinese. With no command, starts a chat."))
    .version(version)
    .exitOverride()
    .showHelpAfterError(t("For the commands and their options, run: boardsay --help"));
  const json = new Option("--json", t("answer in JSON"));
  const board = new Option("--board <name>", t("the board, where the request names none"));
  const newKey = new Option("--accept-new-host-key", t("accept an SSH host key that was never seen before"));
  const forRequests = (name: string, description: string): Command =>
    boardsay
      .command(name)
      .description(description)
      .argument("[text...]", t("the request"))
      .addOption(json)
      .addOption(board)
      .option("--stdin", t("take one request a line, and answer each with one line of JSON"))
      .option("--rule <id>", t("use this rule in place of a request"))
      .option("--arg <name=value...>", t("an argument for --rule"));
  const exitWith = (status: number): void => void (process.exitCode = status);

  boardsay
    .command("chat", { isDefault: true })
    .description(t("type requests one after another"))
    .addOption(board)
    .addOption(newKey)
    .action(async (flags: RequestFlags) => exitWith(await (await import("./chat")).chat(flags)));
  forRequests("plan", t("understand and check a request, and connect to nothing")).action(
    async (words: string[], flags: RequestFlags) => exitWith(await (await import("./plan")).plan(words, flags)),
  );
  const confirming = (command: Command): Command =>
    command
      .option("--allow-reads", t("confirm read steps only"))
      .option("-y, --yes", t("confirm read and change steps"))
      .option("--allow-destructive", t("with --yes, confirm destructive steps too"))
      .addOption(newKey);
  confirming(forRequests("run", t("confirm a request and run it on the board"))).action(
    async (words: string[], flags: RequestFlags) => exitWith(await (await import("./run")).run(words, flags)),
  );
  forRequests("explain", t("show the scores and gates that decide a request")).action(
    async (words: string[], flags: RequestFlags) => exitWith(await (await import("./explain")).explain(words, flags)),
  );
  const fromJournal = (name: "resume" | "again", description: string): Command =>
    confirming(
      boardsay.command(name).description(description).argument("[id]", t("the journal's entry; default: the latest")),
    )
      .addOption(json)
      .action(async (id: string | undefined, flags: RequestFlags) =>
        exitWith(await (await import("./run")).runFromJournal(name, id, flags)),
      );
  fromJournal("resume", t("go on from the unfinished step of a plan"))
    .option("--repeat-unknown", t("run again a change whose outcome is unknown"))
    .addOption(
      new Option("--skip-unknown", t("go on without a change whose outcome is unknown")).conflicts("repeatUnknown"),
    );
  fromJournal("again", t("run an entry of the journal again"));
  confirming(boardsay.command("test").description(t("run the board tests; exit 1 if one fails")))
    .argument("[rule...]", t("the ids of the tests; default: all"))
    .option("--repeat <count>", t("run them this many times, and count the failures"), count, 1)
    .option("--bail", t("stop at the first failure"))
    .option("--junit <file>", t("write the results as JUnit XML"))
    .option("--logs <folder>", t("where to keep the log of each failure, and the boot times"))
    .addOption(board)
    .addOption(json)
    .action(async (ids: string[], flags: TestFlags) => exitWith(await (await import("./test")).test(ids, flags)));
  boardsay
    .command("watch")
    .description(t("run the watches, until Ctrl-C"))
    .option("--once", t("check each once; exit 0 if all is well, else 1"))
    .option("--due", t("with --once, check only those whose time has come"))
    .option("-y, --yes", t("grant the configured watches"))
    .addOption(
      new Option("--install <kind>", t("print what to install to run them unattended")).choices(["cron", "systemd"]),
    )
    .option("--resume <id>", t("let a watch repair again after a repair loop"))
    .addOption(json)
    .addOption(newKey)
    .action(async (flags: WatchFlags) => exitWith(await (await import("./watch")).watch(flags)));
  boardsay
    .command("insights")
    .description(t("list what keeps going wrong, and what would help"))
    .option("--apply <key>", t("add the example, or save the routine, that an insight suggests"))
    .option("--as <request>", t("with --apply, what you will type to run the routine"))
    .option("--write", t("write them to .boardsay/learnings/"))
    .addOption(json)
    .action(async (flags: InsightsFlags) => exitWith(await (await import("./insights")).insights(flags)));
  confirming(boardsay.command("ask").description(t("ask the assistant, unless a rule matches")))
    .argument("[text...]", t("the question"))
    .option("--resume [id]", t("go on with a question that was cut short"))
    .option("--save", t("save the steps that worked as a routine"))
    .option("--test", t("list the endpoint's models, and ask nothing"))
    .addOption(json)
    .addOption(board)
    .action(async (words: string[], flags: AskFlags) => exitWith(await (await import("./ask")).ask(words, flags)));
  boardsay
    .command("mcp")
    .description(t("serve the rules as tools to another agent, over stdio"))
    .addOption(newKey)
    .action(async (flags: RequestFlags) => exitWith(await (await import("./mcp")).serve(flags)));
  boardsay
    .command("history")
    .description(t("search the journal of this project"))
    .argument("[words...]", t("words that an entry must hold"))
    .addOption(json)
    .option("--markdown", t("print it for a bug report"))
    .option("--limit <count>", t("how many entries"), count, 20)
    .action(async (words: string[], flags: HistoryFlags) =>
      exitWith((await import("./history")).history(words, flags)),
    );
  boardsay
    .command("boards")
    .description(t("list the boards"))
    .addOption(json)
    .option("--learn <name>", t("ask an SSH board for its address on its fallback console"))
    .option("-y, --yes", t("with --learn, write the address to the settings"))
    .action(async (flags: RequestFlags) => exitWith(await (await import("./boards")).boards(flags)));
  boardsay
    .command("check")
    .description(t("validate settings and rules, and try every rule's examples"))
    .addOption(json)
    .action(async (flags: { json?: boolean }) => exitWith((await import("./check")).check(flags)));
  boardsay
    .command("config")
    .description(t("print the merged settings and rules, and where each came from"))
    .addOption(json)
    .action(async (flags: { json?: boolean }) => exitWith((await import("./config")).config(flags)));
  boardsay
    .command("export-agent")
    .description(t("write the rules as a small C program that runs on the board"))
    .requiredOption("--out <folder>", t("where to write it"))
    .option("--rules <file>", t("export only the rules of this file"))
    .addOption(json)
    .action(async (flags: ExportFlags) => exitWith(await (await import("./export-agent")).exportTo(flags)));
  boardsay
    .command("ports")
    .description(t("list this computer's serial ports"))
    .addOption(json)
    .action(async (flags: { json?: boolean }) => exitWith(await (await import("./ports")).ports(flags)));
  boardsay
    .command("trust")
    .description(t("trust this project's settings"))
    .option("--revoke", t("stop trusting them"))
    .action(async (flags: { revoke?: boolean }) => exitWith((await import("./trust")).trust(flags)));
  return boardsay;
}

async function main(): Promise<void> {
  if (displayLanguage(process.env).startsWith("zh")) {
    useChinese((await import("../../l10n/bundle.l10n.zh-cn.json")).default);
  }
  try {
    await program().parseAsync();
  } catch (error) {
    process.exitCode = error instanceof CommanderError && error.exitCode === 0 ? 0 : FAILED;
    if (!(error instanceof CommanderError))
      (await import("./print")).printError(error, process.argv.includes("--json"));
  }
}

void main();
