import type { Duplex } from "node:stream";
import ssh2, { type Algorithms, type AnyAuthMethod, type Client } from "ssh2";
import { boardsayError } from "../../errors/error";
import { t } from "../../locale";
import { hostKeyCheck } from "./host-key";
import { connectError } from "./errors";
import { Login } from "./login";
import type { Hop } from "./route";
import { Secrets } from "./secrets";
import type { Person, LinkEnvironment } from "../environment";
import type { LoginOptions } from "../kind";

const PATIENCE_MS = 20_000;
export const PING_MS = 1000;

/** Verifies one server and logs in to it, over the stream that `reach` opens. */
export async function logIn(
  hop: Hop,
  reach: () => Promise<Duplex>,
  environment: LinkEnvironment,
  { remembered, greetingMs }: LoginOptions,
  signal: AbortSignal,
): Promise<{ client: Client; stream: Duplex }> {
  let fail!: (error: unknown) => void;
  const failure = new Promise<never>((_, reject) => (fail = reject));
  failure.catch(() => undefined);

  // ssh2's own time limit would keep running while a person reads a fingerprint.
  let timer: NodeJS.Timeout | undefined;
  let finished = false;
  const startClock = (ms = PATIENCE_MS): void => {
    clearTimeout(timer);
    if (!finished) timer = setTimeout(() => fail(boardsayError("ssh.silent", hop.address)), ms);
  };
  // Once the attempt has failed, a late answer counts for nothing.
  const waitForPerson = <T>(ask: () => Promise<T>): Promise<T> => {
    clearTimeout(timer);
    return Promise.race([failure, ask()]).finally(startClock);
  };
  const person = asking(environment.person, waitForPerson);
  const login = new Login(hop, environment.env, new Secrets(person, remembered), fail);
  const check = await hostKeyCheck(hop, environment.userFolder, person, reach, signal);
  signal.throwIfAborted();

  const abort = (): void => fail(signal.reason);
  signal.addEventListener("abort", abort);
  startClock(greetingMs);
  const client = new ssh2.Client();
  let hostKey: Buffer | undefined;
  const reaching = reach();
  try {
    const stream = await Promise.race([reaching, failure]);
    const hungUp = (error: Error): void => fail(login.causeOfHangUp(error));
    // An agent that is absent or declines is reported as an error, and the login goes on.
    client.on("error", (error) => error.level === "agent" || hungUp(error));
    client.on("close", () => hungUp(new Error(t("it closed the connection"))));
    client.on("change password", () => fail(boardsayError("ssh.password-expired", hop.user)));
    const ready = new Promise<void>((resolve) => client.once("ready", resolve));
    client.connect({
      sock: stream,
      username: hop.user,
      readyTimeout: 0,
      // ssh2 would give up on a link whose replies only wait behind output, so it pings and the link judges.
      keepaliveInterval: PING_MS,
      keepaliveCountMax: Number.MAX_SAFE_INTEGER,
      algorithms: algorithms(check.knownTypes, hop.oldAlgorithms ?? false),
      // Both callbacks must return nothing: ssh2 takes a returned promise for a yes.
      hostVerifier: (key: Buffer, verdict: (trusted: boolean) => void): void =>
        void check
          .verify((hostKey = key))
          .then(() => verdict(true))
          .catch((error: unknown) => {
            fail(error);
            stream.destroy();
          }),
      authHandler: (allowed: string[] | null, _partial: unknown, attempt: (method: AnyAuthMethod) => void): void =>
        void login.next(allowed).then(attempt).catch(fail),
    });
    stream.prependOnceListener("data", () => startClock());
    await Promise.race([ready, failure]);
    login.succeeded();
    return { client, stream };
  } catch (error) {
    reaching.then((stream) => stream.destroy()).catch(() => undefined);
    signal.throwIfAborted();
    throw connectError(error, hop, hostKey);
  } finally {
    finished = true;
    clearTimeout(timer);
    signal.removeEventListener("abort", abort);
  }
}

function asking(person: Person, waitFor: <T>(ask: () => Promise<T>) => Promise<T>): Person {
  return {
    secret: (question) => waitFor(() => person.secret(question)),
    trustHostKey: (question) => waitFor(() => person.trustHostKey(question)),
    mayInterrupt: (question) => person.mayInterrupt(question),
    secretWorked: (key, secret) => person.secretWorked(key, secret),
  };
}

const HOST_KEYS = ["ssh-ed25519", "ecdsa-sha2-nistp256", "ecdsa-sha2-nistp384", "ecdsa-sha2-nistp521"] as const;
const RSA_SIGNATURES = ["rsa-sha2-512", "rsa-sha2-256", "ssh-rsa"] as const;

function algorithms(knownTypes: string[], old: boolean): Algorithms {
  const isKnown = (name: string): number => Number(knownTypes.includes(name.replace(/^rsa-.*/, "ssh-rsa")));
  const offered = [...HOST_KEYS, ...RSA_SIGNATURES, ...(old ? (["ssh-dss"] as const) : [])];
  const serverHostKey = offered.sort((a, b) => isKnown(b) - isKnown(a));
  // A pattern adds only what this runtime has, where a name that it lacks would throw. The typings know no patterns.
  const also = (pattern: RegExp): never => ({ append: [pattern] }) as never;
  // AES-CTR goes behind ChaCha20, which a board with no AES instructions does twice as fast.
  const cipher = { remove: [/-ctr$/], append: [/-ctr$/, ...(old ? [/^(aes\d+|3des)-cbc$/] : [])] } as never;
  return { serverHostKey, cipher, ...(old && { kex: also(/-sha1$/), hmac: also(/^hmac-(md5|sha1)/) }) };
}
