// The choice of rules and the time a request, beside a keyword count and NLP.js. All three learn from the same rules.
// For another set: npx tsx test/bench/language.bench.ts PATH
import { containerBootstrap } from "@nlpjs/core";
import { LangEn } from "@nlpjs/lang-en";
import { LangZh } from "@nlpjs/lang-zh";
import { Nlp } from "@nlpjs/nlp";
import { buildSync } from "esbuild";
import { toRule, type Rule } from "../../agent-core/rules/rule";
import { DEV_SET, linuxRules, readSet, type Labelled } from "./labelled-set";

/** Gives the rules of the steps. */
type Engine = (text: string) => string[] | Promise<string[]>;

// The engine is built as the product is. Under tsx, every closure pays for having its name kept.
const contents = 'export * from "./ranking/rule-index"; export * from "./understand"';
const [built] = buildSync({
  stdin: { contents, resolveDir: "agent-core/language" },
  bundle: true,
  platform: "node",
  format: "iife",
  globalName: "engine",
  write: false,
}).outputFiles;
const { buildIndex, understand } = new Function("require", `${built.text}; return engine`)(require);

const ROUNDS = 7;
const path = process.argv[2] ?? DEV_SET;
const rows = readSet(path);
const median = (values: number[]) => values.sort((a, b) => a - b)[values.length >> 1]!;
const localeOf = (text: string) => (/\p{Script=Han}/u.test(text) ? "zh" : "en");

function boardsay(rules: Rule[]): Engine {
  const index = buildIndex(rules);
  const context = { boards: [], places: [] };
  return (text) => understand(text, index, context).steps.map(({ rule }: { rule: string }) => rule);
}

function examplesOf(rule: Rule) {
  return (rule.examples ?? []).map((example) => (typeof example === "string" ? example : example.text));
}

/** Built-in keywords are mostly English and lean on the vocabulary, so the count gets the examples' words too. */
function keywordCount(): Engine {
  const segmenter = new Intl.Segmenter("zh", { granularity: "word" });
  const wordsOf = (text: string) =>
    [...segmenter.segment(text.toLowerCase())].filter((one) => one.isWordLike).map((one) => one.segment);
  const all = linuxRules.map((rule) => new Set([...rule.keywords, ...examplesOf(rule)].flatMap(wordsOf)));
  const telling = (word: string) => all.filter((words) => words.has(word)).length <= 5;
  const table = linuxRules.map(({ id }, at) => ({ id, words: [...all[at]!].filter(telling) }));
  return (text) => {
    const lower = text.toLowerCase();
    const ids = table
      .map(({ id, words }) => ({ id, points: words.filter((word) => word.length > 1 && lower.includes(word)).length }))
      .filter(({ points }) => points > 0)
      .sort((a, b) => b.points - a.points)
      .map(({ id }) => id);
    return ids.slice(0, 1);
  };
}

async function nlpJs(): Promise<Engine> {
  const container = await containerBootstrap();
  for (const plugin of [Nlp, LangEn, LangZh]) container.use(plugin);
  const nlp = container.get("nlp");
  Object.assign(nlp.settings, { autoSave: false, autoLoad: false });
  nlp.nluManager.settings.log = false;
  nlp.addLanguage(["en", "zh"]);
  for (const rule of linuxRules) for (const text of examplesOf(rule)) nlp.addDocument(localeOf(text), text, rule.id);
  await nlp.train();
  return async (text) => {
    const { intent } = await nlp.process(localeOf(text), text);
    return intent === "None" ? [] : [intent];
  };
}

/** A large team's rules: they share verbs and nouns with the built-in ones, and differ in a name. */
function manyRules(count: number): Rule[] {
  const verbs = "show restart check reset start stop read clear dump test".split(" ");
  const nouns = "log status config sensor service counter memory link version queue".split(" ");
  const chinese = "日志 状态 配置 传感器 服务 计数 内存 链路 版本 队列".split(" ");
  return Array.from({ length: count }, (_, at) => {
    const name = `x${at.toString(26).replace(/\d/g, (digit) => "qrstuvwxyz"[Number(digit)]!)}unit`;
    const [verb, noun] = [verbs[at % 10], Math.floor(at / 10) % 10];
    const keywords = [`${name} ${nouns[noun]}`, `${verb} ${name}`, `${name}${chinese[noun]}`];
    const examples = [`${verb} the ${name} ${nouns[noun]}`];
    return toRule({ id: name, keywords, examples, command: "true" }, { layer: "project", pack: "many", file: "many" });
  });
}

/** The engines take turns, so that a busy machine slows them alike. The first round only warms them up. */
async function medianTimes(engines: Engine[]) {
  const times = engines.map((): number[] => []);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [at, engine] of engines.entries()) {
      for (const { text } of rows) {
        // NLP.js remembers each text that it has seen, so every round has its own.
        const fresh = text + " ".repeat(round + 1);
        const start = performance.now();
        await engine(fresh);
        if (round > 0) times[at]!.push(performance.now() - start);
      }
    }
  }
  return times.map(median);
}

async function main() {
  const engines = [boardsay(linuxRules), keywordCount(), await nlpJs()];
  const covered = rows.filter(({ tasks }) => tasks.every((task) => linuxRules.some(({ id }) => id === task)));
  const shares = async (some: Labelled[]) => {
    const cells: string[] = [];
    for (const engine of engines) {
      let right = 0;
      for (const { text, tasks } of some) if ((await engine(text)).join() === tasks.join()) right++;
      cells.push(`${((100 * right) / some.length).toFixed(1)}%`);
    }
    return cells;
  };
  const line = (...cells: string[]) => console.log(`| ${cells.join(" | ")} |`);
  console.log(`${path}. The peers find no arguments, so all are judged on the rules alone.\n`);
  line("Measure", "Boardsay", "Keyword count", "NLP.js");
  line("---", "---", "---", "---");
  line("Right rules", ...(await shares(covered.filter(({ tasks }) => tasks.length > 0))));
  line("No step where none is wanted", ...(await shares(covered.filter(({ tasks }) => tasks.length === 0))));
  const times = await medianTimes(engines);
  line("Median time", ...times.map((time) => `${time.toFixed(3)} ms`));
  console.log(`\nBoardsay takes ${(times[0]! / times[2]!).toFixed(2)} times as long as NLP.js (target: 1).`);

  const catalogue = new Set(readSet("test/fixtures/catalogue.jsonl").map((row) => (row as { id?: string }).id));
  const few = linuxRules.filter(({ id }) => catalogue.has(id));
  const [small, large] = await medianTimes([boardsay(few), boardsay([...few, ...manyRules(5000 - few.length)])]);
  console.log(
    `${few.length} rules: ${small!.toFixed(3)} ms. 5,000 rules: ${large!.toFixed(3)} ms, ${(large! / small!).toFixed(2)} times as long (target: 5).`,
  );
}

void main();
