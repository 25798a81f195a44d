import type { VNode } from "preact";
import type { ClauseTrace, Range, RuleScore, ScorePart, Trace } from "../../agent-core/language/plan";
import { rounded, roundedParts } from "../../agent-core/language/ranking/rounding";
import { t } from "../../agent-core/locale";
import { Button } from "../parts/controls";
import { send } from "./host";

interface Props {
  trace: Trace;
  clause: ClauseTrace;
  titles: Record<string, string>;
  onPoint: (words: Range[]) => void;
}

const COLOURS = ["blue", "green", "purple", "yellow"];

const figure = (points: number): string => rounded(points).toFixed(2).replace("-", "−");
const gained = ({ parts }: RuleScore): number => parts.reduce((sum, { points }) => sum + Math.max(points, 0), 0);

function Candidate({ trace, clause, titles, onPoint, score }: Props & { score: RuleScore }): VNode {
  const scale = 1.05 * Math.max(...clause.scores.flatMap((each) => [gained(each), each.threshold]), 0.01);
  const share = (points: number): string => `${(100 * points) / scale}%`;
  const kinds = [
    ...new Set(clause.scores.flatMap(({ parts }) => parts.filter((p) => p.points > 0).map((p) => p.kind))),
  ];
  const colour = ({ kind, points }: ScorePart): string =>
    `var(--vscode-charts-${points < 0 ? "red" : COLOURS[kinds.indexOf(kind) % COLOURS.length]})`;
  const pointing = ({ words }: ScorePart) => ({ onMouseEnter: () => onPoint(words), onMouseLeave: () => onPoint([]) });
  const kept = Math.max(score.score, 0);
  const shown = roundedParts(score.parts.map(({ points }) => points));

  return (
    <li class="candidate" data-rule={score.rule}>
      <div class="name">
        <Button kind="link" title={t("Open this rule")} onPress={() => send({ type: "open-rule", rule: score.rule })}>
          {titles[score.rule] ?? score.rule}
        </Button>
        <code class="muted">{score.rule}</code>
        <strong class="score">{figure(score.score)}</strong>
      </div>
      <div
        class="bar"
        role="img"
        aria-label={t("Scores {0}, and needs {1}", figure(score.score), figure(score.threshold))}
      >
        {score.parts
          .filter((part) => part.points > 0)
          .map((part, index) => (
            <span
              key={index}
              title={`${part.label} +${figure(part.points)}`}
              style={{ width: share(part.points), background: colour(part) }}
              {...pointing(part)}
            />
          ))}
        {gained(score) - kept > 0.001 && (
          <span class="lost" style={{ left: share(kept), width: share(gained(score) - kept) }} />
        )}
        <span class="threshold" style={{ left: share(score.threshold) }} />
      </div>
      <details open={score === clause.scores[0]}>
        <summary>{t("Needs {0}. Its points:", figure(score.threshold))}</summary>
        <table>
          <tbody>
            {score.parts.map((part, index) => (
              <tr key={index} {...pointing(part)}>
                <td class="points">{(part.points > 0 ? "+" : "") + figure(shown[index]!)}</td>
                <td>
                  <span class="swatch" style={{ background: colour(part) }} />
                  {part.label}
                </td>
                <td>
                  {part.words.map(({ start, end }, word) => (
                    <q key={word}>{trace.request.slice(start, end)}</q>
                  ))}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </details>
    </li>
  );
}

export function Clause(props: Props): VNode {
  const { trace, clause } = props;
  const [first, second] = clause.scores;
  return (
    <section class="clause">
      <h2>{trace.clauses.length > 1 ? <q>{trace.request.slice(clause.start, clause.end)}</q> : t("Candidates")}</h2>
      <p class="verdict">{clause.verdict}</p>
      {first && (
        <p class="muted margin">
          {t("The upright line is each rule's threshold.")}{" "}
          {second
            ? t(
                "The lead is {0}, and the margin to win is {1}.",
                figure(rounded(first.score) - rounded(second.score)),
                figure(clause.margin),
              )
            : t("The margin to win is {0}.", figure(clause.margin))}
        </p>
      )}
      <ol>
        {clause.scores.map((score) => (
          <Candidate key={score.rule} score={score} {...props} />
        ))}
      </ol>
    </section>
  );
}
