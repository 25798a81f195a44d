import type { AnyAuthMethod, Prompt } from "ssh2";
import { type BoardsayError, boardsayError } from "../../errors/error";
import { t } from "../../locale";
import { readKeyFile } from "./keys";
import type { Hop } from "./route";
import type { Secrets } from "./secrets";

type Methods = AsyncGenerator<AnyAuthMethod, void>;

const PASSWORD_TRIES = 3;

/** Chooses each next way to log in to one server. Those that need no person come first. */
export class Login {
  private tries = 0;
  private readonly methods = this.allMethods();
  private readonly name: string;
  private readonly notes = new Set<string>();
  private allowed: string[] = [];
  private prompted = false;
  private asksNothing = false;
  private nobodyAnswers = false;

  constructor(
    private readonly hop: Hop,
    private readonly env: NodeJS.ProcessEnv,
    private readonly secrets: Secrets,
    private readonly fail: (error: unknown) => void,
  ) {
    this.name = `${hop.user}@${hop.address}`;
  }

  /** `allowed` is what the server listed with its last refusal. */
  async next(allowed: string[] | null): Promise<AnyAuthMethod> {
    if (allowed) this.allowed = allowed;
    const { value } = await this.methods.next();
    if (!value) throw this.refusal();
    if (value.type !== "none") this.tries++;
    return value;
  }

  succeeded(): void {
    this.secrets.worked(`ssh:${this.name}`);
  }

  /** A server hangs up after too many failures: OpenSSH says so, and Dropbear says nothing. */
  causeOfHangUp(error: Error): Error {
    return this.tries > 1 || /too many/i.test(error.message) ? this.refusal() : error;
  }

  private refusal(): BoardsayError {
    const id = this.allowed.some((method) => method !== "publickey") ? "ssh.refused" : "ssh.key-refused";
    return boardsayError(id, this.name, [...this.notes].map((note) => ` ${note}`).join(""));
  }

  private async *allMethods(): Methods {
    const { user: username, identityFile, configuredKeys, defaultKeys, agents, passwordEnv } = this.hop;
    // This alone logs in to a development image with a blank password.
    yield { type: "none", username };

    const locked: (() => Promise<AnyAuthMethod | undefined>)[] = [];
    yield* this.keys(identityFile ? [identityFile, ...configuredKeys] : configuredKeys, true, locked);
    // A server hangs up after a few failures, so what the settings name goes before an agent's many keys.
    const password = passwordEnv === undefined ? undefined : this.env[passwordEnv];
    if (password !== undefined) yield* this.password(() => Promise.resolve(password));
    if (passwordEnv !== undefined) {
      this.notes.add(
        password === undefined
          ? t("{0} is not set.", passwordEnv)
          : t("The password in {0} was not accepted.", passwordEnv),
      );
    }
    for (const agent of agents) if (this.allows("publickey")) yield { type: "agent", username, agent };
    yield* this.keys(defaultKeys, false, locked);
    for (const unlock of locked) {
      const method = this.allows("publickey") && (await unlock());
      if (method) yield method;
    }
    // After a key, a server may want the password as well.
    for (let tries = 0; tries < PASSWORD_TRIES && !this.nobodyAnswers; tries++) {
      yield* this.password(() => this.askPassword());
    }
  }

  private async *keys(files: string[], named: boolean, locked: (() => Promise<AnyAuthMethod | undefined>)[]): Methods {
    for (const file of files) {
      if (!this.allows("publickey")) return;
      const key = await readKeyFile(file, this.hop.user, this.secrets);
      if ("problem" in key) {
        if (named) this.notes.add(key.problem);
      } else if (key.locked) {
        if (named) this.notes.add(t("The key {0} needs its passphrase, or an agent that holds it.", file));
        locked.push(() => key.method());
      } else {
        const method = await key.method();
        if (method) yield method;
      }
    }
  }

  /** One try with a password. A server may list keyboard-interactive and then ask nothing. */
  private async *password(password: () => Promise<string>): Methods {
    const username = this.hop.user;
    this.prompted = false;
    if (this.allows("keyboard-interactive")) {
      yield {
        type: "keyboard-interactive",
        username,
        prompt: (_name, instructions, _language, prompts, finish) =>
          void this.answer(instructions, prompts, password).then(finish).catch(this.fail),
      };
      if (this.prompted) return;
      this.asksNothing = true;
    }
    if (this.allows("password")) yield { type: "password", username, password: await password() };
  }

  private async answer(instructions: string, prompts: Prompt[], password: () => Promise<string>): Promise<string[]> {
    const answers: string[] = [];
    for (const { prompt, echo } of prompts) {
      this.prompted = true;
      if (/(current|old)\)? (\w+ )?password/i.test(prompt)) throw boardsayError("ssh.password-expired", this.hop.user);
      const wantsPassword = !echo && /password|密码/i.test(prompt) && !/one.?time|otp|new/i.test(prompt);
      answers.push(await (wantsPassword ? password() : this.askChallenge(`${instructions} ${prompt}`)));
    }
    return answers;
  }

  /** With nobody to ask, the empty password of a development image is still worth one try. */
  private async askPassword(): Promise<string> {
    const question = { kind: "password", key: `ssh:${this.name}`, prompt: t("Password for {0}", this.name) } as const;
    const answer = this.nobodyAnswers ? undefined : await this.secrets.next(question);
    this.nobodyAnswers = answer === undefined;
    return answer ?? "";
  }

  private async askChallenge(text: string): Promise<string> {
    // The server wrote this text, and it may be shown in a terminal.
    const shown = text.replace(/[\p{Cc}\p{Cf}]+/gu, " ").trim();
    const key = `challenge:${this.name}:${shown}`;
    const answer = await this.secrets.next({ kind: "challenge", key, prompt: `${this.name}: ${shown}` });
    if (answer === undefined) throw boardsayError("ssh.unanswered", this.name, shown);
    return answer;
  }

  private allows(method: string): boolean {
    return this.allowed.includes(method) && !(method === "keyboard-interactive" && this.asksNothing);
  }
}
