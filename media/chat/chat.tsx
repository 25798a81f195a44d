import type { VNode } from "preact";
import { useEffect, useMemo, useReducer } from "preact/hooks";
import type { Entry } from "../../extension/chat/messages";
import { useFollowEnd } from "../parts/follow-end";
import { announcement } from "./announcement";
import { Banners } from "./banners";
import { Card } from "./card";
import { initialState, receive } from "./chat-state";
import { Composer } from "./composer";
import { focusComposer, focusQuestion, send, useMessages } from "./host";
import { Welcome } from "./welcome";

/** Escape drops what has not run. It stops what is running only where that is a read, which is safe to cut short. */
function escapes(entry: Entry): boolean {
  if (entry.phase === "running")
    return entry.proposal?.steps.every((step) => step.risk === "read") ?? !entry.reply?.edit;
  return entry.phase === "checking" || entry.phase === "waiting";
}

/** An unchanged entry gives the same element, so that streaming output redraws one card only. */
function SteadyCard({ entry }: { entry: Entry }): VNode {
  return useMemo(() => <Card entry={entry} />, [entry]);
}

export function Chat(): VNode | null {
  const [{ ready, entries, status, hint, suggestions, offered, history, draft }, dispatch] = useReducer(
    receive,
    initialState,
  );
  useMessages((message) => {
    if (message.type !== "focus") return dispatch(message);
    focusComposer();
    focusQuestion();
  });
  const last = entries.at(-1);
  const transcript = useFollowEnd<HTMLDivElement>(last?.id);

  useEffect(() => {
    if (document.hasFocus()) focusComposer();
    const onFocus = (): void => void (document.activeElement === document.body && focusComposer());
    window.addEventListener("focus", onFocus);
    return () => window.removeEventListener("focus", onFocus);
  }, [ready]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Escape" || event.repeat) return;
    const entry = entries.findLast(escapes);
    if (entry) send({ type: "card", entry: entry.id, action: { type: "cancel" } });
    focusComposer();
  }

  if (!ready) return null;
  return (
    <main data-ready onKeyDown={onKeyDown}>
      <Banners status={status} />
      <div class="transcript" ref={transcript}>
        <div>
          {entries.length === 0 && <Welcome status={status} />}
          {entries.map((entry) => (
            <SteadyCard key={entry.id} entry={entry} />
          ))}
        </div>
      </div>
      <Composer {...{ draft, history, hint, suggestions, offered, status }} />
      <div class="spoken" role="status">
        {last && announcement(last)}
      </div>
    </main>
  );
}
