import type { ErrorEntry } from "./entry";

/** Of requests, their approval and the journal. */
export const requestErrors = {
  "request.too-long": {
    code: "limit",
    cause: "This request is longer than {0} characters.",
    next: "Ask for one thing at a time.",
  },
  "request.too-many-steps": {
    code: "limit",
    cause: "This plan has more than {0} steps.",
    next: "Ask for fewer boards at a time.",
  },
  "request.no-terminal": {
    code: "unconfirmed",
    cause: "{0} needs confirming, and there is no terminal to ask on.",
    next: "To confirm it, add {1}.",
  },
  "request.client-cannot-ask": {
    code: "unconfirmed",
    cause: "This step needs confirming, and this client cannot ask the person.",
    next: 'Reads run unasked where policy.read is "auto".',
  },
  "request.no-answer": {
    code: "unconfirmed",
    cause: "No confirmation came in time, so nothing was run.",
    next: "Ask again when the person is there.",
  },
  "request.declined": {
    code: "unconfirmed",
    cause: "The person did not confirm this, so it was not run.",
    next: "Ask them what they want instead.",
  },
  "request.stopped": {
    code: "unconfirmed",
    cause: "Stopped before the command was sent.",
    next: "Ask again to run it.",
  },
  "request.changed": {
    code: "unconfirmed",
    cause: "The settings or the board changed meanwhile, so the rest was not run.",
    next: "Ask again for what is left.",
  },
  "request.other-command": {
    code: "unconfirmed",
    cause: "This board needs another command than the one shown.",
    next: "Ask again.",
  },
  "request.unknown-outcome": {
    code: "unconfirmed",
    cause: "The outcome of {0} on {1} is unknown: it began, and was not seen to end.",
    next: "Look at the board, then add --repeat-unknown to run it again, or --skip-unknown to go on without it.",
  },
  "request.refused": { code: "settings", cause: "{0}", next: "The step was not run." },
  "request.bad-source": {
    code: "settings",
    cause: "The command line has no request, or more than one.",
    next: "Give one of these: a request, --stdin, or --rule with its --arg values.",
  },
  "request.bad-arg": {
    code: "settings",
    cause: "An --arg has no name, or no value.",
    next: "Write each --arg as NAME=VALUE.",
  },
  "probe.failed": {
    code: "connect",
    cause: "Nothing was run, because {0} did not answer the check before it: {1}",
    next: "Check the link and the board's shell, and ask again.",
  },
  "journal.nothing-left": {
    code: "settings",
    cause: "No unfinished step is left to go on from.",
    next: "Ask again to start afresh.",
  },
  "journal.resumed-elsewhere": {
    code: "unconfirmed",
    cause: "This plan has meanwhile been taken up elsewhere, so nothing more was run here.",
    next: "Look in the history to see how far it came.",
  },
  "journal.no-entry": {
    code: "settings",
    cause: "The journal has no such entry.",
    next: "To list them, run: boardsay history",
  },
  "editor.no-file": { code: "settings", cause: "No file is chosen.", next: "Choose a file in the Explorer first." },
  "editor.auto-save": {
    code: "unconfirmed",
    cause: "Auto Save does not write to a board.",
    next: "Save the file yourself when it is ready.",
  },
  "editor.not-sent": {
    code: "unconfirmed",
    cause: "It was not sent to the board.",
    next: "Your changes are still in the editor: save again.",
  },
  "editor.output-dropped": {
    code: "limit",
    cause: "This output has made room for newer ones.",
    next: "Run the command again.",
  },
  "editor.no-console-log": {
    code: "settings",
    cause: "Nothing has been heard on a serial console of {0} yet.",
    next: "Open its console first.",
  },
} satisfies Record<string, ErrorEntry>;
