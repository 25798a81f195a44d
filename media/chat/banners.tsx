import type { VNode } from "preact";
import { t } from "../../agent-core/locale";
import type { ChatStatus } from "../../extension/chat/messages";
import { Button, Note } from "../parts/controls";
import { send } from "./host";

export function Banners({ status: { trusted, problems } }: { status: ChatStatus }): VNode {
  return (
    <aside class="banners">
      {!trusted && (
        <Note tone="info">
          {t("Restricted Mode: this project's automatic reads, wider paths and environment variables are ignored.")}{" "}
          <Button kind="link" onPress={() => send({ type: "manage-trust" })}>
            {t("Manage trust")}
          </Button>
        </Note>
      )}
      {problems.count > 0 && (
        <Note tone="warning">
          <span class="clamped" title={problems.first}>
            {problems.first}
          </span>
          <Button kind="link" onPress={() => send({ type: "open-problem" })}>
            {problems.count === 1 ? t("Open the file") : t("Open the first of {0} problems", problems.count)}
          </Button>
        </Note>
      )}
    </aside>
  );
}
