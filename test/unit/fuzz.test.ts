import fc from "fast-check";
import { expect, test } from "vitest";
import { writtenCalls } from "../../agent-core/assistant/written-calls";
import { allProblems } from "../../agent-core/composition/problems";
import { watchPhraseOf } from "../../agent-core/language/clauses/watch-phrase";
import { repairedReply, repliesIn } from "../../agent-core/shells/posix/frames";
import { waitingFor } from "../../agent-core/shells/posix/prompts";
import { watchSchema } from "../../agent-core/watches/schema";
import { scratchProject } from "../rig/scratch-project";
import { builtInPacks } from "../../agent-core/rules/built-in";

const holds = (property, numRuns = 2000) => fc.assert(property, { seed: 7, numRuns });
const soup = (...pieces) =>
  fc
    .array(
      fc.oneof({ arbitrary: fc.constantFrom(...pieces), weight: 6 }, fc.string({ unit: "binary", maxLength: 3 })),
      { maxLength: 16 },
    )
    .map((parts) => parts.join(""));

const texts = fc.string({ unit: fc.constantFrom(..."ab 01[].\n"), maxLength: 40 });
const onWire = (text) => `\x1e${text.length + 2}\x1d7 ${text}\x1d7 ${text}\x1f\x1f\n`.replaceAll("\n", "\r\n");

test("a reply with one byte lost, changed or added is read right or not at all", () =>
  holds(
    fc.property(
      texts,
      fc.nat(),
      fc.nat(1),
      fc.string({ unit: "binary-ascii", maxLength: 1 }),
      (text, place, lost, added) => {
        const wire = onWire(text);
        const at = place % wire.length;
        const heard = wire.slice(0, at) + added + wire.slice(at + lost);
        for (const reply of [...repliesIn(heard), repairedReply(heard)].filter(Boolean))
          expect(reply).toMatchObject({ id: "7", text });
      },
    ),
  ));

test("a reply with a kernel line anywhere in it is still read", () =>
  holds(
    fc.property(texts, fc.nat(), (text, place) => {
      const wire = onWire(text);
      const heard = `${wire.slice(0, place % wire.length)}[   12.345678] eth0: link up\r\n${wire.slice(place % wire.length)}`;
      expect([...repliesIn(heard), repairedReply(heard)].filter(Boolean).map((reply) => reply.text)).toContain(text);
    }),
  ));

test("nothing on a console or from a model makes its reader throw", () =>
  holds(
    fc.property(
      soup(
        "\x1e",
        "\x1d",
        "\x1f",
        "3",
        "\r\n",
        "[ 1.0] ",
        "login: ",
        "\x1b[",
        "<tool_call>",
        '{"name":',
        '"run_rule"',
        "}",
        "null",
      ),
      (text) => {
        expect(() => [
          repliesIn(text),
          repairedReply(text),
          waitingFor(text),
          writtenCalls(text, ["run_rule"]),
        ]).not.toThrow();
      },
    ),
  ));

test("a request for a watch keeps its length, and gives a sound schedule and limit or none", () =>
  holds(
    fc.property(
      soup(
        "every ",
        "每",
        "day ",
        "天",
        "at 25:61 ",
        "0",
        "5 ",
        "-1",
        "1.5 ",
        "十",
        "点",
        "minutes ",
        "秒",
        "tell me if ",
        "over ",
        "超过",
        "%",
        '"',
        "contains ",
        "😀",
      ),
      (text) => {
        const phrase = watchPhraseOf(text);
        if (!phrase) return;
        expect([phrase.rest.length, Number.isNaN(phrase.limit?.value)]).toEqual([text.length, false]);
        expect(watchSchema.shape.schedule.optional().safeParse(phrase.schedule).error).toBeUndefined();
      },
    ),
  ));

test("whatever the files hold, checking them gives problems and never throws", () => {
  // Each run indexes the rules anew, so one built-in pack stands for all.
  const packs = Object.fromEntries(Object.keys(builtInPacks).map((pack) => [pack, pack === "memory"]));
  const { session: open, write } = scratchProject({ "~/project.json": { packs } });
  const session = open();
  const value = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom("a", "read", "{{a}}", ["a"], "* * * * *", "__proto__"),
  );
  const record = (...fields) => fc.dictionary(fc.constantFrom(...fields), value, { maxKeys: 3 });
  const rules = record(
    "id",
    "keywords",
    "command",
    "args",
    "risk",
    "steps",
    "extend",
    "examples",
    "variants",
    "upload",
  );
  const watches = record("id", "rule", "schedule", "when", "repair", "notify", "board", "args");
  holds(
    fc.property(rules, watches, record("boards", "groups", "places", "notifiers", "packs"), (rule, watch, settings) => {
      write(".boardsay/a.rules.json", { rules: [{ id: "a", keywords: ["a"], command: "a", ...rule }] });
      write(".boardsay/project.json", {
        watches: [{ id: "a", rule: "a", schedule: "* * * * *", ...watch }],
        ...settings,
      });
      for (const { line, message } of allProblems(session.project))
        expect([line >= 1, typeof message]).toEqual([true, "string"]);
    }),
    100,
  );
});
