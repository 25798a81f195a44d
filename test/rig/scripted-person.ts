import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { HostKeyQuestion, SecretQuestion, LinkEnvironment } from "../../agent-core/links/environment";
import { clear } from "../../agent-core/safety/cleared";
import type { Command } from "../../agent-core/shells/shell";

export const posix = (text: string, more: Partial<Command> = {}) => clear({ text, shell: "posix", ...more });

/** An environment in a scratch folder, which is also HOME, with a person who answers from a script. */
export function scratchEnvironment({ trusts = true, secrets = [] as string[], env = {} } = {}) {
  const home = mkdtempSync(join(tmpdir(), "boardsay-home-"));
  const person = {
    trusts,
    secrets: [...secrets],
    asked: [] as SecretQuestion[],
    keysShown: [] as HostKeyQuestion[],
    kept: new Map<string, string>(),
    async secret(question: SecretQuestion) {
      this.asked.push(question);
      return this.secrets.shift();
    },
    secretWorked(key: string, secret: string) {
      this.kept.set(key, secret);
    },
    async trustHostKey(question: HostKeyQuestion) {
      this.keysShown.push(question);
      return this.trusts;
    },
    mayInterrupt: async () => true,
  };
  const environment = {
    person,
    userFolder: join(home, "boardsay"),
    workspace: home,
    env: { HOME: home, PATH: "/usr/bin:/bin", ...env } as NodeJS.ProcessEnv,
  } satisfies LinkEnvironment;
  return { ...environment, home, remove: () => rmSync(home, { recursive: true, force: true }) };
}
