import { render, type VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../agent-core/locale";
import { useLanguage } from "../../extension/display-language";
import type { FromWatch, ToWatch } from "../../extension/watches/messages";
import { Chart } from "../parts/chart";
import { Button, Note } from "../parts/controls";
import { connectToHost } from "../parts/host";
import "../parts/base.css";
import "./watch.css";

const { send, useMessages } = connectToHost<ToWatch, FromWatch>();

function WatchPage(): VNode | null {
  const [shown, setShown] = useState<ToWatch>();
  useMessages(setShown);
  if (!shown) return null;
  const { title, about, bad, lines, series, past = [] } = shown;
  return (
    <main data-ready>
      <h1>{title}</h1>
      <p class="muted">{about}</p>
      <Note tone={bad ? "warning" : "info"}>
        {lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
      </Note>
      {series.times.length === 0 && <p class="muted">{t("There are no numbers to chart yet.")}</p>}
      {series.times.length > 0 && <Chart key={title} series={series} />}
      {series.times.length > 0 && <Button onPress={() => send({ type: "export-csv" })}>{t("Export CSV")}</Button>}
      {past.length > 0 && <h2>{t("Past alerts")}</h2>}
      {past.map((line, at) => (
        <p key={at} class="past">
          {line}
        </p>
      ))}
    </main>
  );
}

useLanguage(document.documentElement.lang);
render(<WatchPage />, document.body);
