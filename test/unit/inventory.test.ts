import { expect, test } from "vitest";
import { canWork, inventoryProbe } from "../../agent-core/safety/inventory";
import { busybox, ruleWith } from "../rig/gates";

const needing = (requires, more = {}) => ruleWith({ command: "true", requires, ...more });

test.each([
  ["a program that is there", needing([{ programs: ["sh"] }]), true],
  ["a program that is not", needing([{ programs: ["no-such-program"] }]), false],
  ["a pattern that fits a file", needing([{ files: ["/proc/sel*"] }]), true],
  ["a pattern that fits none", needing([{ files: ["/proc/no such*"] }]), false],
  ["a path that the request gives", needing([{ files: ["/dev/{{device}}"] }]), true],
  [
    "a variant with other needs",
    needing([{ programs: ["no-such-program"] }], {
      variants: [{ when: { programs: ["sh"] }, command: ":", requires: [] }],
    }),
    true,
  ],
])("help knows of %s", (_, rule, possible) => {
  expect(canWork(rule, new Set(busybox(inventoryProbe([rule]).command.text).split("\n")))).toBe(possible);
});
