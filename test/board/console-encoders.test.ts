import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { benchOf, SHELLS } from "../rig/pty-bench";
import { seededBytes } from "../rig/relay";

const BYTES = Buffer.concat([Buffer.alloc(200), seededBytes(5001)]);

describe.each([
  ["xxd", ["gzip", "xxd"]],
  ["hexdump and sed", ["gzip", "hexdump", "sed"]],
  ["hexdump and md5sum", ["md5sum", "hexdump"]],
  ["od, and nothing to check with", ["od", "tr"]],
])("output from a board whose only encoder is %s", (_, programs) => {
  const bench = benchOf(SHELLS.bash, { programs: ["dd", "sleep", "cat", ...programs] });

  test("is exact on a clean line, and on a noisy one", async () => {
    writeFileSync(join(bench.home, "file"), BYTES);
    expect(await bench.run("cat file")).toMatchObject({ exact: true, bytes: BYTES });
    bench.relay.noise = { drop: 1e-3, flip: 1e-3, stamped: 3e-4 };
    expect(await bench.run("cat file")).toMatchObject({ exact: true, bytes: BYTES });
    expect(bench.relay.counts.dropped + bench.relay.counts.flipped).toBeGreaterThan(0);
  });
});
