import { randomUUID } from "node:crypto";
import { messageOf } from "../errors/error";
import { t } from "../locale";
import type { Sender } from "./notifiers";
import type { Notifier } from "./schema";
import { EDITOR } from "./settings";
import type { Alert, WatchState } from "./state";
import type { Watch } from "./watch";

const MOST_LETTERS = 200;
const FIRST_RETRY_MS = 30_000;
const LONGEST_RETRY_MS = 15 * 60_000;

export function post(state: WatchState, { settings, board }: Watch, event: Alert["event"], detail: string): Alert {
  const { id: watch, notify = [EDITOR] } = settings;
  // Each names Boardsay, which a DingTalk or Feishu bot can be given as its keyword.
  const text = {
    alert: t("Boardsay alert: {0} on {1}. {2}", watch, board, detail),
    recovery: t("Boardsay: {0} on {1} has recovered. {2}", watch, board, detail),
    "repair-loop": t(
      "Boardsay: repair loop in {0} on {1}. {2} Repairs stop until you resume them.",
      watch,
      board,
      detail,
    ),
  }[event];
  const alert = { id: randomUUID(), event, watch, board, at: new Date().toISOString(), text };
  state.outbox = [...state.outbox, ...[...new Set(notify)].map((to) => ({ alert, to, tries: 0 }))].slice(-MOST_LETTERS);
  return alert;
}

export interface Delivery {
  notifiers: Record<string, Notifier>;
  sender: Sender;
  /** Absent outside the editor, whose alerts then wait for it. */
  show: ((alert: Alert) => void) | undefined;
  /** Does not wait out the pause after a failure. */
  eager: boolean;
}

/** Each notifier gets its alerts in order, so one that fails holds back those behind it. */
export async function deliver(state: WatchState, save: () => void, carriers: Delivery): Promise<void> {
  const { notifiers, sender, show, eager } = carriers;
  const lanes = [...new Set(state.outbox.map(({ to }) => to))].map(async (name) => {
    const notifier = Object.hasOwn(notifiers, name) ? notifiers[name] : undefined;
    for (const letter of state.outbox.filter(({ to }) => to === name)) {
      try {
        if (!eager && Date.now() < (letter.notBefore ?? 0)) return;
        if (notifier && notifier.kind !== "vscode") await sender.send(notifier, letter.alert);
        else if (show) show(letter.alert);
        else return;
      } catch (error) {
        letter.fault = messageOf(error);
        letter.notBefore = Date.now() + Math.min(FIRST_RETRY_MS * 2 ** letter.tries++, LONGEST_RETRY_MS);
        return;
      }
      state.outbox = state.outbox.filter((other) => other !== letter);
      save();
    }
  });
  await Promise.all(lanes);
}
