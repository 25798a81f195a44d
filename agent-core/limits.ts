const MB = 1024 * 1024;

/** Set well above real use. Past one of these, input is refused quickly or output is cut with a mark. */
export const limits = {
  requestCharacters: 2000,
  argumentCharacters: 1024,
  outputBytes: 10 * MB,
  fileBytes: 5 * MB,
  /** At once on one board. OpenSSH allows ten channels, and steps, their stopping, files and the console take four. */
  streams: 6,
  /** The editor carries a file of a remote workspace in one piece. */
  remoteFileBytes: 256 * MB,
  rules: 10_000,
  nesting: 32,
} as const;
