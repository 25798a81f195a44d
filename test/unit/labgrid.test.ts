// labgrid-client is a stand-in here, which prints what the real one did. test/rig/labgrid-check.ts uses the real one.
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { readPlace } from "../../agent-core/links/labgrid/client";
import { scratchProject } from "../rig/scratch-project";

const shown = (holder: string, port: string | number) => `Place 'evk-1':
  aliases: anna:mine
  matches:
    rack/evk/*
  acquired: ${holder}
  acquired resources:
  created: 2026-12-29 18:25:19.322416
Acquired resource 'NetworkService' (rack/evk/NetworkService/NetworkService):
  {'acquired': 'evk-1',
   'avail': True,
   'cls': 'NetworkService',
   'params': {'address': '127.0.0.1',
              'extra': {'proxy': 'localhost', 'proxy_required': False},
              'port': ${port},
              'username': 'root'}}
Acquired resource 'RawSerialPort' (rack/evk/NetworkSerialPort/RawSerialPort):
  {'acquired': 'evk-1',
   'avail': True,
   'cls': 'NetworkSerialPort',
   'params': {'extra': {'path': '/dev/pts/0',
                        'proxy': 'localhost',
                        'proxy_required': False},
              'host': '127.0.0.1',
              'port': ${port},
              'speed': 115200}}
`;

async function farm(holder: string, settings = {}) {
  const server = createServer((socket) => socket.on("error", () => {}).resume());
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const boards = { uart: { link: "labgrid", place: "evk-1", ...settings } };
  const project = scratchProject({ ".boardsay/project.json": { boards }, "bin/holder": holder, "bin/calls": "" });
  const client = project.write(
    "bin/labgrid-client",
    `#!/bin/sh
cd "$(dirname "$0")"; [ "$3" = show ] || echo "$3" >>calls
case $3 in
  show) cat <<END\n${shown("$(cat holder)", (server.address() as AddressInfo).port)}END\n;;
  acquire) echo desk/anna >holder;;
  release) echo None >holder;;
  env) grep -q anna holder;;
esac`,
  );
  chmodSync(client, 0o755);
  project.env.PATH = `${dirname(client)}:${process.env.PATH}`;
  const calls = () =>
    readFileSync(join(dirname(client), "calls"), "utf8")
      .split("\n")
      .filter(Boolean);
  const board = project.session().board("uart");
  return { ...project, board, calls, open: () => board.port!.share(new AbortController().signal) };
}

test("a place is read from what labgrid-client shows", () => {
  const { names, holder, resources } = readPlace(shown("None", "None"));
  expect([names, holder]).toEqual([["evk-1", "anna:mine", "mine"], undefined]);
  expect(resources.map(({ cls, param }) => [cls, param("host") ?? param("address"), param("port")])).toEqual([
    ["NetworkService", "127.0.0.1", undefined],
    ["NetworkSerialPort", "127.0.0.1", undefined],
  ]);
});

test("a place is acquired once, outlasts its links, and is released on disconnecting", async () => {
  const { board, open, calls, cli } = await farm("None");
  await board.reserve(new AbortController().signal);
  await (await open()).close();
  await board.hangUp();
  expect(calls()).toEqual(["acquire"]);
  expect((await cli(["run", "--yes", "--json", "uptime"])).json.error).toMatchObject({ code: "port-busy" });
  await board.disconnect();
  expect(calls()).toEqual(["acquire", "release"]);
});

test("a place that the user holds already is left acquired", async () => {
  const { open, calls } = await farm("desk/anna");
  await (await open()).close();
  expect(calls()).toEqual(["env"]);
});

test.each([
  ["desk/ben", {}, "acquired by desk/ben", ["env"]],
  ["None", { place: "evk" }, 'No labgrid place is named "evk"', []],
  ["None", { resource: "debug" }, "It has: RawSerialPort", ["acquire", "release"]],
])("held by %s, with %j, it is refused and no lock is left", async (holder, settings, message, made) => {
  const { open, calls } = await farm(holder, settings);
  await expect(open()).rejects.toThrow(message);
  expect(calls()).toEqual(made);
});

test("a place's power is switched through labgrid", async () => {
  const { session } = await farm("None", { coordinator: "lab.invalid:20408" });
  expect(session().plan("power cycle").steps[0].command).toBe(
    "labgrid-client -x lab.invalid:20408 -p evk-1 power cycle",
  );
});
