import { boardsayError } from "../errors/error";
import { unlessAborted } from "../links/abort";
import type { Account, Person } from "../links/environment";
import { t } from "../locale";
import type { Command, Ending, Shell, Sink, SudoFunction } from "./shell";

type Result = Ending & { exact: boolean };

/** No argument can hold these separators, so this is the fixed text of a rule. With `-n` it asks for no password. */
const CALLS_SUDO = /(^|[;&|\n])\s*sudo\s+(?!-n\b)/;
const WANTS_PASSWORD = /sudo(-rs)?: (a password|interactive authentication) is required/;
const WRONG_PASSWORD = /sudo(-rs)?: (\d+ incorrect password|Authentication failed)/;
const MOST_QUESTIONS = 3;
const CHECK_MS = 120_000;

/** `env` reaches the program past the function. `-n` makes it fail with a message where it would ask. */
export const WITHOUT_PASSWORD: SudoFunction = { code: 'sudo(){ env sudo -n "$@";}', holdsSecret: false };

/**
 * One call takes the password and runs nothing, and a second runs the command and asks nothing. So the password cannot
 * reach the command's stdin. On a terminal, sudo would go on trusting whoever sits there next, so it is told to forget.
 * printf is a builtin, and has no command line.
 */
function withPassword(password: string): SudoFunction {
  const forget = "(:</dev/tty)2>/dev/null&&env sudo -k";
  const code = `sudo(){ ${print(password)}|env sudo -S -p '' -v&&env sudo -n "$@";_x=$?;${forget};return $_x;}`;
  return { code, holdsSecret: true };
}

/** For a sudo that remembers nothing between two calls, and asks for every command. */
function withPasswordEachTime(password: string): SudoFunction {
  return { code: `sudo(){ { ${print(password)};cat;}|env sudo -k -S -p '' "$@";}`, holdsSecret: true };
}

function print(password: string): string {
  return `printf '${[...Buffer.from(`${password}\n`)].map((byte) => `\\${byte.toString(8)}`).join("")}'`;
}

/** Runs the commands of one connection, and gives those that call sudo its password, if it wants one. */
export class Sudo {
  private known?: SudoFunction;
  private password?: string;
  private asked = false;
  private readonly wrong = new Set<string>();

  /** `configured` is the password in `passwordEnv`. */
  constructor(
    private readonly shell: Pick<Shell, "name" | "account" | "run">,
    private readonly person: Person,
    private readonly configured: string | undefined,
  ) {}

  async run(command: Command, sink: Sink, signal: AbortSignal): Promise<Result> {
    const { shell } = this;
    if (shell.name !== "posix" || !shell.account || !CALLS_SUDO.test(command.text))
      return shell.run(command, sink, signal);
    const sudo = this.known ?? (await this.find(shell.account, signal));
    let complaints = "";
    const watching: Sink = {
      stdout: (chunk) => sink.stdout(chunk),
      stderr: (chunk) => ((complaints = (complaints + chunk.toString()).slice(-512)), sink.stderr(chunk)),
      console: (line) => sink.console(line),
    };
    const ending = await shell.run({ ...command, sudo }, watching, signal);
    // The password or sudoers has changed since.
    if (WRONG_PASSWORD.test(complaints) && this.password !== undefined) this.wrong.add(this.password);
    if (WRONG_PASSWORD.test(complaints) || WANTS_PASSWORD.test(complaints)) this.known = undefined;
    return ending;
  }

  private async find(account: Account, signal: AbortSignal): Promise<SudoFunction> {
    const free = await this.check("sudo -k -n true||sudo -k -n -v||{ sudo -k -n -l >/dev/null&&exit 7;}", signal);
    // Any other complaint, such as a missing sudo, is the command's to report.
    if (free.status === 0 || !WANTS_PASSWORD.test(free.stderr)) return (this.known = WITHOUT_PASSWORD);
    const someAreFree = free.status === 7;

    const key = `sudo:${account.name}`;
    for await (const { password, typed } of this.passwords(account, key, signal)) {
      const sudo = withPassword(password);
      const { status, stderr } = await this.check("env sudo -k;sudo -v", signal, sudo);
      if (WRONG_PASSWORD.test(stderr)) {
        this.wrong.add(password);
        continue;
      }
      const forgets = WANTS_PASSWORD.test(stderr);
      if (status !== 0 && !forgets) throw boardsayError("sudo.failed", account.name, stderr.trim().slice(0, 300));
      if (typed) this.person.secretWorked(key, password);
      this.password = password;
      // A command that needs no password would find it on its stdin.
      return (this.known = !forgets ? sudo : someAreFree ? WITHOUT_PASSWORD : withPasswordEachTime(password));
    }
    if (someAreFree) return WITHOUT_PASSWORD;
    throw boardsayError(this.wrong.size > 0 ? "sudo.refused" : "sudo.no-password", account.name);
  }

  /** The login's own first. None that sudo has refused comes again. */
  private async *passwords(
    account: Account,
    key: string,
    signal: AbortSignal,
  ): AsyncGenerator<{ password: string; typed: boolean }> {
    for (const password of new Set([account.password, this.configured]))
      if (password !== undefined && !this.wrong.has(password)) yield { password, typed: false };
    const prompt = t("Password for sudo, as {0}", account.name);
    for (let questions = 0; questions < MOST_QUESTIONS; questions++) {
      const question = { kind: "password", key, prompt, retry: this.asked } as const;
      const password = await unlessAborted(this.person.secret(question), signal);
      if (password === undefined) return;
      if (!this.wrong.has(password)) yield { password, typed: true };
      this.asked = true;
    }
  }

  private async check(
    text: string,
    signal: AbortSignal,
    sudo?: SudoFunction,
  ): Promise<{ status: number; stderr: string }> {
    let stderr = "";
    const sink: Sink = {
      stdout: () => undefined,
      stderr: (chunk) => void (stderr = (stderr + chunk.toString()).slice(-2048)),
      console: () => undefined,
    };
    const ending = await this.shell.run({ text, sudo, timeoutMs: CHECK_MS }, sink, signal);
    signal.throwIfAborted();
    if (ending.kind !== "exited") throw boardsayError("shell.lost");
    return { status: ending.exitCode, stderr };
  }
}
