/** By the words that a shell reports them in, which unlike their numbers are the same on every machine. */
const SIGNALS: Record<string, string> = {
  Hangup: "SIGHUP",
  Quit: "SIGQUIT",
  "Illegal instruction": "SIGILL",
  "Trace/breakpoint trap": "SIGTRAP",
  Aborted: "SIGABRT",
  "Bus error": "SIGBUS",
  "Floating point exception": "SIGFPE",
  "Arithmetic exception": "SIGFPE",
  Killed: "SIGKILL",
  "User defined signal 1": "SIGUSR1",
  "Segmentation fault": "SIGSEGV",
  "User defined signal 2": "SIGUSR2",
  "Alarm clock": "SIGALRM",
  Terminated: "SIGTERM",
  "CPU time limit exceeded": "SIGXCPU",
  "File size limit exceeded": "SIGXFSZ",
  "Bad system call": "SIGSYS",
};
/** Shells say nothing of these two, and their numbers are the same everywhere. */
const SILENT: Record<number, string> = { 130: "SIGINT", 141: "SIGPIPE" };

const REPORT = new RegExp(`(${Object.keys(SIGNALS).join("|")})( +\\(core dumped\\))?(?: [^\\n]*)?\\n?$`);

export interface Death {
  signal: string;
  dumpedCore: boolean;
  /** False where the program may as well have exited with this status by itself. */
  certain: boolean;
}

/** A status above 128 alone proves nothing: `exit(-117)` also gives 139. The shell's last words do. */
export function deathOf(exitCode: number, stderr: string): Death | undefined {
  const report = exitCode > 128 ? REPORT.exec(stderr.slice(-2000)) : null;
  if (report) return { signal: SIGNALS[report[1]!]!, dumpedCore: report[2] !== undefined, certain: true };
  const signal = SILENT[exitCode];
  return signal === undefined ? undefined : { signal, dumpedCore: false, certain: false };
}
