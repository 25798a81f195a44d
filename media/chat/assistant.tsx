import type { VNode } from "preact";
import { t } from "../../agent-core/locale";
import type { Entry } from "../../extension/chat/messages";
import { Button, Icon, Note } from "../parts/controls";
import type { Act } from "./host";

/** The model's words are shown as plain text: a link or an image in them could carry data away. */
export function AssistantCard({ entry: { id, request, phase, reply }, act }: { entry: Entry; act: Act }): VNode {
  const { continued, text, calls, waiting, edit, usage, fault, unfinished, canSave } = reply!;
  const running = phase === "running";
  const empty = continued && !running && !text && !usage && calls.length === 0;
  return (
    <article class="speech" data-entry={id} data-phase={phase} aria-label={t("Assistant")} hidden={empty}>
      <header>
        <h2>
          <Icon name="sparkle" /> {continued ? t("Assistant") : request}
        </h2>
      </header>
      {calls.map((call, at) => (
        <code key={at} class="muted">
          {call}
        </code>
      ))}
      {text && <p class="said">{text}</p>}
      {fault && <Note tone="warning">{fault}</Note>}
      {edit && (
        <Note tone="info">{t("The assistant proposes an edit to {0}. Its diff is open in the editor.", edit)}</Note>
      )}
      <div class="actions">
        {edit && <Button onPress={() => act({ type: "decide-edit", approved: true })}>{t("Apply the edit")}</Button>}
        {edit && <Button onPress={() => act({ type: "decide-edit", approved: false })}>{t("Reject it")}</Button>}
        {running && !edit && <Note tone="busy">{waiting}</Note>}
        {running && <Button onPress={() => act({ type: "cancel" })}>{t("Stop")}</Button>}
        {unfinished && <Button onPress={() => act({ type: "ask-assistant" })}>{t("Go on")}</Button>}
        {canSave && <Button onPress={() => act({ type: "save-answer" })}>{t("Save these steps as a routine")}</Button>}
        {usage && <p class="muted">{usage}</p>}
      </div>
    </article>
  );
}

export function AssistantOffer({ state, act }: { state: NonNullable<Entry["assistant"]>; act: Act }): VNode {
  const ask = (allowReads: boolean) => (): void => act({ type: "ask-assistant", allowReads });
  return (
    <div class="actions">
      <Button kind={state === "ready" ? "secondary" : "link"} onPress={ask(false)}>
        {state === "ready" && <Icon name="sparkle" />}
        {state === "ready" ? t("Ask the assistant") : t("Set up an assistant")}
      </Button>
      {state === "ready" && <Button onPress={ask(true)}>{t("Ask, and allow its reads")}</Button>}
    </div>
  );
}
