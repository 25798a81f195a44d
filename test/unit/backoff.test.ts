import { expect, test } from "vitest";
import { Backoff } from "../../agent-core/shells/backoff";

test("after a burst, each clean stretch wins back a step", () => {
  const backoff = new Backoff(2, 100);
  for (let count = 0; count < 5; count++) backoff.failed();
  const levels = [50, 50, 100, 100].map((amount) => (backoff.passed(amount), backoff.level));
  expect(levels).toEqual([2, 1, 0, 0]);
});

test("on a line that never bears the quicker way, that is tried ever more rarely", () => {
  const backoff = new Backoff(2, 100);
  let failures = 0;
  for (let frame = 0; frame < 10_000; frame++) {
    if (backoff.level > 0) backoff.passed(100);
    else {
      failures++;
      backoff.failed();
    }
  }
  expect(failures).toBe(6);
});
