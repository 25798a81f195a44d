import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { t } from "../../agent-core/locale";
import type { Completions, Suggestion } from "../../extension/chat/messages";

/** A value that completes the last argument, or a rule to send the request to. */
export type Choice = Completions["items"][number] | Suggestion;

interface Props {
  choices: Choice[];
  selected: number;
  onChoose: (choice: Choice) => void;
}

export function Choices({ choices, selected, onChoose }: Props): VNode {
  useLayoutEffect(
    () => document.getElementById(`choice-${selected}`)?.scrollIntoView({ block: "nearest" }),
    [selected],
  );
  const risks = { read: "", change: t("change"), destructive: t("destructive") };
  return (
    <ul id="completions" role="listbox" aria-label={t("Completions")} hidden={choices.length === 0}>
      {choices.map((choice, index) => (
        <li
          key={"rule" in choice ? choice.rule : ` ${choice.label}`}
          id={`choice-${index}`}
          class={"rule" in choice ? `rule ${choice.risk}` : "value"}
          role="option"
          aria-selected={index === selected}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onChoose(choice)}
        >
          {"rule" in choice ? (
            <>
              <span>{choice.title}</span>
              {risks[choice.risk] && <span class="risk">{risks[choice.risk]}</span>}
              {index === Math.max(selected, 0) && <kbd aria-hidden="true">{selected < 0 ? "↓" : "Enter"}</kbd>}
              <code>{choice.command ?? choice.rule}</code>
            </>
          ) : (
            <>
              <span>{choice.label}</span>
              {index === Math.max(selected, 0) && <kbd aria-hidden="true">Tab</kbd>}
            </>
          )}
        </li>
      ))}
    </ul>
  );
}
