import type { ComponentChildren, VNode } from "preact";
import { t } from "../../agent-core/locale";
import { openQuestions, type Proposal } from "../../agent-core/request/proposal";
import type { Amendment } from "../../agent-core/request/request";
import { unknownOutcomeText } from "../../agent-core/request/wording";
import { Button, Icon, Note } from "../parts/controls";
import { focusComposer, send, type Act } from "./host";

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

function BoardQuestion({ boards, named, act }: { boards: readonly string[]; named?: string; act: Act }): VNode {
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
    <Question text={named === undefined ? t("On which board?") : t("No board is called “{0}”. On which board?", named)}>
      {boards.map((board) => (
        <Button key={board} kind="choice" onPress={() => act({ type: "answer", answer: { kind: "board", board } })}>
          {board}
        </Button>
      ))}
    </Question>
  );
}

/** The first that takes a choice. A missing argument is asked for by its own field. */
export function OpenQuestion({ proposal, act }: { proposal: Proposal; act: Act }): VNode | null {
  const [question] = openQuestions(proposal);
  const choice = (answer: Amendment, label: string): VNode => (
    <Button onPress={() => act({ type: "answer", answer })}>{label}</Button>
  );
  // Neither of the next two takes the keyboard, so that no Enter answers them in passing.
  switch (question?.kind) {
    case "unknown-outcome":
      return (
        <>
          <Note tone="warning">{unknownOutcomeText(proposal.steps[question.step]!)}</Note>
          <div class="actions">
            {choice({ kind: "skip", step: question.step, proposal: proposal.id }, t("Skip it"))}
            {choice({ kind: "repeat", step: question.step, proposal: proposal.id }, t("Repeat it"))}
          </div>
        </>
      );
    case "unread":
      return <div class="actions">{choice({ kind: "leave-unread" }, t("Go on without these words"))}</div>;
    case "board":
      return <BoardQuestion {...question} act={act} />;
    default:
      return null;
  }
}

export function NoMatch({ proposal, act }: { proposal: Proposal & { status: "no-match" }; act: Act }): VNode {
  const { reason } = proposal;
  if (reason.kind === "no-watch" || reason.kind === "rule-off") return <Note tone="info">{reason.message}</Note>;
  if (reason.kind === "negated") return <Note tone="info">{t("This says what not to do, so nothing will run.")}</Note>;
  if (reason.kind === "shell-line") {
    return (
      <>
        <Note tone="info">{reason.message}</Note>
        <div class="actions">
          <Button onPress={() => act({ type: "console" })}>{t("Type it in the console")}</Button>
          <Button onPress={() => act({ type: "save-line" })}>{t("Save as a rule")}</Button>
        </div>
      </>
    );
  }
  if (proposal.candidates[0]?.diagnosis) {
    return (
      <Question text={t("This tells of a problem. A diagnosis can look for its cause:")}>
        <Offers proposal={proposal} act={act} />
      </Question>
    );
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
