// Uploads and downloads through the gates, beside OpenSSH's clients and the time that the wire needs.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { newSession } from "../../agent-core/composition/features";
import { nobody } from "../../agent-core/links/environment";
import { startBoard } from "../rig/qemu-board";
import { startRelay } from "../rig/relay";
import { startSshd } from "../rig/sshd";
import { compare, HEADING } from "./compare";

const MB = 1 << 20;
const wireMs = (bytes: number) => bytes / 11.52;
const ALONE = "-F none -oStrictHostKeyChecking=no -oUserKnownHostsFile=/dev/null -oIdentityAgent=none";

/** Changes a hundredth of the bytes in so many places, and moves what follows each. */
function edited(program: Buffer, places: number) {
  const [stride, changed] = [Math.ceil(program.length / places), Math.ceil(program.length / 100 / places)];
  const parts = Array.from({ length: places }, (_, at) => program.subarray(at * stride, (at + 1) * stride));
  const middle = (stride >> 1) + 1000;
  return Buffer.concat(
    parts.flatMap((part) => [part.subarray(0, middle), randomBytes(changed), part.subarray(middle + changed - 12)]),
  );
}

async function main() {
  const [board, sshd] = await Promise.all([startBoard(), startSshd({ options: ["Subsystem sftp internal-sftp"] })]);
  const relay = await startRelay(board.serial.path);
  const [workspace, userFolder] = ["workspace", "user"].map((name) => join(board.folder, name));
  mkdirSync(join(workspace, ".boardsay"), { recursive: true });
  const boards = { evk: board.ssh, server: sshd.settings, uart: { ...board.serial, path: relay.path } };
  writeFileSync(join(workspace, ".boardsay/project.json"), JSON.stringify({ boards }));
  const env = { ...process.env, BOARD_PASSWORD: board.password };
  const environment = { person: { ...nobody, trustHostKey: async () => true }, userFolder, workspace, env };
  const session = newSession({ folder: workspace, trusted: () => true, environment });
  const carry = (rule: string, name: string, source: string, target: string) => async () => {
    const calls = [{ rule, board: name, args: { source, target } }];
    const machine = session.open({ kind: "rules", text: "", calls }, { upTo: "change" });
    await machine.atRest;
    assert.equal(machine.results[0].outcome.exitCode, 0);
  };
  const shell = (line: string) => () => promisify(execFile)("sh", ["-c", line], { cwd: workspace });
  const flags = ({ identityFile, port, user }) => `${ALONE} -i ${identityFile} -oPort=${port} -oUser=${user}`;
  const [dropbear, openSsh] = [board.ssh, sshd.settings].map((one) => `ssh ${flags(one)} ${one.host}`);
  const [scp, there] = [`scp ${flags(sshd.settings)}`, join(sshd.folder, "huge")];
  const put = (name: string, bytes: Buffer) => writeFileSync(join(workspace, name), bytes);
  try {
    put("small", randomBytes(100_000));
    put("big", randomBytes(8 * MB));
    put("huge", randomBytes(64 * MB));
    await Promise.all(Object.keys(boards).map((name) => session.board(name).connect()));
    console.log(HEADING);
    // The emulated board has no scp, as most with Dropbear have not.
    const [upBig, downBig] = [
      carry("file.upload", "evk", "big", "/tmp/big"),
      carry("file.download", "evk", "/tmp/big", "got"),
    ];
    await compare("Upload 8 MB, Dropbear; `ssh cat`", 1.1, 3, upBig, shell(`${dropbear} 'cat >/tmp/big' <big`));
    await compare("Download the same; `ssh cat`", 1.1, 3, downBig, shell(`${dropbear} cat /tmp/big >got`));
    await compare(
      "Upload 64 MB, OpenSSH on loopback; the faster of `scp` and `ssh cat`",
      1.1,
      3,
      carry("file.upload", "server", "huge", there),
      shell(`${scp} huge ${sshd.settings.host}:${there}`),
      shell(`${openSsh} 'cat >${there}' <huge`),
    );
    await compare(
      "Download the same; the faster of the two",
      1.1,
      3,
      carry("file.download", "server", there, "got"),
      shell(`${scp} ${sshd.settings.host}:${there} got`),
      shell(`${openSsh} cat ${there} >got`),
    );
    const [up, down] = [
      carry("file.upload", "uart", "small", "/tmp/small"),
      carry("file.download", "uart", "/tmp/small", "got"),
    ];
    await compare("Upload 100 KB of random bytes, serial; the wire", 1.2, 1, up, wireMs(100_000));
    await compare("Download the same; the wire", 1.2, 1, down, wireMs(100_000));

    await shell(`${dropbear} head -c ${MB} /bin/busybox >app`)();
    const program = readFileSync(join(workspace, "app"));
    for (const places of [1, 10]) {
      await board.sh(`head -c ${MB} /bin/busybox >/tmp/app`);
      put("app", edited(program, places));
      const name = `Upload again 1 MB of BusyBox with 1% changed in ${places === 1 ? "one place" : `${places} places`} over serial; the wire for all of it, gzipped`;
      await compare(name, 0.1, 1, carry("file.upload", "uart", "app", "/tmp/app"), wireMs(gzipSync(program).length));
    }
  } finally {
    await session.close();
    await relay.stop();
    await Promise.all([board.stop(), sshd.stop()]);
  }
}

void main();
