import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../../agent-core/locale";
import { stagesOf } from "../../agent-core/request/comparisons";
import type { Entry } from "../../extension/chat/messages";
import { Button, Icon } from "../parts/controls";
import type { Act } from "./host";

/** The buttons of a card that has not run. `settled` is false while an edit is still to be checked. */
export function Confirmation({ entry, settled, act }: { entry: Entry; settled: boolean; act: Act }): VNode {
  const { proposal, approval } = entry;
  const { id = "", steps = [] } = proposal ?? {};
  const { atRisk = [], byEnter } = proposal && "confirmation" in proposal ? proposal.confirmation : {};
  const disabled = !settled || approval !== "open";
  const runnable = byEnter !== undefined && steps.every((step) => step.board);
  const stages = stagesOf(steps).length;
  const run = (): void => act({ type: "answer", answer: { kind: "approve", proposal: id } });
  useEffect(() => {
    if (approval !== "unseen") return;
    // A page that is hidden draws no frame.
    const frame = requestAnimationFrame(() => act({ type: "answer", answer: { kind: "shown", proposal: id } }));
    return () => cancelAnimationFrame(frame);
  }, [id, approval]);
  return (
    <div class="actions">
      {runnable && atRisk.length === 0 && (
        <Button kind="primary" shortcut={byEnter ? "Enter" : undefined} disabled={disabled} onPress={run}>
          {entry.proposal?.watch ? t("Make this watch") : stages > 1 ? t("Run {0} steps", stages) : t("Run")}
        </Button>
      )}
      {runnable && atRisk.length > 0 && (
        <Button kind="danger" disabled={disabled} onPress={run}>
          <Icon name="warning" />
          {t("Run on {0}", atRisk.join(", "))}
        </Button>
      )}
      <Button shortcut="Escape" onPress={() => act({ type: "cancel" })}>
        {t("Cancel")}
      </Button>
      {runnable && atRisk.length > 0 && <p class="muted">{t("Enter does not run a destructive step.")}</p>}
      {entry.offersAuto && (
        <Button kind="link" disabled={disabled} onPress={() => act({ type: "always-run-reads" })}>
          {t("Always run reads on this board")}
        </Button>
      )}
    </div>
  );
}
