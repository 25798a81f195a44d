import { distance } from "fastest-levenshtein";
import { boardsayError } from "../../errors/error";
import type { Account, LinkEnvironment } from "../../links/environment";
import { t } from "../../locale";
import { type ConsoleSettings, fitsPrompt } from "../console-settings";
import { isLinkLost, type Terminal } from "../terminal";
import { SYNTAX_ERROR } from "./frames";
import { withoutOneLine } from "./kernel-lines";
import { leaveMark } from "./line-reader";
import { NOT_A_LOGIN, questionIn, waitingFor } from "./prompts";
import { lastLine, lastRows } from "./screen";
import { typeLine } from "./typing";

const ANSWER_MS = 3000;
/** BusyBox takes Ctrl-C for a wrong password, and pauses for three seconds. */
const RESPAWN_MS = 10_000;
const VERDICT_MS = 30_000;
const MOST_ATTEMPTS = 4;
/** A getty sets the tty up for the line end that it gets first. After a frame's LF, a CR is only echoed. */
const UNENDED = /\^M$/;
const PASSWORD =
  /^(\S+'s )?(password|passwort|kennwort|mot de passe|contraseña|senha|wachtwoord|hasło|lösenord|пароль|密码|密碼|口令|パスワード|암호)( for \S+)? ?[:：]/i;

/** Logs in at a login prompt, and remembers the password for the next reboot. */
export class Login implements Account {
  readonly name: string;
  private readonly user: string;
  /** `proven` is true for a password that has worked, and false while such a one has its second try. */
  private candidate?: { text: string; typedByPerson: boolean; proven?: boolean };
  /** What the console was last given, since it showed a shell. */
  private given?: "user" | "password";
  private prompt = "";
  /** How this console last asked for the password. */
  private passwordPrompt?: string;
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
    if (!(await typeLine(terminal, bytesOf(this.user), true))) return;
    [this.given, this.prompt] = ["user", prompt];
    await terminal.until((heard) => this.asksForPassword() || waitingFor(heard) || UNENDED.test(heard), ANSWER_MS);
    if (UNENDED.test(terminal.heard)) {
      this.given = undefined;
      await this.interrupt();
    }
  }

  /** Only in answer to the user's name, and never where a password is being changed. */
  asksForPassword(): boolean {
    if (this.given !== "user") return false;
    const { heard } = this.terminal;
    const [line, rows] = [lastLine(heard).trim(), lastRows(heard, 20)];
    if (rows.slice(0, -1).some((row) => NOT_A_LOGIN.test(row))) return false;
    if (this.isPasswordPrompt(line) || this.showsDamagedPrompt()) return true;
    // A kernel message with no timestamp may have landed after the prompt.
    const buried = line === "" && PASSWORD.test(rows[0] ?? "") && !/timed out|incorrect|login/i.test(rows.join());
    return buried && !waitingFor(heard) && questionIn(heard) === undefined;
  }

  /** A frame that crossed a logout on the wire was taken for a name, and that login now waits for its password. */
  tookFrameForName(): boolean {
    const [asked = "", name = ""] = lastRows(this.terminal.heard, 2).reverse();
    return this.isPasswordPrompt(asked) && name.endsWith(SYNTAX_ERROR);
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
    const line = lastLine(terminal.heard).trim();
    if (this.isPasswordPrompt(line)) this.passwordPrompt = line;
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

  private isPasswordPrompt(line: string): boolean {
    return fitsPrompt(line, this.settings.passwordPrompt) || PASSWORD.exec(line)?.[0] === line;
  }

  /** The prompt at which this password has worked before, but for one byte or one kernel line. */
  private showsDamagedPrompt(): boolean {
    const [known, tail] = [this.passwordPrompt, this.terminal.heard.slice(-300)];
    if (!known || this.candidate?.proven === undefined) return false;
    const line = lastLine(tail);
    if (/[ :：]$/.test(line) && distance(line.trim(), known) <= 1) return true;
    return [...withoutOneLine(tail)].some((repaired) => lastLine(repaired).trim() === known);
  }

  private noteRefusal(): void {
    const { candidate } = this;
    // A password has no echo to check. One that has worked may have been damaged on its way, and gets one more try.
    if (candidate?.proven) return void (candidate.proven = false);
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
    try {
      if (await this.interrupt()) await leaveMark(this.terminal, "login");
    } catch (error) {
      // telnetd hangs up when its login ends, and that must not hide why the login was given up.
      if (!isLinkLost(error)) throw error;
    }
  }

  /** Presses Ctrl-C, and tells whether the console then stands at a login prompt. */
  private async interrupt(): Promise<boolean> {
    const { terminal, settings } = this;
    const atLogin = (heard: string): boolean =>
      waitingFor(heard) === "login" || fitsPrompt(lastLine(heard), settings.loginPrompt);
    const wasAtLogin = atLogin(terminal.take());
    await terminal.send("\x03");
    return (await terminal.until(atLogin, RESPAWN_MS)) ?? (wasAtLogin && !terminal.heard.includes("\n"));
  }
}

function bytesOf(text: string): string {
  return Buffer.from(text).toString("latin1");
}
