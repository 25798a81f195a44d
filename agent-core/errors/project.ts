import type { ErrorEntry } from "./entry";

/** Of settings, rules and the files that Boardsay stores. */
export const projectErrors = {
  "settings.broken": {
    code: "settings",
    cause: "Nothing can run until {0} is fixed: {1}",
    next: "For all problems, run: boardsay check",
  },
  "settings.unreadable": {
    code: "settings",
    cause: "Nothing can run, because the settings cannot be read: {0}.",
    next: "Check the connection to the workspace and who may read .boardsay, then try again.",
  },
  "remote.link": {
    code: "settings",
    cause: "{0} is a symbolic link, and a remote window cannot tell where it leads.",
    next: "Name the file or folder that it points to.",
  },
  "remote.no-tasks": {
    code: "settings",
    cause: "This workspace is only a file system, with no machine to run a task on.",
    next: "Open it with Remote-SSH, in WSL, in a container or on this computer.",
  },
  "remote.task-not-started": {
    code: "connect",
    cause: "The task could not be started where the workspace is: {0}.",
    next: "Check the window's connection, and that /tmp can be written there.",
  },
  "settings.not-edited": {
    code: "settings",
    cause: "{0} was left as it is. Line {1}: {2}",
    next: "Fix that line, and try again.",
  },
  "settings.no-project": {
    code: "settings",
    cause: "There is no .boardsay folder here or above.",
    next: "Run this inside a project.",
  },
  "board.unknown": { code: "settings", cause: 'There is no board "{0}".', next: "The boards are: {1}." },
  "board.no-console": { code: "settings", cause: "{0} has no console to ask on.", next: 'Name one as its "fallback".' },
  "board.no-address": {
    code: "connect",
    cause: "{0} has no IPv4 address.",
    next: "Check its cable and its DHCP server.",
  },
  "rule.unknown": { code: "settings", cause: 'There is no rule "{0}".', next: 'Ask for "help" to list the rules.' },
  "rule.misspelt": { code: "settings", cause: 'There is no rule "{0}".', next: 'Did you mean "{1}"?' },
  "rule.off": {
    code: "settings",
    cause: "The rule {0} is switched off.",
    next: 'Switch it on in the Rules view, or remove its "enabled": false.',
  },
  "rule.pack-off": {
    code: "settings",
    cause: "The rule {0} is switched off with its pack, {1}.",
    next: 'Switch the pack on in the Rules view, or in "packs" in project.json.',
  },
  "rule.broken": {
    code: "settings",
    cause: "The rule {0} cannot be used, because of an error in {1}.",
    next: "To see the error, open that file, or run: boardsay check",
  },
  "rule.file-off": {
    code: "settings",
    cause: "Nothing was saved, because the pack {0} is switched off.",
    next: 'Switch the pack on in the Rules view, or in "packs" in project.json.',
  },
  "settings.unsaved": {
    code: "settings",
    cause: "{0} has unsaved changes, so it was not edited.",
    next: "Save it, and try again.",
  },
  "rule.nested-routine": {
    code: "settings",
    cause: "{0} is a routine, and cannot be a step of {1}.",
    next: "List its steps there.",
  },
  "rule.bad-command": { code: "settings", cause: "{0}", next: "Change the command, and try again." },
  "rule.bad-argument": {
    code: "settings",
    cause: "The argument {0} has an unknown type, or a default that does not fit.",
    next: "Use integer, name, text or path.",
  },
  "rule.no-keyword": { code: "settings", cause: "The rule has no keyword.", next: "Give at least one keyword." },
  "rule.long-example": {
    code: "limit",
    cause: "An example has at most {0} characters.",
    next: "Teach a shorter sentence.",
  },
  "store.newer": { code: "settings", cause: "{0} is from a newer Boardsay.", next: "Update Boardsay." },
  "store.not-utf8": { code: "settings", cause: "{0} is not UTF-8.", next: "Save it so, and try again." },
} satisfies Record<string, ErrorEntry>;
