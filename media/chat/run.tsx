import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../agent-core/locale";
import { bytesText } from "../../agent-core/results/compare";
import type { Excerpt, StepRun } from "../../extension/chat/messages";
import { Button, Icon, IconButton, Note } from "../parts/controls";
import { useFollowEnd } from "../parts/follow-end";
import { styledRuns } from "./ansi";
import { CopyButton } from "./copy-button";
import { FindingsView, NextStepButton } from "./findings";
import { send, type Act } from "./host";
import { withPlaces } from "./source-links";
import { TableView } from "./table";

const endingIcons = { good: "pass", bad: "error", unsure: "question", neutral: "circle-large" };

const lookTones = { running: "neutral", passed: "good", failed: "bad", unknown: "unsure" } as const;

function isEmpty({ start, end }: Excerpt): boolean {
  return start === "" && end === "";
}

function Styled({ text }: { text: string }): VNode[] {
  return styledRuns(text).map(({ content, style }, index) => (
    <span key={index} style={style}>
      {withPlaces(content).map(({ text, place }, at) =>
        place ? (
          <Button
            key={at}
            kind="link"
            title={t("Open the source")}
            onPress={() => send({ type: "open-source", ...place })}
          >
            {text}
          </Button>
        ) : (
          text
        ),
      )}
    </span>
  ));
}

interface StreamProps {
  name: string;
  label: string;
  excerpt: Excerpt;
  /** Absent while the output is still arriving. */
  onOpen?: () => void;
}

function Stream({ name, label, excerpt, onOpen }: StreamProps): VNode {
  const follow = useFollowEnd<HTMLDivElement>();
  const gap = t("… {0} not shown here", bytesText(excerpt.leftOut));
  return (
    <div class={`stream ${name}`} role="group" aria-label={label} tabIndex={0} ref={onOpen ? undefined : follow}>
      <pre>
        <Styled text={excerpt.start} />
        {excerpt.leftOut > 0 && (
          <span class="gap">
            <Button kind="link" disabled={!onOpen} onPress={() => onOpen?.()}>
              {gap}
            </Button>
          </span>
        )}
        <Styled text={excerpt.end} />
      </pre>
    </div>
  );
}

export function RunView({
  run,
  index,
  streams,
  act,
}: {
  run: StepRun;
  index: number;
  streams: boolean;
  act: Act;
}): VNode {
  const { stdout, stderr, console, ending, table, progress, summary, text, look, made } = run;
  const { findings, offer, differences = [], saved } = run;
  const [raw, setRaw] = useState(false);
  const shown = run.matches ?? (text && !raw ? text : stdout);
  const onOpen = ending && ((): void => act({ type: "open-output", step: index }));
  const printed = [stdout, stderr, console].some((excerpt) => !isEmpty(excerpt));
  return (
    <>
      {progress && (
        <progress
          aria-label={t("Transfer")}
          title={`${bytesText(progress.done)} / ${bytesText(progress.total)}`}
          value={progress.done}
          max={progress.total || 1}
        />
      )}
      {streams && (
        <input
          type="text"
          aria-label={t("Filter")}
          placeholder={t("Filter")}
          onInput={(event) => act({ type: "filter", step: index, text: event.currentTarget.value })}
        />
      )}
      {summary && <p class="summary">{summary}</p>}
      {findings && !raw ? (
        <FindingsView findings={findings} onNext={(finding) => act({ type: "next-step", step: index, finding })} />
      ) : table && !raw ? (
        <TableView table={table} />
      ) : (
        !isEmpty(shown) && <Stream name="stdout" label={t("Output")} excerpt={shown} onOpen={onOpen} />
      )}
      {!isEmpty(stderr) && <Stream name="stderr" label={t("Error output")} excerpt={stderr} onOpen={onOpen} />}
      {!isEmpty(console) && (
        <details>
          <summary>{t("Meanwhile on the console")}</summary>
          <Stream name="console" label={t("Console messages")} excerpt={console} onOpen={onOpen} />
        </details>
      )}
      {ending && !ending.exact && <Note tone="warning">{t("Noise on the link may have damaged this output.")}</Note>}
      {ending?.truncated && (
        <Note tone="warning">{t("The output was too long to keep whole. Its start and its end were kept.")}</Note>
      )}
      {ending && (
        <div class={`ending ${ending.tone}`}>
          <Icon name={endingIcons[ending.tone]} />
          <p>
            {ending.text}
            {!printed && !summary && ending.tone === "good" && <span class="muted"> · {t("no output")}</span>}
          </p>
          {(table ?? text ?? findings) && !isEmpty(stdout) && (
            <IconButton
              icon={raw ? "table" : "output"}
              label={raw ? (table ? t("Show as a table") : t("Show the result")) : t("Show the raw text")}
              onPress={() => setRaw(!raw)}
            />
          )}
          {printed && <CopyButton label={t("Copy output")} onPress={() => act({ type: "copy-output", step: index })} />}
          {printed && <IconButton icon="go-to-file" label={t("Open in an editor")} onPress={() => onOpen?.()} />}
        </div>
      )}
      {differences.map(({ from, to }, difference) => (
        <div key={difference} class="actions">
          <Button
            kind="primary"
            title={`${from} ↔ ${to}`}
            onPress={() => act({ type: "open-difference", step: index, difference })}
          >
            <Icon name="diff" />
            {differences.length > 1 ? t("Open the diff of {0}", to) : t("Open the diff")}
          </Button>
        </div>
      ))}
      {saved && (
        <div class="actions">
          <Button title={saved.path} onPress={() => act({ type: "show-saved", step: index })}>
            {t("Show the file")}
          </Button>
        </div>
      )}
      {made && (
        <div class="actions">
          <Button title={made.path} onPress={() => act({ type: "download", step: index })}>
            <Icon name="cloud-download" />
            {t("Download {0}", made.path.split("/").at(-1)!)}
          </Button>
        </div>
      )}
      {look && (
        <div class={`look ${lookTones[look.state]}`} data-look={look.state}>
          <Icon
            name={look.state === "running" ? "loading" : endingIcons[lookTones[look.state]]}
            spin={look.state === "running"}
          />
          <p>{look.message}</p>
        </div>
      )}
      {offer && <NextStepButton step={offer} primary onPress={() => act({ type: "next-step", step: index })} />}
    </>
  );
}
