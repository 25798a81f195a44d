import { BoardsayError, boardsayError } from "../errors/error";
import type { Account, LinkEnvironment } from "../links/environment";
import type { Link } from "../links/link";
import { catchCountdown } from "./catch-countdown";
import type { ConsoleSettings } from "./console-settings";
import { PythonShell } from "./micropython/python-shell";
import { attachLinuxShell, type LinuxShell } from "./posix/linux-shell";
import { Login } from "./posix/login";
import { UBootFound } from "./posix/reach-shell";
import { dialectOf, isFollowed, shellNameOf } from "./prompt/dialects";
import type { PromptShell } from "./prompt/prompt-shell";
import type { Command, Ending, Shell, Sink } from "./shell";
import { Terminal } from "./terminal";

/** Attaches to the shell on a board's console. The link is the shell's from here on, even if this fails. */
export async function openConsoleShell(
  link: Link,
  settings: ConsoleSettings,
  environment: LinkEnvironment,
  signal: AbortSignal,
): Promise<Shell> {
  const terminal = new Terminal(link);
  const login = new Login(terminal, settings, environment);
  const promptShell = async (name: string, signal: AbortSignal, found?: { prompt: string }): Promise<PromptShell> => {
    const { PromptShell } = await import("./prompt/prompt-shell");
    const shell = new PromptShell(terminal, { ...dialectOf(name, settings.shell), ...found });
    await shell.reachPrompt(signal);
    return shell;
  };
  const attach: Attach = (signal) =>
    attachLinuxShell(terminal, login, settings, environment, signal).catch((error: unknown) => {
      if (!(error instanceof UBootFound)) throw error;
      return promptShell("uboot", signal, { prompt: error.prompt });
    });
  try {
    const name = shellNameOf(settings.shell);
    if (name === "micropython") {
      const shell = new PythonShell(terminal, environment.person);
      await shell.reachPrompt(signal);
      return shell;
    }
    if (!isFollowed(name)) return await promptShell(name!, signal);
    return new FollowingShell(link, login, await attach(signal), attach, settings.autobootKey);
  } catch (error) {
    await link.close();
    throw error;
  }
}

type Attach = (signal: AbortSignal) => Promise<LinuxShell | PromptShell>;

/** A console that moves between U-Boot and Linux. */
class FollowingShell implements Shell {
  readonly closed: Promise<void>;
  /** False while a question keeps the console from any shell. */
  private attached = true;

  constructor(
    private readonly link: Link,
    readonly account: Account,
    private present: LinuxShell | PromptShell,
    private readonly attach: Attach,
    private readonly autobootKey: string | undefined,
  ) {
    this.closed = link.closed.then(() => undefined);
  }

  get name(): string {
    return this.present.name;
  }

  get bytesPerSecond(): number {
    return this.link.bytesPerSecond;
  }

  async follow(signal: AbortSignal): Promise<boolean> {
    if (this.attached && !this.present.mayHaveMoved) return false;
    await this.attachAnew(signal);
    return true;
  }

  async run(command: Command, sink: Sink, signal: AbortSignal): Promise<Ending & { exact: boolean }> {
    if (!this.attached) await this.attachAnew(signal);
    const started = performance.now();
    const { present } = this;
    const stopCatching = command.stopsInUBoot ? catchCountdown(this.link, this.autobootKey) : undefined;
    try {
      const ending = await present.run(command, sink, signal);
      if (ending.kind !== "rebooted" || !command.reboots || signal.aborted) return ending;
      // Linux has already waited for its own return.
      if ("sawUBoot" in present ? present.sawUBoot : present.mayHaveMoved) {
        const failure = await this.attachAnew(signal).catch((error: Error) => error);
        if (failure instanceof BoardsayError) sink.console(failure.message);
        if (failure) return ending;
      }
      if (ending.backAfterMs === undefined && this.present === present) return ending;
      const missed = command.stopsInUBoot && this.name !== "uboot" ? { missedUBoot: true as const } : {};
      return { ...ending, ...missed, backAfterMs: Math.round(performance.now() - started) };
    } catch (error) {
      throw error instanceof UBootFound ? boardsayError("console.uboot", this.link.address) : error;
    } finally {
      stopCatching?.();
    }
  }

  giveBack(): Promise<void> | undefined {
    return "giveBack" in this.present ? this.present.giveBack() : undefined;
  }

  close(): Promise<void> {
    return this.present.close();
  }

  private async attachAnew(signal: AbortSignal): Promise<void> {
    this.attached = false;
    try {
      await this.present.detach();
      this.present = await this.attach(signal);
      this.attached = true;
    } catch (error) {
      // The port stays open at a question, since a console that is opened anew shows nothing of it.
      const id = error instanceof BoardsayError && error.id;
      if (id !== "console.question" && id !== "console.password-expired") await this.link.close();
      throw error;
    }
  }
}
