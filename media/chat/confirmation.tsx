import type { VNode } from "preact";
import { t } from "../../agent-core/locale";
import { stagesOf } from "../../agent-core/request/comparisons";
import type { Entry } from "../../extension/chat/messages";
import { Button, Icon } from "../parts/controls";
import type { Act } from "./host";

/** The buttons of a card that has not run. `settled` is false while an edit is still to be checked. */
export function Confirmation({ entry, settled, act }: { entry: Entry; settled: boolean; act: Act }): VNode {
  const { id = "", steps = [], status } = entry.proposal ?? {};
  const disabled = !settled || entry.phase !== "waiting" || status !== "ready";
  const runnable = steps.length > 0 && status !== "refused" && steps.every((step) => step.board);
  const destructive = steps.filter((step) => step.risk === "destructive");
  const stages = stagesOf(steps).length;
  // A program's card can arrive just as Enter is pressed for another.
  const unforeseen = entry.by !== undefined && steps.some((step) => step.risk !== "read");
  const run = (): void => act({ type: "run", proposal: id });
  return (
    <div class="actions">
      {runnable && destructive.length === 0 && (
        <Button kind="primary" shortcut={unforeseen ? undefined : "Enter"} disabled={disabled} onPress={run}>
          {entry.proposal?.watch ? t("Make this watch") : stages > 1 ? t("Run {0} steps", stages) : t("Run")}
        </Button>
      )}
      {runnable && destructive.length > 0 && (
        <Button kind="danger" disabled={disabled} onPress={run}>
          <Icon name="warning" />
          {t("Run on {0}", [...new Set(destructive.map((step) => step.board))].join(", "))}
        </Button>
      )}
      <Button shortcut="Escape" onPress={() => act({ type: "cancel" })}>
        {t("Cancel")}
      </Button>
      {runnable && destructive.length > 0 && <p class="muted">{t("Enter does not run a destructive step.")}</p>}
      {entry.offersAuto && (
        <Button kind="link" disabled={disabled} onPress={() => act({ type: "always-run-reads", proposal: id })}>
          {t("Always run reads on this board")}
        </Button>
      )}
    </div>
  );
}
