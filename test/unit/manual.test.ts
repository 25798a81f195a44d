import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { jsonSchemas } from "../../agent-core/authoring/json-schema";
import { features } from "../../agent-core/composition/features";
import { allProblems } from "../../agent-core/composition/problems";
import { catalogue } from "../../agent-core/errors/catalogue";
import { planJson } from "../../agent-core/request/contract";
import { builtInRules } from "../../agent-core/rules/built-in";
import { scratchProject } from "../rig/scratch-project";

const pages = ["README.md", "README.zh-CN.md", ...readdirSync("docs").map((name) => `docs/${name}`)];
const MARK = "<!-- Generated from the schemas. To renew: npx vitest run manual -u -->\n";

function typeOf({ anyOf, enum: values, const: only, type, items }) {
  if (anyOf) return [...new Set(anyOf.map(typeOf))].join(" or ");
  if (values || only !== undefined) return (values ?? [only]).map((value) => `\`${value}\``).join(", ");
  return type === "array" ? "list" : (type ?? typeOf(items));
}

/** Each field once. The branches of a union share their fields. */
function fieldsOf(schema, path = "", found = new Map()) {
  for (const branch of schema.anyOf ?? []) fieldsOf(branch, path, found);
  if (schema.items) fieldsOf(schema.items, `${path}[]`, found);
  if (typeof schema.additionalProperties === "object") fieldsOf(schema.additionalProperties, `${path}.*`, found);
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    const [key, known] = [`${path}.${name}`, found.get(`${path}.${name}`) ?? new Set()];
    if (field.description && !/\.(en|zh)$/.test(key))
      found.set(key, known.add(`${typeOf(field)} | ${field.description.replace(/[*<|]/g, "\\$&")}`));
    // Its description says which other field it is written like.
    if (!field.brief) fieldsOf(field, key, found);
  }
  return found;
}

test.each([
  ["docs/rules.md", "rules"],
  ["docs/settings.md", "project"],
])("the reference in %s is that of the schema", async (page, schema) => {
  const rows = [...fieldsOf(jsonSchemas(features)[schema])].flatMap(([key, meanings]) =>
    [...meanings].map((meaning) => `| \`${key.slice(1).replace("rules[].", "")}\` | ${meaning} |\n`),
  );
  const [written] = readFileSync(page, "utf8").split(MARK);
  await expect(
    `${written}${MARK}\n<!-- prettier-ignore -->\n| Field | Type | Meaning |\n| --- | --- | --- |\n${rows.join("")}`,
  ).toMatchFileSnapshot(`../../${page}`);
});

test("the troubleshooting page lists the catalogue of errors", async () => {
  const mark = "<!-- Generated from agent-core/errors/. To renew: npx vitest run manual -u -->\n";
  const cell = (text) =>
    text
      .replace(/\{\d\}/g, "…")
      .replace(/\s+/g, " ")
      .replace(/[*<|_]/g, "\\$&");
  const tables = [...new Set(Object.values(catalogue).map(({ code }) => code))].map((code) => {
    const entries = Object.entries(catalogue).filter(([, entry]) => entry.code === code);
    const rows = entries.map(([, { cause, next }]) => `| ${cell(cause)} | ${cell(next)} |\n`);
    return `\n### \`${code}\`\n\n<!-- prettier-ignore -->\n| Cause | Next step |\n| --- | --- |\n${rows.join("")}`;
  });
  const [written] = readFileSync("docs/troubleshooting.md", "utf8").split(mark);
  await expect(written + mark + tables.join("")).toMatchFileSnapshot("../../docs/troubleshooting.md");
});

// The tutorial's files build on each other, and test/board/tutorial.test.ts runs them.
const examples = pages
  .filter((page) => page !== "docs/tutorial.md")
  .flatMap((page) =>
    [...readFileSync(page, "utf8").matchAll(/```jsonc\n(\/\/ (?:~\/\.boardsay|(\.boardsay))(\/\S+)\n[^]*?)```/g)].map(
      ([, text, folder = "~", name]) => [page, folder + name, text],
    ),
  );

test.each(examples)("in %s, the example of %s has no problem", (_, file, text) => {
  const boards = { evk: { link: "ssh", host: "evk.invalid" } };
  const { session } = scratchProject({ "~/project.json": { boards, tasks: { build: {} } }, [file]: text });
  expect(allProblems(session().project).map(({ message }) => message)).toEqual([]);
});

/** The rows of tables that give a request, and then its rule or what you get. */
const requests = pages.flatMap((page) =>
  (readFileSync(page, "utf8").match(/^\| (You type +\| (Rule|You get)|输入) .*\n(\|.*\n)+/gm) ?? []).flatMap((table) =>
    table
      .split("\n")
      .slice(2, -1)
      .map((row) => row.split(/(?<!\\)\|/))
      .flatMap(([, typed, next]) =>
        [...typed.matchAll(/`([^`]+)`/g)].map(([, text]) => [
          page,
          text.replace("\\|", "|"),
          /^ `([\w.-]+)` +$/.exec(next)?.[1],
        ]),
      )
      .filter(([, text]) => !/^(help|帮助)/.test(text)),
  ),
);

test("each request in the manual is understood whole, and gets the rule that it names", () => {
  const boards = {
    evk: { link: "ssh", host: "evk.invalid" },
    pico: { link: "serial", path: "COM5", shell: "micropython" },
  };
  const session = scratchProject({ "~/project.json": { boards, tasks: { build: {} } } }).session();
  const wrong = requests.filter(([page, text, rule]) => {
    const { steps, unread = [] } = planJson(
      session.plan({ kind: "text", text, board: /microcontr/.test(page) ? "pico" : "evk" }),
    );
    return steps.length === 0 || unread.length > 0 || (rule && steps.at(-1).rule !== rule);
  });
  expect([requests.length > 60, wrong]).toEqual([true, []]);
});

test("every link to a file leads to one", () => {
  const links = pages.flatMap((page) =>
    (readFileSync(page, "utf8").match(/(?<=\]\()(?!https?:)[^)#]+/g) ?? []).map((to) => join(dirname(page), to)),
  );
  expect([links.length > 20, links.filter((file) => !existsSync(file))]).toEqual([true, []]);
});

test("every built-in rule is in the manual", () => {
  const text = pages.map((page) => readFileSync(page, "utf8")).join();
  expect(builtInRules.map(({ id }) => id).filter((id) => !text.includes(`\`${id}\``))).toEqual([]);
});
