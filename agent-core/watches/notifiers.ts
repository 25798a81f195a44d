import { createHmac } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { boardsayError } from "../errors/error";
import { t } from "../locale";
import { fieldOf } from "../project/validate";
import { oneLine } from "../results/one-line";
import type { Notifier } from "./schema";
import type { Alert } from "./state";

const TIMEOUT_MS = 10_000;
/** Within Telegram's 4,096 characters, and at four bytes each within Feishu's and DingTalk's 20 KB. */
const MOST_CHARACTERS = 4000;

export type Remote = Exclude<Notifier, { kind: "vscode" }>;

interface Message {
  alert: Alert;
  text: string;
  secret: string | undefined;
  now: number;
  notifier: Remote;
}

interface Service {
  /** The least time between two messages that its rate limit allows. */
  gapMs: number;
  body(message: Message): object;
  query?(message: Message): Record<string, string>;
  /** Some services refuse with HTTP 200. */
  accepted?(reply: unknown): boolean;
}

const signed = (key: string, text: string): string => createHmac("sha256", key).update(text).digest("base64");

const SERVICES: Record<Remote["kind"], Service> = {
  webhook: { gapMs: 0, body: ({ alert }) => ({ version: 1, ...alert }) },
  slack: {
    gapMs: 1000,
    body: ({ text }) => ({
      text: text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;"),
      mrkdwn: false,
      unfurl_links: false,
    }),
  },
  telegram: {
    gapMs: 1000,
    body: ({ text, notifier }) => ({
      chat_id: fieldOf(notifier, "chatId"),
      text,
      link_preview_options: { is_disabled: true },
    }),
    accepted: (reply) => fieldOf(reply, "ok") === true,
  },
  feishu: {
    gapMs: 600,
    body({ text, secret, now }) {
      const timestamp = String(Math.floor(now / 1000));
      // Feishu reads <at> tags even in plain text.
      const content = { text: text.replaceAll("<", "<\u200b") };
      return { msg_type: "text", content, ...(secret && { timestamp, sign: signed(`${timestamp}\n${secret}`, "") }) };
    },
    accepted: (reply) => (fieldOf(reply, "code") ?? fieldOf(reply, "StatusCode")) === 0,
  },
  dingtalk: {
    gapMs: 3000,
    body: ({ text }) => ({ msgtype: "text", text: { content: text } }),
    query: ({ secret, now }): Record<string, string> =>
      secret ? { timestamp: String(now), sign: signed(secret, `${now}\n${secret}`) } : {},
    accepted: (reply) => fieldOf(reply, "errcode") === 0,
  },
};

export function fullText({ text: first, diagnosis, findings = [] }: Alert): string {
  const text = [first, ...findings.map(({ message }) => message).filter((message) => !first.includes(message))].join(
    "\n",
  );
  return diagnosis ? `${text}\n\n${t("A model's diagnosis, which may be wrong:")}\n${diagnosis}` : text;
}

function valueOf(name: string, env: NodeJS.ProcessEnv): string {
  const value = env[name]?.trim();
  if (!value) throw boardsayError("notifier.no-variable", name);
  return value;
}

function urlOf(notifier: Remote, env: NodeJS.ProcessEnv): URL {
  const text =
    notifier.kind === "telegram"
      ? `${(notifier.apiUrl ?? "https://api.telegram.org").replace(/\/$/, "")}/bot${valueOf(notifier.tokenEnv, env)}/sendMessage`
      : valueOf(notifier.urlEnv, env);
  if (/^https?:\/\//i.test(text) && URL.canParse(text)) return new URL(text);
  throw boardsayError("notifier.bad-url", "urlEnv" in notifier ? notifier.urlEnv : "apiUrl");
}

/** A server may quote the URL back, and every long piece of that is a secret. */
function withoutPiecesOf(url: URL, reply: string): string {
  const pieces = `${url.href} ${[...url.searchParams.values()].join(" ")}`.match(/[\w-]{6,}/g) ?? [];
  return pieces.reduce((text, piece) => text.replaceAll(piece, "…"), reply);
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Posts alerts, no faster than each service takes them. Its errors never hold a URL. */
export class Sender {
  private readonly freeAt = new Map<string, number>();

  constructor(private readonly env: NodeJS.ProcessEnv) {}

  async send(notifier: Remote, alert: Alert): Promise<void> {
    const [service, url] = [SERVICES[notifier.kind], urlOf(notifier, this.env)];
    const secret = "secretEnv" in notifier && notifier.secretEnv ? valueOf(notifier.secretEnv, this.env) : undefined;
    const wait = Math.max(0, (this.freeAt.get(url.href) ?? 0) - Date.now());
    this.freeAt.set(url.href, Date.now() + wait + service.gapMs);
    if (wait > 0) await sleep(wait);

    const text = fullText(alert)
      .slice(0, MOST_CHARACTERS)
      .replace(/[\ud800-\udbff]$/, "");
    const message = { alert, text, secret, notifier, now: Date.now() };
    for (const [name, value] of Object.entries(service.query?.(message) ?? {})) url.searchParams.set(name, value);
    const [status, reply] = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json; charset=utf-8" },
      body: JSON.stringify(service.body(message)),
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    })
      .then(async (response) => [response.status, await response.text()] as const)
      .catch((error: Error) => {
        throw new Error(
          t("The server did not answer ({0}).", (error.cause as NodeJS.ErrnoException | undefined)?.code ?? error.name),
        );
      });
    if (status >= 300 || service.accepted?.(parsed(reply)) === false)
      throw new Error(t("The server refused it (HTTP {0}): {1}", status, oneLine(withoutPiecesOf(url, reply))));
  }
}
