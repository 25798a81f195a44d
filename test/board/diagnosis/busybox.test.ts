import { readFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startBoard } from "../../rig/qemu-board";
import { diagnosesOn } from "./cases";

let board;
beforeAll(async () => void (board = await startBoard("busybox")));
afterAll(() => board?.stop());

diagnosesOn(
  "busybox",
  () => board,
  (guest) => {
    test("a bug report holds what its card listed, and no password or key", async () => {
      await guest().sh(`echo 'wifi: joined lab with psk=hunter2-lab' >/dev/kmsg
      printf '%s\\n' 'ready' '-----BEGIN OPENSSH PRIVATE KEY-----' b3BlbnNzaC1rZXk '-----END OPENSSH PRIVATE KEY-----' >/var/log/messages`);
      const { saved, shown } = await guest().run("report.bug");
      expect(saved.path).toBe(`${guest().workspace}/reports/root-1.zip`);
      const files = Object.entries(unzipSync(readFileSync(saved.path))).map(([name, bytes]) => [
        name,
        strFromU8(bytes),
      ]);
      expect(shown.notes.join()).toContain(`It holds: ${files.map(([name]) => name).join(", ")}.`);
      expect(Object.fromEntries(files)).toMatchObject({
        "summary.md": expect.stringMatching(/Linux 6\.1[^]*No problem was found/),
        "snapshot.json": expect.stringContaining('"version": 1'),
        "logs/kernel.log": expect.stringContaining("joined lab with psk=[secret]"),
        "logs/system.log": "ready\n[secret]\n",
      });
      expect(files.join()).not.toMatch(/hunter2|b3BlbnNzaC1rZXk/);
    });

    test("the board does not differ from itself over another link", async () => {
      const machine = guest().session.open({ kind: "text", text: "compare with console" }, { upTo: "read" });
      await machine.atRest;
      expect(machine.results.at(-1)?.differences).toMatchObject([
        { from: "root", to: "console", changes: [], unknown: [] },
      ]);
    });

    test("over the console, a board with no network is told why, and the next step brings it back", async () => {
      await guest().sh("ip link del lab0");
      await guest().run("net.link-down", { interface: "eth0" }, "console");
      const [{ id, suggest }] = (await guest().run("diagnose.health", {}, "console")).findings;
      expect({ id, suggest }).toMatchObject({
        id: "net.link-down",
        suggest: { rule: "net.link-up", args: { interface: "eth0" } },
      });
      await guest().run(suggest.rule, suggest.args, "console");
      expect(await guest().sh("echo back")).toBe("back\n");
    });
  },
);
