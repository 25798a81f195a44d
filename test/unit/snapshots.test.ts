import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { redacted } from "../../agent-core/diagnosis/redact";
import { SnapshotStore } from "../../agent-core/diagnosis/snapshot-store";
import { scratchProject } from "../rig/scratch-project";

const snapshot = (name: string, sections = {}, more = {}) => ({
  ...{ version: 1, name, board: "evk", at: "2026-03-01T10:00:00.000Z", sections, ...more },
});
const boards = { evk: { link: "ssh", host: "evk.invalid" }, rack3: { link: "ssh", host: "rack3.invalid" } };
const files = {
  ".boardsay/project.json": { boards, defaultBoard: "evk" },
  "~/snapshots/snapshot-v1.json": snapshot("v1", {
    modules: { lines: ["can", "spidev"] },
    packages: { lines: ["app 1"] },
  }),
  "~/snapshots/from-a-colleague.json": snapshot("V2", {
    modules: { lines: ["can", "vcan"] },
    packages: { unknown: "Timed out" },
  }),
  "~/snapshots/snapshot-newer.json": snapshot("newer", {}, { version: 2 }),
  "~/snapshots/snapshot-broken.json": "{",
};

test("two snapshots are compared with no board, and what one could not read is no difference", async () => {
  const { status, stdout, stderr } = await scratchProject(files).cli(["run", "compare the snapshots v1 and v2"]);
  expect([status, stdout]).toEqual([0, "--- v1\n+++ V2\n[modules]\n- spidev\n+ vcan\n"]);
  expect(stderr).toContain("could not be compared: packages");
});

test.each([
  ["v3", /no snapshot or board "v3".*(V2, v1|v1, V2)/],
  ["newer", /newer/],
  ["broken", /damaged/],
])("the snapshot %s is refused with its reason", (name, reason) => {
  expect(() => new SnapshotStore(scratchProject(files).userFolder).get(name)).toThrow(reason);
});

test("a name that is taken again loses nothing, and any name stays in the folder", () => {
  const { userFolder } = scratchProject();
  const store = new SnapshotStore(userFolder);
  store.put(snapshot("好:a\\b", { kernel: { lines: ["6.1"] } }));
  expect(store.put(snapshot("好:A\\b", { kernel: { lines: ["6.6"] } }))).toBe("好:A\\b.1");
  expect(["好:a\\b.1", "好:a\\b"].map((name) => store.get(name).sections.kernel.lines)).toEqual([["6.1"], ["6.6"]]);
  expect(readdirSync(`${userFolder}/snapshots`).join()).not.toMatch(/[:\\]/);
});

test.each([
  ["compare with rack3", ["evk", "rack3"]],
  ["compare evk and rack3", ["evk", "rack3"]],
  ["compare evk with rack3", ["evk", "rack3"]],
  ["对比evk和rack3", ["evk", "rack3"]],
])("%s reads both boards", (text, names) => {
  const { status, steps } = scratchProject(files).session().plan(text);
  expect([status, steps.map(({ rule, board }) => [rule, board])]).toEqual([
    "ready",
    names.map((name) => ["snapshot.compare-boards", name]),
  ]);
});

test.each([
  ["psk=hunter2 ssid=lab", "psk=[secret] ssid=lab"],
  ['{"api_key": "a b c", "port": 80}', '{"api_key": [secret], "port": 80}'],
  ["WIFI_PASSWORD='two words'", "WIFI_PASSWORD=[secret]"],
  ["mosquitto_sub --password hunter2 -t x", "mosquitto_sub --password [secret] -t x"],
  ["mqtt://app:p@ss@broker/", "mqtt://app:[secret]@broker/"],
  ["Authorization: Bearer abc.def", "Authorization: Bearer [secret]"],
  ["root:$6$salt$Eisb9BWLVi.Xl:19000", "root:[secret]:19000"],
  ["密码：hunter2", "密码：[secret]"],
  ["a\n-----BEGIN RSA PRIVATE KEY-----\nMIIE", "a\n[secret]"],
  ["Failed password for root from 10.0.0.2", "Failed password for root from 10.0.0.2"],
  ["Key type asymmetric registered, bypass=1", "Key type asymmetric registered, bypass=1"],
])("%j is kept as %j", (text, kept) => expect(redacted(text)).toBe(kept));
