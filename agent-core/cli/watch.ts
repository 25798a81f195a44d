import { once } from "node:events";
import { newWatcher } from "../composition/watcher";
import { boardsayError } from "../errors/error";
import { t } from "../locale";
import { entryFor } from "../project/choose-board";
import type { Session } from "../request/session";
import { isWell, reportLines, reportOf, type Report } from "../watches/report";
import { Schedule } from "../watches/schedule";
import { watchesStatedIn } from "../watches/settings";
import type { Watch } from "../watches/watch";
import type { Watcher } from "../watches/watcher";
import { cardText } from "./card";
import { CANCELLED } from "./exit-status";
import { untilInterrupted } from "./interruption";
import { openSession, warnOfProblems } from "./open-session";
import { colours, coloursFor, plain, printError, printJson, say } from "./print";
import type { RequestFlags } from "./requests";
import { askYes, hasTerminal, personAtTerminal } from "./terminal";
import { installText } from "./watch-install";
import { grantText } from "../watches/grant-text";

export interface WatchFlags extends RequestFlags {
  once?: boolean;
  due?: boolean;
  install?: "cron" | "systemd";
  resume?: string;
}

function print(report: Report): void {
  const paint = coloursFor(process.stdout);
  const hints = [
    ...(report.status === "not-granted" ? [t("To grant it, run: boardsay watch --once --yes")] : []),
    ...(report.repairsStopped ? [t("To try again, run: boardsay watch --resume {0}", JSON.stringify(report.id))] : []),
  ];
  const status = (isWell(report) ? paint.green : paint.red)(report.status);
  const lines = plain([...reportLines(report), ...hints].join("\n  "));
  console.log(
    `${paint.dim(new Date().toLocaleString("sv"))} ${plain(`${report.id} · ${report.board}`)} · ${status}: ${lines}`,
  );
}

/** Shows what would run unattended, and takes the grant. A person at the terminal also gives passwords now. */
async function grant(session: Session, watcher: Watcher, watch: Watch, flags: WatchFlags): Promise<void> {
  const { settings, fault, board } = watch;
  const store = watcher.store(watch);
  if (fault || settings.enabled === false) return;
  if (hasTerminal(flags) && !flags.once)
    await session.connections.connect(entryFor(session.project, board)).catch((error) => printError(error, false));
  if (store.granted || !(flags.yes || hasTerminal(flags))) return;
  if (!flags.json || !flags.yes) {
    const [about, ...rest] = grantText(session, watch, (plan) => cardText(plan, colours));
    say([`${colours.bold(plain(settings.id))}: ${plain(about!)}`, ...rest].join("\n"));
  }
  if (flags.yes || (await askYes(t("Grant it?"), false))) store.grant();
}

async function keepWatch(watcher: Watcher, flags: WatchFlags, signal: AbortSignal): Promise<number> {
  const told = new Map<string, string>();
  const checked = ({ key }: Watch, report: Report): void => {
    const gist = JSON.stringify([report.status, report.cause, report.undelivered.length]);
    if (flags.json) printJson(report);
    else if (told.get(key) !== gist || report.alerts.length > 0 || report.repair) print(report);
    told.set(key, gist);
  };
  const failed = (error: unknown): void => void (signal.aborted || printError(error, flags.json));
  const schedule = new Schedule(watcher, { checked, failed });
  say(colours.dim(t("Watching. Only changes are printed. Ctrl-C ends it.")));
  await Promise.all(watcher.watches.map((one) => watcher.check(one).then((report) => checked(one, report), failed)));
  schedule.refresh();
  if (!signal.aborted) await once(signal, "abort");
  schedule.stop();
  return 0;
}

async function checkOnce(watcher: Watcher, { json, due }: WatchFlags): Promise<number> {
  const reports = await Promise.all(watcher.watches.map((one) => watcher.check(one, due)));
  const ok = reports.every(isWell);
  // cron mails whatever is printed, so a round with no news prints nothing.
  const worthTelling = (report: Report): boolean =>
    !due || report.alerts.length > 0 || !["ok", "bad", "paused"].includes(report.status);
  if (json) printJson({ ok, watches: reports });
  else reports.filter(worthTelling).forEach(print);
  return ok ? 0 : 1;
}

async function resume(watcher: Watcher, id: string): Promise<number> {
  const chosen = watcher.watches.filter(({ settings }) => settings.id === id);
  if (chosen.length === 0) throw boardsayError("watch.unknown", id);
  for (const one of chosen) await watcher.resumeRepairs(one).then(() => print(reportOf(one, watcher.store(one))));
  return 0;
}

export function watch(flags: WatchFlags): Promise<number> {
  const session = openSession(personAtTerminal(flags));
  const watcher = newWatcher(session, { eager: flags.once && !flags.due });
  const close = (): Promise<unknown> => watcher.close().then(() => session.close());
  return untilInterrupted(async (signal) => {
    signal.addEventListener("abort", () => void close());
    try {
      const { project } = session;
      warnOfProblems(project);
      // Throws where broken settings let nothing run.
      session.plan({ kind: "rules", text: "", calls: [] });
      if (watcher.watches.length === 0) {
        throw boardsayError(watchesStatedIn(project, "project").length > 0 ? "watch.ignored" : "watch.none");
      }
      if (flags.resume !== undefined) return await resume(watcher, flags.resume);
      if (flags.install) return (process.stdout.write(installText(flags.install, project, process.env)), 0);
      for (const one of watcher.watches) await grant(session, watcher, one, flags);
      return await (flags.once ? checkOnce(watcher, flags) : keepWatch(watcher, flags, signal));
    } catch (error) {
      if (signal.aborted) return CANCELLED;
      throw error;
    } finally {
      await close();
    }
  });
}
