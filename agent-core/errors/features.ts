import type { ErrorEntry } from "./entry";

/** Of board tests, watches, insights, the assistant and the exported agent. */
export const featureErrors = {
  "test.none": {
    code: "settings",
    cause: "There is no test for this board.",
    next: 'Give a routine "test": true, or use "Save as a test" on a card in the chat.',
  },
  "test.unknown": {
    code: "settings",
    cause: 'There is no test "{0}".',
    next: "The tests are: {1}.",
  },
  "test.no-board": {
    code: "settings",
    cause: "No board is chosen for the tests.",
    next: 'Name one with --board, or as "defaultBoard": {0}',
  },
  "test.broken-rule": {
    code: "settings",
    cause: "A test may be left out, because of the error at {0}.",
    next: "Fix it, or name the tests to run.",
  },
  "test.too-many-rounds": {
    code: "limit",
    cause: "A run has at most {0} rounds.",
    next: "Give --repeat a lower number.",
  },
  "test.cannot-write": {
    code: "settings",
    cause: "The report {0} cannot be written: {1}.",
    next: "Give --junit another file.",
  },
  "test.nothing-to-save": {
    code: "settings",
    cause: "A test is made of cards that ran to their end and had no password.",
    next: "Run the steps in the chat first.",
  },
  "snapshot.none": {
    code: "settings",
    cause: "There is no snapshot yet.",
    next: 'Take one with a request such as "take a snapshot called good".',
  },
  "snapshot.none-of": {
    code: "settings",
    cause: "There is no snapshot of {0} to compare with.",
    next: 'Take one with a request such as "take a snapshot called good".',
  },
  "snapshot.unknown": {
    code: "settings",
    cause: 'There is no snapshot or board "{0}".',
    next: "The latest snapshots are: {1}.",
  },
  "snapshot.damaged": {
    code: "settings",
    cause: "{0} is not a snapshot, or is damaged.",
    next: "Take the snapshot again.",
  },
  "snapshot.one-board": {
    code: "settings",
    cause: "There is no other board to compare {0} with.",
    next: 'Name both, as in "compare evk and rack-3".',
  },
  "watch.none": {
    code: "settings",
    cause: "There is no watch.",
    next: 'Make one with a request such as "every 5 minutes check the disk and tell me if it is over 90%".',
  },
  "watch.ignored": {
    code: "settings",
    cause: "This project's watches are ignored until it is trusted.",
    next: "Run: boardsay trust",
  },
  "watch.unknown": {
    code: "settings",
    cause: 'There is no watch "{0}".',
    next: "To list them, run: boardsay watch --once",
  },
  "watch.cannot-judge": {
    code: "settings",
    cause: "No watch was made, since this result cannot be judged. {0}",
    next: "Ask again with another condition.",
  },
  "watch.untrusted": {
    code: "settings",
    cause: "No watch was made, since this project is not trusted.",
    next: "Trust it, and ask again.",
  },
  "insight.unknown": {
    code: "settings",
    cause: "No insight with this key can be applied.",
    next: "To list them, run: boardsay insights",
  },
  "insight.no-name": {
    code: "settings",
    cause: "The routine has no request yet.",
    next: "Say with --as what you will type to run this routine.",
  },
  "insight.no-project": { code: "settings", cause: "Learnings belong to a project.", next: "Open its folder first." },
  "assistant.not-set-up": { code: "settings", cause: "The assistant is not set up.", next: "Add {0} to {1}." },
  "assistant.no-endpoint": {
    code: "settings",
    cause: "The editor's own models work only in the editor.",
    next: "Set assistant.baseUrl.",
  },
  "assistant.no-editor-model": {
    code: "settings",
    cause: 'The editor has no model "{0}".',
    next: "Run Boardsay: Set Up Assistant.",
  },
  "assistant.no-key": {
    code: "auth",
    cause: "The environment variable {0} is not set.",
    next: "Put the API key in it.",
  },
  "assistant.bad-key": {
    code: "auth",
    cause: "{0} refused the API key.",
    next: "Check the variable that assistant.apiKeyEnv names.",
  },
  "assistant.no-model": {
    code: "settings",
    cause: '{0} has no model "{1}": {2}',
    next: 'Check that assistant.model is spelt as the server lists it and is loaded, and that baseUrl ends in "/v1".',
  },
  "assistant.no-tools": {
    code: "settings",
    cause: '"{0}" cannot call tools. The server said: {1}',
    next: "Choose a model that can.",
  },
  "assistant.no-answer": {
    code: "connect",
    cause: "No answer from {0}. The cause: {1}",
    next: "Check that the server is running.",
  },
  "assistant.empty-reply": {
    code: "connect",
    cause: "The model gave an empty reply.",
    next: "Raise assistant.maxTokens, or try another model.",
  },
  "assistant.repeat": {
    code: "limit",
    cause: "The model made the same call twice, so it was stopped.",
    next: "Ask in other words, or try another model.",
  },
  "assistant.rounds": {
    code: "limit",
    cause: "No answer after {0} rounds.",
    next: "assistant.maxRounds sets the limit.",
  },
  "assistant.stopped": {
    code: "unconfirmed",
    cause: "The question was stopped before its answer.",
    next: "Go on with it, or ask again.",
  },
  "assistant.no-question": {
    code: "settings",
    cause: "There is no question, or there are two.",
    next: "Give a question, or --resume.",
  },
  "assistant.nothing-left": {
    code: "settings",
    cause: "No question is left to go on with.",
    next: "Ask again to start afresh.",
  },
  "assistant.unknown-tool": { code: "settings", cause: 'There is no tool "{0}".', next: "The tools are: {1}." },
  "export.broken": { code: "settings", cause: "Nothing was exported. {0}: {1}", next: "Fix this first." },
  "export.empty": {
    code: "settings",
    cause: "No rule can be exported.\n{0}",
    next: "Choose rules that the agent can carry.",
  },
  "export.no-folder": { code: "settings", cause: "No folder is named.", next: "Name one, such as agent." },
  "debug.configuration": {
    code: "settings",
    cause: 'The launch configuration has no valid "{0}".',
    next: "Fix it in .vscode/launch.json.",
  },
  "debug.no-adapter": {
    code: "settings",
    cause: 'No extension for the debugger "{0}" is installed.',
    next: "Install it, or remove debug.adapter from project.json.",
  },
  "debug.remote-window": {
    code: "settings",
    cause: "In a remote window, the debugger and the board's connection would be on different machines.",
    next: 'In a terminal of this window, run: boardsay run "debug PROGRAM"',
  },
  "editor.no-source": {
    code: "settings",
    cause: "The workspace has no file {0}.",
    next: "Open the folder that holds the program's source.",
  },
  "export.in-the-way": { code: "settings", cause: "{0} would be overwritten.", next: "Export into an empty folder." },
  "assistant.busy": { code: "limit", cause: "{0} asks to be left alone for {1} s.", next: "Go on after that." },
  "assistant.no-models": { code: "settings", cause: "No model is there.", next: "Load or install one, and try again." },
  "notifier.no-variable": {
    code: "settings",
    cause: "The environment variable {0} is not set.",
    next: "Set it where the watch runs.",
  },
  "notifier.bad-url": {
    code: "settings",
    cause: "{0} does not hold an http or https URL.",
    next: "Put the webhook's whole address in it.",
  },
} satisfies Record<string, ErrorEntry>;
