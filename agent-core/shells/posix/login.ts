import { boardsayError } from "../../errors/error";
import type { Account, LinkEnvironment } from "../../links/environment";
import { t } from "../../locale";
import { type ConsoleSettings, fitsPrompt } from "../console-settings";
import type { Terminal } from "../terminal";
import { leaveMark } from "./line-reader";
import { NOT_A_LOGIN, questionIn, waitingFor } from "./prompts";
import { lastLine, lastRows } from "./screen";
import { typeLine } from "./typing";

const ANSWER_MS = 3000;
/** BusyBox takes Ctrl-C for a wrong password, and pauses for three seconds. */
const RESPAWN_MS = 10_000;
const VERDICT_MS = 30_000;
const MOST_ATTEMPTS = 4;
const PASSWORD =
  /^(\S+'s )?(password|passwort|kennwort|mot de passe|contraseña|senha|wachtwoord|hasło|lösenord|пароль|密码|密碼|口令|パスワード|암호)( for \S+)? ?[:：]/i;

/** Logs in at a login prompt, and remembers the password for the next reboot. */
export class Login implements Account {
  readonly name: string;
  private readonly user: string;
  private candidate?: { text: string; typedByPerson: boolean; proven?: boolean };
  /** What the console was last given, since it showed a shell. */
  private given?: "user" | "password";
  private prompt = "";
  private attempts = 0;
  private asked = false;
  private readonly wrong = new Set<string>();

  constructor(
    private readonly terminal: Terminal,
    private readonly settings: ConsoleSettings,
    private readonly environment: LinkEnvironment,
  ) {
    this.user = settings.user ?? "root";
    this.name = `${this.user}@${terminal.link.address}`;
    const text = settings.passwordEnv === undefined ? undefined : environment.env[settings.passwordEnv];
    if (text !== undefined) this.candidate = { text, typedByPerson: false };
  }

  get password(): string | undefined {
    return this.candidate?.proven ? this.candidate.text : undefined;
  }

  get inProgress(): boolean {
    return this.given !== undefined;
  }

  /** A profile that asks for a user name of its own shows another prompt than the login did. */
  recognises(prompt: string): boolean {
    return !this.given || [prompt, ""].includes(this.prompt) || /login: *$/.test(prompt);
  }

  /** Types the user's name. A login prompt that has come back means that the last attempt was refused. */
  async sendUser(prompt: string): Promise<void> {
    const { terminal } = this;
    if (this.given === "password") this.noteRefusal();
    this.given = undefined;
    const hopeless = ++this.attempts > MOST_ATTEMPTS || (this.wrong.size > 0 && !this.candidate && !(await this.ask()));
    if (hopeless) {
      await this.giveUp();
      throw boardsayError("console.refused", this.name);
    }
    if (!(await typeLine(terminal, bytesOf(this.user), terminal.link.enter))) return;
    [this.given, this.prompt] = ["user", prompt];
    await terminal.until((heard) => this.asksForPassword() || waitingFor(heard), ANSWER_MS);
  }

  /** Only in answer to the user's name, and never where a password is being changed. */
  asksForPassword(): boolean {
    if (this.given !== "user") return false;
    const { heard } = this.terminal;
    const [line, rows] = [lastLine(heard).trim(), lastRows(heard, 20)];
    if (rows.slice(0, -1).some((row) => NOT_A_LOGIN.test(row))) return false;
    if (fitsPrompt(line, this.settings.passwordPrompt) || PASSWORD.exec(line)?.[0] === line) return true;
    // A kernel message with no timestamp may have landed after the prompt.
    const buried = line === "" && PASSWORD.test(rows[0] ?? "") && !/timed out|incorrect|login/i.test(rows.join());
    return buried && !waitingFor(heard) && questionIn(heard) === undefined;
  }

  async sendPassword(): Promise<void> {
    const { terminal } = this;
    const password = this.candidate ?? (await this.ask());
    // Some logins print the prompt before they turn echo off and flush their input.
    await terminal.settle(50);
    // Login gives up after a minute. A password typed then would be echoed, and logged as a name.
    const stillAsks = this.asksForPassword();
    if (!password) {
      if (stillAsks) await this.giveUp();
      throw boardsayError("console.no-password", this.name);
    }
    if (!stillAsks) return;
    terminal.take();
    await terminal.send(bytesOf(password.text) + terminal.link.enter, true);
    this.given = "password";
    await terminal.until((heard) => /\n\s*\S/.test(heard) || waitingFor(heard), VERDICT_MS);
    // A login that leaves echo on must not get the password into a message.
    if (terminal.heard.startsWith(bytesOf(password.text) + "\r")) terminal.take(bytesOf(password.text).length);
  }

  /** A shell has answered, so the password that led to it is right. */
  succeeded(): void {
    const { candidate, given } = this;
    [this.given, this.attempts] = [undefined, 0];
    if (given !== "password" || !candidate) return;
    if (candidate.typedByPerson) this.environment.person.secretWorked(this.name, candidate.text);
    this.candidate = { text: candidate.text, typedByPerson: false, proven: true };
  }

  /** Whatever comes next on the console is no answer to this attempt. */
  abandon(): void {
    [this.given, this.attempts] = [undefined, 0];
  }

  private noteRefusal(): void {
    const { candidate } = this;
    // A password has no echo to check. One that has worked is not wrong just because a noisy line refused it.
    if (candidate?.proven && this.terminal.hasLostBytes) return void (candidate.proven = false);
    if (candidate) this.wrong.add(candidate.text);
    this.candidate = undefined;
  }

  private async ask(): Promise<Login["candidate"]> {
    const [key, retry] = [this.name, this.asked];
    const prompt = t("Password for {0}", key);
    const text = await this.environment.person.secret({ kind: "password", key, prompt, retry });
    this.asked = true;
    if (text === undefined) return undefined;
    // The first answer may be a kept copy of what the board has just refused.
    if (!retry && this.wrong.has(text)) return this.ask();
    return (this.candidate = { text, typedByPerson: true });
  }

  /** Ends the attempt, so that the next connection finds a getty and not a bare `login`, which nothing identifies. */
  private async giveUp(): Promise<void> {
    const { terminal, settings } = this;
    const atLogin = (heard: string): boolean =>
      waitingFor(heard) === "login" || fitsPrompt(lastLine(heard), settings.loginPrompt);
    const wasAtLogin = atLogin(terminal.take());
    await terminal.send("\x03");
    if ((await terminal.until(atLogin, RESPAWN_MS)) ?? (wasAtLogin && !terminal.heard.includes("\n")))
      await leaveMark(terminal, "login");
  }
}

function bytesOf(text: string): string {
  return Buffer.from(text).toString("latin1");
}
