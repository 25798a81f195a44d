import { expect, test } from "vitest";
import { soak } from "../rig/soak";

test("through a noisy wire and a reboot, no wrong command runs and no wrong result is called exact", async ({
  signal,
}) => {
  const tally = await soak(60, 30, { signal });
  expect(tally).toMatchObject({ wrongCommands: 0, wrongResults: 0, reboots: 1 });
  expect(tally.exact).toBeGreaterThan(54);
  expect(Math.min(tally.dropped, tally.flipped, tally.kernelLines)).toBeGreaterThan(0);
}, 600_000);
