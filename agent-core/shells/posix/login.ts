import { type BoardsayError, boardsayError } from "../../errors/error";
import type { ConsoleSettings } from "../console-settings";
import type { LinkEnvironment } from "../../links/environment";
import { t } from "../../locale";
import { readable, waitingFor } from "./screen";
import type { Terminal } from "../terminal";
import { typeLine } from "./typing";

const ANSWER_MS = 10_000;
const MOST_REFUSALS = 4;

/** Logs in at a login prompt, and remembers the password for the next reboot. */
export class Login {
  private readonly user: string;
  private readonly key: string;
  private password?: { text: string; typedByPerson: boolean; triesLeft: number };
  private asked = false;
  private refusals = 0;

  constructor(
    private readonly terminal: Terminal,
    settings: ConsoleSettings,
    private readonly environment: LinkEnvironment,
  ) {
    this.user = settings.user ?? "root";
    this.key = `${this.user}@${terminal.link.address}`;
    const text = settings.passwordEnv === undefined ? undefined : environment.env[settings.passwordEnv];
    // A password has no echo to check, so a refusal may be the line's fault and earns one more try.
    if (text !== undefined) this.password = { text, typedByPerson: false, triesLeft: 2 };
  }

  /** One attempt. Afterwards the console shows a shell, or the login prompt again. */
  async attempt(): Promise<void> {
    const { terminal } = this;
    if (this.refusals >= MOST_REFUSALS || (this.password?.triesLeft === 0 && !(await this.ask()))) throw this.refused();
    if (!(await typeLine(terminal, bytesOf(this.user), terminal.link.enter))) return;
    const asksForPassword = (heard: string): boolean => waitingFor(heard) === "password" || /Password: /.test(heard);
    await terminal.until((heard) => asksForPassword(heard) || waitingFor(heard), ANSWER_MS);

    if (asksForPassword(terminal.heard)) {
      const password = this.password ?? (await this.ask());
      if (!password) {
        await terminal.send("\x03");
        throw boardsayError("console.no-password", this.key);
      }
      // Some logins print the prompt before they turn echo off and flush their input.
      await terminal.settle(50);
      // Login gives up after a minute. A password typed then would be echoed, and logged as a name.
      if (/timed out|login: /i.test(terminal.heard.split(/password/i).at(-1) ?? "")) return;
      terminal.take();
      await terminal.send(bytesOf(password.text) + terminal.link.enter, true);
      await terminal.until((heard) => waitingFor(heard) ?? /incorrect/i.test(heard), ANSWER_MS);
    }
    if (/login incorrect/i.test(readable(terminal.heard)) || waitingFor(terminal.heard) === "login") {
      this.refusals++;
      if (this.password) this.password.triesLeft--;
    }
  }

  /** A shell has answered, so the password that led to it is right. */
  succeeded(): void {
    this.refusals = 0;
    if (!this.password) return;
    if (this.password.typedByPerson) this.environment.person.secretWorked(this.key, this.password.text);
    this.password = { text: this.password.text, typedByPerson: false, triesLeft: 3 };
  }

  private async ask(): Promise<Login["password"]> {
    const prompt = t("Password for {0}", this.key);
    const text = await this.environment.person.secret({ kind: "password", key: this.key, prompt, retry: this.asked });
    this.asked = true;
    if (text === undefined) return undefined;
    return (this.password = { text, typedByPerson: true, triesLeft: 1 });
  }

  private refused(): BoardsayError {
    this.refusals = 0;
    return boardsayError("console.refused", this.key);
  }
}

function bytesOf(text: string): string {
  return Buffer.from(text).toString("latin1");
}
