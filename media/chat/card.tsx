import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../../agent-core/locale";
import { stagesOf } from "../../agent-core/request/comparisons";
import { unreadText } from "../../agent-core/request/wording";
import type { Entry } from "../../extension/chat/messages";
import { Button, IconButton, Note } from "../parts/controls";
import { AssistantCard, AssistantOffer } from "./assistant";
import { Confirmation } from "./confirmation";
import { useEdits } from "./edits";
import { Help } from "./help";
import { focusComposer, focusQuestion, send, type Act } from "./host";
import { MarkedRequest } from "./marked-request";
import { NoMatch, OpenQuestion, RuleQuestion } from "./questions";
import { Stage } from "./stage";

const KEEP_FOCUS = [
  "edit",
  "shown",
  "filter",
  "copy-command",
  "copy-output",
  "open-output",
  "open-difference",
  "show-saved",
  "explain",
  "export-csv",
  "save-test",
];

function Failure({
  error,
  resumable,
  act,
}: {
  error: NonNullable<Entry["error"]>;
  resumable: boolean;
  act: Act;
}): VNode {
  return (
    <>
      <Note tone="error">{error.message}</Note>
      {error.code !== "limit" && (
        <div class="actions">
          {error.fallback && (
            <Button kind="primary" onPress={() => act({ type: "fallback" })}>
              {t("Use {0}", error.fallback)}
            </Button>
          )}
          {error.fallback && <Button onPress={() => act({ type: "learn-address" })}>{t("Learn its address")}</Button>}
          {error.id?.startsWith("console.") && (
            <Button onPress={() => act({ type: "console" })}>{t("Open the console")}</Button>
          )}
          {!resumable && <Button onPress={() => act({ type: "again" })}>{t("Try again")}</Button>}
          <Button kind="link" onPress={() => send({ type: "open-settings" })}>
            {t("Open settings")}
          </Button>
        </div>
      )}
    </>
  );
}

export function Card({ entry }: { entry: Entry }): VNode {
  const { id, request, phase, proposal, runs, error, help, progress } = entry;
  const act: Act = (action) => {
    send({ type: "card", entry: id, action });
    // The button that was pressed is about to go, and the keyboard would be left nowhere.
    if (!KEEP_FOCUS.includes(action.type === "answer" ? action.answer.kind : action.type)) focusComposer();
  };
  const edits = useEdits(entry, act);
  const waiting = phase === "waiting";
  const steps = proposal?.steps ?? [];
  const askers = {
    assistant: t("The assistant asks for this."),
    mcp: t("Another agent asks for this."),
    watch: t("A watch asks for this."),
  };
  const wayAhead = entry.wayAhead && (
    <Button kind="primary" onPress={() => act({ type: entry.wayAhead! })}>
      {entry.wayAhead === "pause-stream" ? t("Pause the stream") : t("Discard that line")}
    </Button>
  );
  useEffect(() => void (waiting && document.hasFocus() && focusQuestion()), [waiting, proposal?.id]);
  if (entry.reply) return <AssistantCard entry={entry} act={act} />;

  return (
    <article data-entry={id} data-phase={phase} aria-label={request.slice(0, 200)}>
      <header>
        <h2>
          <MarkedRequest request={request} unread={steps.length > 0 && !proposal!.heading ? proposal!.unread : []} />
        </h2>
        <div class="tools">
          {steps.length > 0 && phase !== "running" && !proposal?.by && (
            <IconButton icon="mortar-board" label={t("This meant…")} onPress={() => act({ type: "teach" })} />
          )}
          {entry.series && (
            <IconButton icon="export" label={t("Export CSV")} onPress={() => act({ type: "export-csv" })} />
          )}
          {steps.length > 0 && phase === "done" && !entry.series && !entry.watch && (
            <IconButton icon="beaker" label={t("Save as a test")} onPress={() => act({ type: "save-test" })} />
          )}
          {proposal && <IconButton icon="graph" label={t("Explain")} onPress={() => act({ type: "explain" })} />}
          {steps.length > 0 && (phase === "done" || phase === "cancelled") && (
            <IconButton icon="debug-restart" label={t("Run again")} onPress={() => act({ type: "again" })} />
          )}
        </div>
      </header>
      {proposal?.by && <p class="muted">{askers[proposal.by]}</p>}
      {stagesOf(steps).map((stage) => (
        <Stage key={`${stage[0]} ${steps[stage[0]!]!.rule}`} {...{ entry, stage, edits, act }} />
      ))}
      {waiting && proposal?.plot && <Note tone="info">{t("It is repeated every 2 s until you stop it.")}</Note>}
      {waiting && proposal?.watch && <Note tone="info">{proposal.watch.text}</Note>}
      {entry.watch && (
        <div class="actions">
          <Note tone="info">{t('The watch "{0}" is made. It runs while the editor is open.', entry.watch)}</Note>
          <Button kind="link" onPress={() => act({ type: "show-watches" })}>
            {t("Show watches")}
          </Button>
        </div>
      )}
      {help && <Help topics={help} />}
      {proposal?.status === "no-match" && !help && <NoMatch proposal={proposal} act={act} />}
      {proposal?.status === "ambiguous" && waiting && <RuleQuestion proposal={proposal} act={act} />}
      {entry.assistant && phase !== "checking" && <AssistantOffer state={entry.assistant} act={act} />}
      {steps.length > 0 && proposal!.unread.length > 0 && <Note tone="warning">{unreadText(proposal!)}</Note>}
      {proposal && waiting && <OpenQuestion proposal={proposal} act={act} />}
      {waiting && entry.changed && (
        <Note tone="warning">
          {t("The rules, the settings or the board changed meanwhile, so this has not run. Look it over again.")}
        </Note>
      )}
      {phase === "checking" && <Note tone="busy">{progress}</Note>}
      {phase === "checking" && wayAhead && <div class="actions">{wayAhead}</div>}
      {entry.paused && <Note tone="info">{t("Paused. It starts again below once the console is free.")}</Note>}
      {(waiting || phase === "checking") && <Confirmation entry={entry} settled={!edits.pending} act={act} />}
      {phase === "running" && (
        <div class="actions">
          <Note tone="busy">{progress}</Note>
          {wayAhead}
          <Button onPress={() => act({ type: "cancel" })}>{t("Stop")}</Button>
        </div>
      )}
      {phase === "cancelled" && runs.length === 0 && <p class="muted">{t("Not run.")}</p>}
      {error && <Failure error={error} resumable={entry.resumable} act={act} />}
      {entry.resumable && (
        <div class="actions">
          <Button onPress={() => act({ type: "resume" })}>{t("Go on from the unfinished step")}</Button>
        </div>
      )}
    </article>
  );
}
