import type { VNode } from "preact";
import { t } from "../../agent-core/locale";
import type { ChatStatus } from "../../extension/chat/messages";
import { Button, Icon } from "../parts/controls";
import { focusComposer, send } from "./host";

export function Welcome({ status }: { status: ChatStatus }): VNode {
  // One example stays in Chinese in every locale, to show that both languages work at once.
  const examples = [t("how much disk is left"), t("what is the IP address"), "查一下内存使用率", t("help")];
  function ask(text: string): void {
    send({ type: "submit", text });
    focusComposer();
  }
  return (
    <section class="welcome">
      <h1>{t("Say what you want from a board")}</h1>
      <p class="muted">{t("In English or Chinese. You see the exact command before it runs.")}</p>
      {examples.map((text) => (
        <Button key={text} kind="choice" onPress={() => ask(text)}>
          {text}
        </Button>
      ))}
      {!status.hasBoards && (
        <>
          <p class="muted">
            {status.board
              ? t("There is no board yet, so requests that only read are tried on this computer.")
              : t("There is no board yet. A request still shows its rule and command.")}
          </p>
          <Button kind="primary" onPress={() => send({ type: "add-board" })}>
            <Icon name="add" />
            {t("Add Board")}
          </Button>
        </>
      )}
    </section>
  );
}
