import { expect, test } from "vitest";
import { jsonSchemas } from "../../agent-core/authoring/json-schema";
import { features } from "../../agent-core/composition/features";
import bundle from "../../l10n/bundle.l10n.zh-cn.json";
import hovers from "../../l10n/schemas.zh-cn.json";
import manifest from "../../package.json";
import english from "../../package.nls.json";
import chinese from "../../package.nls.zh-cn.json";
import { interfaceTexts } from "../rig/interface-texts";
import { scratchProject } from "../rig/scratch-project";

test("every text of the interface has its Chinese, with the same placeholders, and none is left over", () => {
  expect(Object.keys(bundle).sort()).toEqual(interfaceTexts().sort());
  const placeholders = (text) => [...new Set(text.match(/\{\d\}/g))].sort().join();
  expect(Object.entries(bundle).filter(([en, zh]) => placeholders(en) !== placeholders(zh))).toEqual([]);
});

test("so has every text of the manifest", () => {
  const used = [...new Set(JSON.stringify(manifest).match(/(?<="%)[\w.]+(?=%")/g))].sort();
  expect([Object.keys(english).sort(), Object.keys(chinese).sort()]).toEqual([used, used]);
});

test("so has every hover and snippet of the settings and rules", () => {
  const texts = new Set();
  JSON.stringify(jsonSchemas(features), (key, value) => {
    if (typeof value === "string" && (key === "description" || key === "label")) texts.add(value);
    return value;
  });
  expect(Object.keys(hovers).sort()).toEqual([...texts].sort());
});

test("what is wrong in a file is said in Chinese", async () => {
  const rules = [
    { id: "a b", keywords: 5, command: "x", timeoutSeconds: -1 },
    { id: "c", command: "x" },
  ];
  const project = scratchProject({ ".boardsay/a.rules.json": { rules } });
  const { json } = await project.cli(["check", "--json"], { env: { LANG: "zh_CN.UTF-8" } });
  const messages = json.problems.map(({ message }) => message);
  expect([messages.length, messages.filter((text) => /[a-z]+ [a-z]+ [a-z]+/i.test(text))]).toEqual([4, []]);
});

test("the command line follows the locale", async () => {
  const { stdout } = await scratchProject().cli(["plan", "memory"], { env: { LANG: "zh_CN.UTF-8" } });
  expect(stdout).toContain("只读");
});
