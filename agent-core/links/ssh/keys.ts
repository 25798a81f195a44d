import ssh2, { type AnyAuthMethod, type ParsedKey, type SignCallback, type SigningRequestOptions } from "ssh2";
import { files } from "../../files/files";
import { t } from "../../locale";
import type { Secrets } from "./secrets";

const PASSPHRASE_TRIES = 3;

/** A private key file, ready to offer, or the reason why not. */
export type KeyFile = { locked: boolean; method(): Promise<AnyAuthMethod | undefined> } | { problem: string };

export async function readKeyFile(file: string, username: string, secrets: Secrets): Promise<KeyFile> {
  const text = await readText(file);
  if (text === undefined) return { problem: t("Can't read the key {0}. Check its path and permissions.", file) };
  const offer = (key?: ParsedKey): AnyAuthMethod | undefined => key && { type: "publickey", username, key };
  const key = ssh2.utils.parseKey(text);
  if (!(key instanceof Error)) {
    if (key.isPrivateKey()) return { locked: false, method: () => Promise.resolve(offer(key)) };
    return { problem: t("{0} is a public key. Name the private one, without .pub.", file) };
  }
  if (!/no passphrase given/.test(key.message)) {
    return {
      problem: t(
        "The key {0} is in a format that Boardsay can't read. Convert it to OpenSSH's: ssh-keygen -p for PKCS#8, PuTTYgen for .ppk, dropbearconvert for Dropbear.",
        file,
      ),
    };
  }

  const unlock = async (): Promise<ParsedKey | undefined> => {
    const question = { kind: "passphrase", key: `key:${file}`, prompt: t("Passphrase for {0}", file) } as const;
    for (let tries = 0; tries < PASSPHRASE_TRIES; tries++) {
      const passphrase = await secrets.next(question);
      if (passphrase === undefined) break;
      const unlocked = ssh2.utils.parseKey(text, passphrase);
      if (unlocked instanceof Error) continue;
      secrets.worked(question.key);
      return unlocked;
    }
    return undefined;
  };
  return {
    locked: true,
    async method() {
      const publicKey = ssh2.utils.parseKey((await readText(`${file}.pub`)) ?? "");
      if (publicKey instanceof Error) return offer(await unlock());
      return { type: "agent", username, agent: new LockedKey(publicKey, unlock) };
    },
  };
}

function readText(file: string): Promise<string | undefined> {
  return files.read(file).then(String, () => undefined);
}

/** Posing as an agent, a locked key needs its passphrase only once the server has said that it would accept the key. */
class LockedKey extends ssh2.BaseAgent<ParsedKey> {
  constructor(
    private readonly publicKey: ParsedKey,
    private readonly unlock: () => Promise<ParsedKey | undefined>,
  ) {
    super();
  }

  getIdentities(done: (error: undefined, keys: ParsedKey[]) => void): void {
    done(undefined, [this.publicKey]);
  }

  sign(_: ParsedKey, data: Buffer, options: SigningRequestOptions | SignCallback, done?: SignCallback): void {
    const hash = typeof options === "object" ? options.hash : undefined;
    this.unlock().then(
      (key) => (key ? done?.(undefined, key.sign(data, hash)) : done?.(new Error("The key stayed locked"))),
      (error: Error) => done?.(error),
    );
  }
}
