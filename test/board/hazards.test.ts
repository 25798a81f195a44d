// Secrets, the link's own interface and port, and streams that end by time, through the command line on both links.
import { execFileSync } from "node:child_process";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startBoard } from "../rig/qemu-board";
import { scratchProject } from "../rig/scratch-project";

let qemu: Awaited<ReturnType<typeof startBoard>>;
beforeAll(async () => void (qemu = await startBoard()));
afterAll(() => qemu?.stop());

const rules = [
  {
    id: "unlock",
    keywords: ["unlock vault"],
    args: { password: { type: "secret", markers: ["password"] } },
    command: "printf '%s\\n' {{password}} 'and {{password}}' | tee /tmp/vault",
  },
  { id: "poke", keywords: ["poke"], args: { port: { type: "device", kind: "serial" } }, command: "ls {{port}}" },
  { id: "tune", keywords: ["tune"], args: { name: { type: "name" } }, changesNetwork: "name", command: ": {{name}}" },
  {
    id: "listen",
    keywords: ["eavesdrop"],
    args: { span: { type: "duration" } },
    ...{ command: "echo heard; sleep 600", streams: true, stopsAfter: "span", risk: "read" },
  },
];

function bench(link: "ssh" | "serial") {
  const files = { "~/project.json": { boards: { evk: qemu[link] } }, "~/a.rules.json": { rules } };
  const project = scratchProject(files, { BOARD_PASSWORD: qemu.password });
  const flags = ["--json", "--yes", "--accept-new-host-key"];
  return {
    ...project,
    flags,
    run: (id: string, arg: string) => project.cli(["run", ...flags, "--rule", id, "--arg", arg]),
  };
}

test.each(["ssh", "serial"] as const)("over %s, a secret reaches the command whole, and nothing else", async (link) => {
  const [project, secret] = [bench(link), "hunter2 $x;'\"&"];
  const byArgument = await project.run("unlock", `password=${secret}`);
  expect(await qemu.sh("cat /tmp/vault")).toBe(`${secret}\nand ${secret}\n`);
  expect(byArgument.json.results[0]).toMatchObject({ stdout: "••••••\nand ••••••\n" });
  const inWords = await project.cli(["run", "--yes", "unlock the vault with password hunter2abc"]);
  expect(inWords.stdout).toBe("••••••\nand ••••••\n");
  expect(await qemu.sh("head -n 1 /tmp/vault")).toBe("hunter2abc\n");
  const again = await project.cli(["again", ...project.flags]);
  expect(again.json).toMatchObject({ status: "needs-input", steps: [{ missing: ["password"] }] });
  const stored = execFileSync("grep", ["-rah", "", project.userFolder]).toString();
  expect(stored).toContain("unlock the vault with password ••••••");
  expect([stored, byArgument.stdout, byArgument.stderr, inWords.stderr].join()).not.toContain("hunter2");
});

test("a change to the port that Boardsay is using needs the flag for what is destructive", async () => {
  const own = await bench("serial").run("poke", "port=ttyAMA0");
  expect(own.json).toMatchObject({ error: { code: "unconfirmed" } });
  expect(own.stdout + own.stderr).toContain("--allow-destructive");
  const other = await bench("ssh").run("poke", "port=ttyAMA0");
  expect(other.json).toMatchObject({
    steps: [{ risk: "change", notes: ["/dev/ttyAMA0 is the board's console."] }],
    results: [{ stdout: "/dev/ttyAMA0\n" }],
  });
});

test.each([
  ["ssh", "eth0", [expect.stringContaining("eth0 carries the link")]],
  ["ssh", "lo", undefined],
  ["serial", "eth0", undefined],
] as const)("over %s, a change to %s has the notes %j", async (link, name, notes) => {
  expect((await bench(link).run("tune", `name=${name}`)).json.steps[0].notes).toEqual(notes);
});

test.each(["ssh", "serial"] as const)("over %s, a stream that was asked for a time ends well", async (link) => {
  const { status, json } = await bench(link).run("listen", "span=1s");
  expect([status, json.results[0].summary]).toEqual([0, "Stopped after 1 s, as asked."]);
});
