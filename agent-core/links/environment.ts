export interface SecretQuestion {
  kind: "password" | "passphrase" | "challenge";
  /** Names the secret by address and user, or by key file; never by board name. */
  key: string;
  prompt: string;
  /** The last answer was wrong, so a kept one must not be offered again. */
  retry: boolean;
}

export interface HostKeyQuestion {
  address: string;
  fingerprint: string;
  /** The fingerprint that was known before, if the key has changed. */
  previous?: string;
}

/** Who is logged in. */
export interface Account {
  /** The user and the address, as secrets are named. */
  readonly name: string;
  /** The password that the login took, if it took one. */
  readonly password: string | undefined;
}

/** Whoever can answer for a connection. With nobody there, every answer is `undefined` or `false`. */
export interface Person {
  secret(question: SecretQuestion): Promise<string | undefined>;
  /** The board accepted this answer, so it is worth keeping. */
  secretWorked(key: string, secret: string): void;
  trustHostKey(question: HostKeyQuestion): Promise<boolean>;
  /** A program holds the console. `seen` is the last that the board printed. */
  mayInterrupt(question: { address: string; seen: string }): Promise<boolean>;
  /** Answers for a watch, from what is already known and with no question. Default: the person. */
  unattended?: Person;
}

export const nobody: Person = {
  secret: () => Promise.resolve(undefined),
  secretWorked: () => undefined,
  trustHostKey: () => Promise.resolve(false),
  mayInterrupt: () => Promise.resolve(false),
};

/** What a link needs from the computer that it runs on. */
export interface LinkEnvironment {
  person: Person;
  /** The user's Boardsay folder, for accepted host keys and other state. It may not exist yet. */
  userFolder: string;
  /** Where commands of the `local` board run, and what relative paths in the settings start from. */
  workspace: string;
  /** The source of `passwordEnv`, `SSH_AUTH_SOCK` and `HOME`. */
  env: NodeJS.ProcessEnv;
}
