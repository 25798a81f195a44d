import { useEffect, useState } from "preact/hooks";
import type { Entry } from "../../extension/chat/messages";
import type { Act } from "./host";

const PAUSE_MS = 400;

type Values = Record<string, string>[];

/** What has been typed into a card's arguments. */
export interface Edits {
  /** The command on the card does not yet reflect what is typed. */
  pending: boolean;
  typed(step: number, name: string): string | undefined;
  type(step: number, name: string, value: string): void;
  /** Has the edits checked now, without waiting for a pause. */
  check(): void;
}

export function useEdits({ proposal, edited, phase }: Entry, act: Act): Edits {
  const [values, setValues] = useState<Values>();
  const pending = values !== undefined && JSON.stringify(values) !== JSON.stringify(edited);
  const check = (): void => values && act({ type: "answer", answer: { kind: "edit", values } });

  useEffect(() => {
    if (!pending || (phase !== "waiting" && phase !== "checking")) return;
    const timer = setTimeout(check, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [values, pending]);

  return {
    pending,
    check,
    typed: (step, name) => values?.[step]?.[name],
    type: (step, name, value) =>
      setValues((before) =>
        (proposal?.steps ?? []).map((_, index) => ({ ...before?.[index], ...(index === step && { [name]: value }) })),
      ),
  };
}
