import type { ErrorEntry } from "./entry";

/** Of a board in a labgrid farm. */
export const labgridErrors = {
  "labgrid.no-client": {
    code: "settings",
    cause: "labgrid-client is not installed, or not in PATH.",
    next: "Install the version that your coordinator runs, such as with: pipx install labgrid",
  },
  "labgrid.failed": {
    code: "connect",
    cause: 'labgrid-client failed at "{0}" for the place {1}: {2}.',
    next: 'Check "place", and "coordinator" or LG_COORDINATOR.',
  },
  "labgrid.other-place": {
    code: "settings",
    cause: 'No labgrid place is named "{0}", though {1} has that in its name.',
    next: 'Give the whole name as "place".',
  },
  "labgrid.taken": {
    code: "port-busy",
    cause: "The labgrid place {0} is acquired by {1}.",
    next: "Wait until it is released, or ask them to run: labgrid-client allow",
  },
  "labgrid.in-use": {
    code: "port-busy",
    cause: "Another Boardsay on this computer is using the labgrid place {0}.",
    next: "Disconnect the board there, and try again.",
  },
  "labgrid.lock-lost": {
    code: "port-busy",
    cause: "The labgrid place {0} was released by somebody else meanwhile.",
    next: "Disconnect the board, and ask again to acquire it anew.",
  },
  "labgrid.no-resource": {
    code: "settings",
    cause: "The labgrid place {0} has no single {1} to use. It has: {2}.",
    next: 'Name one as "resource", or add one to the place.',
  },
  "labgrid.own-address": {
    code: "settings",
    cause: "This board's address comes from the labgrid place {0}.",
    next: "Change its NetworkService in the exporter's settings.",
  },
  "labgrid.isolated": {
    code: "settings",
    cause: "The exporter of the labgrid place {0} can be reached only through a proxy.",
    next: 'Forward its port yourself, and use a "tcp" or "ssh" link.',
  },
  "labgrid.unavailable": {
    code: "connect",
    cause: "The {1} of the labgrid place {0} is not available.",
    next: "Check that it is plugged in, and that its exporter runs.",
  },
} satisfies Record<string, ErrorEntry>;
