import type { VNode } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../agent-core/locale";
import type { ChatStatus, Completions, Hint, Suggestion } from "../../extension/chat/messages";
import { Button, Icon, IconButton } from "../parts/controls";
import { Choices, type Choice } from "./choices";
import { focusComposer, send } from "./host";

interface Props {
  draft: string;
  history: string[];
  hint?: Hint;
  suggestions?: Suggestion[];
  offered: Completions;
  status: ChatStatus;
}

const hintIcons = { match: "arrow-right", unsure: "question", refused: "circle-slash" };

/** Presses the button that shows "Enter", so that the key can confirm only what is on the screen. */
function confirmShownCard(): void {
  document.querySelector<HTMLButtonElement>("article button[aria-keyshortcuts=Enter]")?.click();
}

export function Composer({ draft, history, hint, suggestions = [], offered, status }: Props): VNode {
  const box = useRef<HTMLTextAreaElement>(null);
  const [text, setText] = useState(draft);
  const [completing, setCompleting] = useState(false);
  const [selected, setSelected] = useState(-1);
  const recall = useRef({ back: 0, unsent: "" });
  // Until the answer to the latest key comes, the earlier items that still fit stand in, so the list does not blink.
  const fits = (item: { text: string }): boolean =>
    offered.text === text || (item.text.startsWith(text) && item.text !== text);
  const completions = completing ? offered.items.filter(fits) : [];
  const rules = text.startsWith(offered.text) || offered.text.startsWith(text) ? suggestions : [];
  const choices: Choice[] = completing && text.trim() !== "" ? [...completions, ...rules] : [];

  useLayoutEffect(() => {
    if (box.current) box.current.value = draft;
    if (draft) send({ type: "typing", text: draft });
  }, []);

  /** The box is not bound to state, since a redraw in the middle of a composition would break it. */
  function change(next: string, complete: boolean): void {
    if (box.current && box.current.value !== next) box.current.value = next;
    setText(next);
    setCompleting(complete);
    setSelected(-1);
    send({ type: "typing", text: next });
  }

  function submit(pick?: string): void {
    const request = box.current?.value ?? "";
    if (request.trim() === "") return;
    send({ type: "submit", text: request, pick });
    recall.current.back = 0;
    change("", false);
    focusComposer();
  }

  function choose(choice: Choice): void {
    if ("rule" in choice) submit(choice.rule);
    else change(choice.text, choice.text.endsWith("/"));
  }

  function recallBy(step: number, current: string): boolean {
    const back = recall.current.back + step;
    if (back < 0 || back > history.length) return false;
    if (recall.current.back === 0) recall.current.unsent = current;
    recall.current.back = back;
    change(back === 0 ? recall.current.unsent : (history.at(-back) ?? ""), false);
    return true;
  }

  function handled({ key, shiftKey }: KeyboardEvent, { value, selectionStart }: HTMLTextAreaElement): boolean {
    if (shiftKey) return false;
    const accepted = key === "Tab" ? (completions[selected] ?? completions[0]) : choices[selected];
    if ((key === "Tab" || key === "Enter") && accepted) choose(accepted);
    else if (key === "Enter" && value.trim() === "") confirmShownCard();
    else if (key === "Enter") submit();
    else if (key === "Escape") {
      setCompleting(false);
      // The rules are listed for nearly any text, so unless one is selected, Escape goes on to the waiting card.
      return completions.length > 0 || choices[selected] !== undefined;
    } else if (key === "ArrowDown" && choices.length > 0) setSelected((selected + 1) % choices.length);
    // Until a rule is selected, Up still recalls earlier requests.
    else if (key === "ArrowUp" && (completions.length > 0 || choices[selected]))
      setSelected((selected > 0 ? selected : choices.length) - 1);
    else if (key === "ArrowUp") return !value.slice(0, selectionStart).includes("\n") && recallBy(1, value);
    else if (key === "ArrowDown") return !value.slice(selectionStart).includes("\n") && recallBy(-1, value);
    else return false;
    return true;
  }

  return (
    <footer class="composer">
      <Choices choices={choices} selected={selected} onChoose={choose} />
      <div class="box">
        <textarea
          id="request"
          ref={box}
          rows={1}
          aria-label={t("Request")}
          aria-autocomplete="list"
          aria-controls="completions"
          aria-haspopup="listbox"
          aria-activedescendant={choices[selected] && `choice-${selected}`}
          aria-describedby="hint"
          placeholder={t("Say what you want, or “help”")}
          spellcheck={false}
          onInput={(event) => change(event.currentTarget.value, true)}
          onBlur={() => setCompleting(false)}
          onKeyDown={(event) => {
            if (!handled(event, event.currentTarget)) return;
            event.preventDefault();
            event.stopPropagation();
          }}
        />
        <IconButton icon="send" label={t("Send")} onPress={() => submit()} />
      </div>
      <div class="below">
        <p id="hint" class={hint?.tone} title={hint?.summary}>
          {text.trim() !== "" && hint && (
            <>
              <Icon name={hintIcons[hint.tone]} />
              <span>{hint.summary}</span>
            </>
          )}
        </p>
        <Button kind="link" title={status.board?.state} onPress={() => send({ type: "switch-board" })}>
          <Icon name={status.board?.icon ?? "plug"} spin={status.board?.icon === "loading"} />
          <span>{status.board?.name ?? (status.hasBoards ? t("Choose a board") : t("No board"))}</span>
        </Button>
      </div>
    </footer>
  );
}
