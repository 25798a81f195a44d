import type { ComponentChildren, VNode } from "preact";
import { t } from "../../agent-core/locale";
import type { Proposal } from "../../agent-core/request/proposal";
import { Button, Icon, Note } from "../parts/controls";
import { type Act, focusComposer, send } from "./host";

function moveWithArrows(event: KeyboardEvent): void {
  const from = event.target as HTMLElement;
  const to = { ArrowDown: from.nextElementSibling, ArrowUp: from.previousElementSibling }[event.key];
  if (!(to instanceof HTMLButtonElement)) return;
  event.preventDefault();
  to.focus();
}

function Question({ text, children }: { text: string; children: ComponentChildren }): VNode {
  return (
    <div class="question" role="group" aria-label={text} onKeyDown={moveWithArrows}>
      <p>{text}</p>
      {children}
    </div>
  );
}

function Offers({ proposal, act }: { proposal: Proposal; act: Act }): VNode[] {
  return proposal.candidates.map(({ rule, title }) => (
    <Button key={rule} kind="choice" onPress={() => act({ type: "pick-rule", rule })}>
      {title}
      <code class="muted">{rule}</code>
    </Button>
  ));
}

export function RuleQuestion({ proposal, act }: { proposal: Proposal; act: Act }): VNode {
  return (
    <Question text={t("Which did you mean?")}>
      <Offers proposal={proposal} act={act} />
      <Button kind="link" onPress={() => act({ type: "teach" })}>
        {t("This meant…")}
      </Button>
    </Question>
  );
}

export function BoardQuestion({ boards, act }: { boards: string[]; act: Act }): VNode {
  if (boards.length === 0) {
    return (
      <Question text={t("There is no board to run this on yet.")}>
        <Button kind="primary" onPress={() => act({ type: "add-board" })}>
          <Icon name="add" />
          {t("Add Board")}
        </Button>
      </Question>
    );
  }
  return (
    <Question text={t("On which board?")}>
      {boards.map((board) => (
        <Button key={board} kind="choice" onPress={() => act({ type: "pick-board", board })}>
          {board}
        </Button>
      ))}
    </Question>
  );
}

export function NoMatch({ proposal, act }: { proposal: Proposal; act: Act }): VNode {
  if (proposal.hindrance) return <Note tone="info">{proposal.hindrance}</Note>;
  if (proposal.because === "negated") {
    return <Note tone="info">{t("This says what not to do, so nothing will run.")}</Note>;
  }
  function help(): void {
    send({ type: "submit", text: t("help") });
    focusComposer();
  }
  return (
    <>
      <Note tone="info">{t("No rule fits this request. Try other words, or teach Boardsay what you meant.")}</Note>
      {proposal.candidates.length > 0 && (
        <Question text={t("The nearest rules:")}>
          <Offers proposal={proposal} act={act} />
        </Question>
      )}
      <div class="actions">
        <Button onPress={() => act({ type: "teach" })}>{t("This meant…")}</Button>
        <Button onPress={() => act({ type: "new-rule" })}>{t("New rule")}</Button>
        <Button kind="link" onPress={help}>
          {t("What can I ask?")}
        </Button>
      </div>
    </>
  );
}
