// npm run train: learns the ranking's weights, and writes them to the source.
// npm run train -- --folds 5: writes nothing, and prints cross-validated figures.
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { buildIndex } from "../agent-core/language/ranking/rule-index";
import { understand } from "../agent-core/language/understand";
import { answerOf, CONTEXT, judge, readSet, tableOf } from "../test/bench/labelled-set";
import { listing } from "../test/bench/listing";
import { train } from "./training/cases";
import { otherLessons, requestLessons, TRAINING_SETS } from "./training/data";

const WEIGHTS = "agent-core/language/ranking/weights.json";
const folds = Number(parseArgs({ options: { folds: { type: "string" } } }).values.folds ?? 0);
const rows = TRAINING_SETS.flatMap((set) => readSet(set).map((row) => ({ ...row, set })));
const others = otherLessons();

if (folds === 0) {
  const weights = train([...others, ...requestLessons(rows)]);
  writeFileSync(WEIGHTS, `${JSON.stringify(Object.fromEntries(weights), null, 2)}\n`);
  console.log(`Wrote ${weights.size} weights to ${WEIGHTS}.`);
} else {
  const judged = Array.from({ length: folds }, (_, fold) => {
    const weights = train([...others, ...requestLessons(rows.filter((_, at) => at % folds !== fold))]);
    return requestLessons(rows.filter((_, at) => at % folds === fold)).flatMap((lesson) => {
      const index = buildIndex(lesson.rules, weights);
      return lesson.rows.map((row) => listing(judge(row, answerOf(understand(row.text, index, CONTEXT))), index));
    });
  }).flat();
  for (const set of TRAINING_SETS)
    console.log(`${set}\n\n${tableOf(judged.filter((row) => "set" in row && row.set === set))}\n`);
}
