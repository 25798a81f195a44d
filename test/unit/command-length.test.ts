import { expect, test } from "vitest";
import { builtInRules } from "../../agent-core/rules/built-in";
import { chooseWords, optionalWordsIn } from "../../agent-core/rules/optional-words";
import type { Rule } from "../../agent-core/rules/rule";
import { alternativesOf } from "../../agent-core/rules/rule-parts";
import type { Argument } from "../../agent-core/rules/schema";
import { templateText } from "../../agent-core/rules/template";
import { throughSudo } from "../../agent-core/safety/quote";
import { render } from "../../agent-core/safety/render";
import { checkUnprobed } from "../rig/gates";

const ONE_SHORT_LINE = /^.{1,120}$/u;
const rules = builtInRules.filter(({ command }) => command !== undefined);

const USUAL = {
  path: "/data/logs/app.log",
  name: "sensord",
  text: "timeout",
  duration: "10m",
  ip: "192.168.7.2",
  cidr: "192.168.7.2/24",
  mac: "02:00:00:12:34:56",
  hex: "0x020c406c",
  size: "64M",
  url: "http://192.168.7.1/app.bin",
  flag: "true",
  secret: "secret",
  device: "/dev/mmcblk0p1",
};

function usualValue(argument: Argument): string {
  if (argument.type === "enum") return argument.values[0]!;
  if (argument.type === "integer") return String(Math.max(Math.min(argument.max ?? 100, 100), argument.min ?? 0));
  return USUAL[argument.type];
}

/** What probes find, by their names. Any other finds a path as long as that of an init script. */
const FOUND: [RegExp, string][] = [
  [/^(number|holder|pids?|line|ownLine|start|size)$/, "1412"],
  [/^(device|level)$/, "high"],
  [/^(name|time)$/, "sensord"],
  [/^(wireless|scanner|uplink|buses|hci|family)$/, "wlan0"],
  [/^(next|known)$/, "0"],
  [/^folder$/, "gpiochip512"],
  [/^/, "/etc/init.d/S50sensord"],
];

function valuesOf(rule: Rule): [string, string][] {
  return Object.entries(rule.args).map(([name, argument]) => [name, usualValue(argument)]);
}

test.each(rules)("each command of $id is one line of at most 120 characters, with all its options", (rule) => {
  const found = Object.keys(rule.probes ?? {}).map(
    (name) => [name, FOUND.find(([names]) => names.test(name))![1]] as const,
  );
  const values = new Map([...valuesOf(rule), ...found]);
  for (const { own } of alternativesOf(rule)) {
    const template = templateText(own.command!);
    const whole = chooseWords(
      template,
      optionalWordsIn(template, (name) => rule.args[name]?.optional === true),
      () => true,
    );
    // Most folders hold no denied file, and there is then nothing to skip.
    const command = render(whole, values, { textFor: (_, form) => (form === "skip" ? "" : undefined) });
    expect(rule.needsRoot ? throughSudo(command, rule.risk === "read") : command).toMatch(ONE_SHORT_LINE);
  }
});

test.each(rules.filter(({ shell }) => shell === "posix"))("so is that of $id before the board is asked", (rule) => {
  const required = valuesOf(rule).filter(
    ([name]) => !rule.args[name]!.optional && rule.args[name]!.default === undefined,
  );
  expect(checkUnprobed(rule, Object.fromEntries(required))).toMatchObject({
    text: expect.stringMatching(ONE_SHORT_LINE),
  });
});
