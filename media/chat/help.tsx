import type { VNode } from "preact";
import { t } from "../../agent-core/locale";
import type { HelpTopic } from "../../agent-core/request/help";
import { Button } from "../parts/controls";
import { focusComposer, send } from "./host";

export function Help({ groups }: { groups: HelpTopic[] }): VNode {
  function ask(text: string): void {
    send({ type: "submit", text });
    focusComposer();
  }
  return (
    <section class="help">
      <p>{t("You can ask for these:")}</p>
      {groups.map(({ pack, rules }) => (
        <details key={pack}>
          <summary>
            {pack} <span class="muted">{rules.length}</span>
          </summary>
          <ul>
            {rules.map(({ id, title, example }) => (
              <li key={id}>
                <p>{title}</p>
                <Button kind="link" onPress={() => ask(example)}>
                  {example}
                </Button>
              </li>
            ))}
          </ul>
        </details>
      ))}
    </section>
  );
}
