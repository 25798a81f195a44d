import type { ConsoleSettings } from "./console-settings";
import type { Link } from "../links/link";
import type { LinkEnvironment } from "../links/environment";
import { catchCountdown } from "./catch-countdown";
import { attachLinuxShell, type LinuxShell } from "./posix/linux-shell";
import { UBootFound } from "./posix/reach-shell";
import { dialectOf, isFollowed, shellNameOf } from "./prompt/dialects";
import { PromptShell } from "./prompt/prompt-shell";
import type { Command, Ending, Shell, Sink } from "./shell";
import { Terminal } from "./terminal";

/** Attaches to the shell on a board's console. The link is the shell's from here on, even if this fails. */
export async function openConsoleShell(
  link: Link,
  settings: ConsoleSettings,
  environment: LinkEnvironment,
  signal: AbortSignal,
): Promise<Shell> {
  const promptShell = async (name: string, signal: AbortSignal, found?: { prompt: string }): Promise<PromptShell> => {
    const shell = new PromptShell(new Terminal(link), { ...dialectOf(name, settings.shell), ...found });
    await shell.reachPrompt(signal);
    return shell;
  };
  const attach: Attach = (signal, heard) =>
    attachLinuxShell(link, settings, environment, signal, heard).catch((error: unknown) => {
      if (!(error instanceof UBootFound)) throw error;
      return promptShell("uboot", signal, { prompt: error.prompt });
    });
  try {
    const name = shellNameOf(settings.shell);
    if (!isFollowed(name)) return await promptShell(name!, signal);
    return new FollowingShell(link, await attach(signal), attach, settings.autobootKey);
  } catch (error) {
    await link.close();
    throw error;
  }
}

type Attach = (signal: AbortSignal, heard?: string) => Promise<LinuxShell | PromptShell>;

/** A console that moves between U-Boot and Linux. */
class FollowingShell implements Shell {
  readonly closed: Promise<void>;

  constructor(
    private readonly link: Link,
    private present: LinuxShell | PromptShell,
    private readonly attach: Attach,
    private readonly autobootKey: string | undefined,
  ) {
    this.closed = link.closed.then(() => undefined);
  }

  get name(): string {
    return this.present.name;
  }

  async follow(signal: AbortSignal): Promise<boolean> {
    if (!this.present.mayHaveMoved) return false;
    await this.attachAnew(signal);
    return true;
  }

  async run(command: Command, sink: Sink, signal: AbortSignal): Promise<Ending & { exact: boolean }> {
    const started = performance.now();
    const { present } = this;
    const stopCatching = command.stopsInUBoot ? catchCountdown(this.link, this.autobootKey) : undefined;
    try {
      const ending = await present.run(command, sink, signal);
      if (ending.kind !== "rebooted" || !command.reboots || signal.aborted) return ending;
      if (
        present.mayHaveMoved &&
        !(await this.attachAnew(signal).then(
          () => true,
          () => false,
        ))
      )
        return ending;
      if (ending.backAfterMs === undefined && this.present === present) return ending;
      const missed = command.stopsInUBoot && this.name !== "uboot" ? { missedUBoot: true as const } : {};
      return { ...ending, ...missed, backAfterMs: Math.round(performance.now() - started) };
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
    try {
      this.present = await this.attach(signal, await this.present.detach());
    } catch (error) {
      await this.link.close();
      throw error;
    }
  }
}
