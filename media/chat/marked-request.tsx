import type { ComponentChildren } from "preact";
import type { Unread } from "../../agent-core/language/plan";

/** The request, with the words that nothing used marked. */
export function MarkedRequest({ request, unread }: { request: string; unread: readonly Unread[] }): ComponentChildren {
  const parts: ComponentChildren[] = [];
  let from = 0;
  for (const { start, text } of unread) {
    // The offsets of a plot or a watch are into the request without its own words.
    const at = start >= from && request.startsWith(text, start) ? start : request.indexOf(text, from);
    if (at < 0) continue;
    parts.push(request.slice(from, at), <mark key={at}>{text}</mark>);
    from = at + text.length;
  }
  return [...parts, request.slice(from)];
}
