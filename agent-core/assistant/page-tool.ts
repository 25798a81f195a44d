import * as z from "zod";
import { withSignal } from "../links/abort";
import { t } from "../locale";
import { assistantSettingsOf } from "./settings";
import { defineTool } from "./tool";

const MOST_REDIRECTS = 3;
const MOST_CHARACTERS = 500_000;
const MOST_NESTING = 200;
const TIMEOUT_MS = 20_000;

function allowed(url: URL, hosts: string[]): URL {
  const listed = hosts.some((host) => host.toLowerCase() === url.host);
  if (listed && /^https?:$/.test(url.protocol) && !url.username) return url;
  throw new Error(t("{0} is not in assistant.allowedHosts.", url.host || url.protocol));
}

async function startOf(body: ReadableStream<BufferSource> | null): Promise<string> {
  let text = "";
  for await (const piece of (body?.pipeThrough(new TextDecoderStream()) ?? []) as AsyncIterable<string>)
    if ((text += piece).length > MOST_CHARACTERS) break;
  return text;
}

/** What a reader would see. It goes to a model, and is never shown as a page. */
async function wordsOf(html: string): Promise<string> {
  const { convert } = await import("html-to-text");
  const headings = ["h1", "h2", "h3", "h4", "h5", "h6"].map((selector) => ({
    selector,
    options: { uppercase: false },
  }));
  return convert(html, {
    wordwrap: false,
    limits: { maxDepth: MOST_NESTING },
    selectors: [...headings, { selector: "svg", format: "skip" }],
  });
}

export const fetchPage = defineTool(
  "fetch_page",
  "Fetches the text of a web page, from the hosts that the person has allowed.",
  { url: z.string() },
  ({ url }, { session, signal }) =>
    withSignal([signal], TIMEOUT_MS, async (stop) => {
      const hosts = assistantSettingsOf(session.project)?.allowedHosts ?? [];
      let next = new URL(url);
      for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
        const { status, headers, body } = await fetch(allowed(next, hosts), { redirect: "manual", signal: stop });
        const [text, location] = [await startOf(body), headers.get("location")];
        if (status < 300 || status >= 400 || !location)
          return `HTTP ${status}\n${headers.get("content-type")?.includes("html") ? await wordsOf(text) : text}`;
        next = new URL(location, next);
      }
      throw new Error(t("The page redirects too often."));
    }),
);
