import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../agent-core/locale";
import type { HelpRule, HelpTopic } from "../../agent-core/request/help";
import { Button } from "../parts/controls";
import { focusComposer, send } from "./host";

/** With no more rules than this, every topic is open. */
const FEW = 25;

function RuleLine({ title, example, possible }: HelpRule): VNode {
  function ask(): void {
    send({ type: "submit", text: example });
    focusComposer();
  }
  return (
    <li>
      <p>
        {title} {!possible && <span class="muted">· {t("not on this board")}</span>}
      </p>
      <Button kind="link" onPress={ask}>
        {example}
      </Button>
    </li>
  );
}

export function Help({ topics }: { topics: HelpTopic[] }): VNode {
  const [search, setSearch] = useState("");
  const words = search.normalize("NFKC").toLowerCase().split(/\s+/);
  const found = topics
    .map((topic) => ({
      ...topic,
      rules: topic.rules.filter((rule) => words.every((word) => rule.words.includes(word))),
    }))
    .filter(({ rules }) => rules.length > 0);
  const open = found.flatMap(({ rules }) => rules).length <= FEW;
  return (
    <section class="help">
      {topics.length > 0 && (
        <input
          type="text"
          aria-label={t("Search the rules")}
          placeholder={t("Search the rules")}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      <p>{found.length > 0 ? t("You can ask for these:") : t("No rule has these words. Try fewer, or others.")}</p>
      {found.map(({ pack, title, rules }) => {
        const possible = rules.filter((rule) => rule.possible).length;
        return (
          <details key={pack} open={open}>
            <summary>
              {title}{" "}
              <span class="muted">{possible < rules.length ? t("{0} of {1}", possible, rules.length) : possible}</span>
            </summary>
            <ul>
              {rules.map((rule) => (
                <RuleLine key={rule.id} {...rule} />
              ))}
            </ul>
          </details>
        );
      })}
    </section>
  );
}
