import { randomBytes } from "node:crypto";
import { copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { listFiles, proposeEdit, readFile } from "../../agent-core/assistant/file-tools";
import { teach } from "../../agent-core/authoring/amend";
import { addBoard, switchPack } from "../../agent-core/project/edit";
import { isTrusted, setTrust } from "../../agent-core/project/trust";
import { confirmWith } from "../../agent-core/request/attempt";
import { ask } from "../rig/ask";
import { scratchProject } from "../rig/scratch-project";
import { startSshd } from "../rig/sshd";
import { standInRemote } from "../rig/stand-in-remote";

const [SETTINGS, RULES] = [".boardsay/project.json", ".boardsay/team.rules.json"];
const greet = { id: "greet", keywords: ["greet the team"], command: "echo hello team", risk: "change" };

const sshd = await startSshd();
afterAll(() => sshd.stop());

/** Its board is a scratch folder behind a real OpenSSH. */
function withBoard(files = {}, more = {}) {
  const settings = { boards: { evk: sshd.settings }, paths: { write: [sshd.folder] }, ...more };
  return { ...scratchProject({ [SETTINGS]: settings, [RULES]: { rules: [greet] }, ...files }), settings };
}

/** The state in which a request ends, or first asks something other than for approval. */
const stateOf = (session, text: string, confirm = async () => true) =>
  confirmWith(session.open({ kind: "text", text }), confirm);

describe("settings and rules", () => {
  test("a team's rule runs, with a key that is kept in the project", async () => {
    const project = withBoard({}, { boards: { evk: { ...sshd.settings, identityFile: "bench_key" } } });
    copyFileSync(sshd.settings.identityFile, join(project.workspace, "bench_key"));
    const { session } = await standInRemote(project);
    expect(existsSync(session.project.root!)).toBe(false);
    expect(await ask(session, "greet the team")).toMatchObject({ exitCode: 0, stdout: "hello team\n" });
  });

  test("a deny that arrives while the card waits holds, though no watcher told of it", async () => {
    const project = withBoard();
    const { session } = await standInRemote(project);
    const denying = async () => Boolean(project.write(SETTINGS, { ...project.settings, policy: { change: "deny" } }));
    const { proposal } = await stateOf(session, "greet the team", denying);
    expect(proposal.steps[0].refusal).toMatchObject({ gate: "policy" });
  });

  test("while they cannot be read nothing runs, not even what was approved, and afterwards it does", async () => {
    const { session, link } = await standInRemote(withBoard());
    const unreadable = { kind: "failed", error: { code: "settings", message: expect.stringContaining("cable out") } };
    expect(await stateOf(session, "greet the team", async () => Boolean((link.fault = "cable out")))).toMatchObject(
      unreadable,
    );
    expect(await stateOf(session, "uptime on local")).toMatchObject(unreadable);
    expect(session.project.boards.has("evk")).toBe(true);
    link.fault = undefined;
    expect(await ask(session, "greet the team")).toMatchObject({ exitCode: 0 });
  });

  test("a folder that is gone, or a .boardsay that leads nowhere, is not an empty project, here or there", async () => {
    const project = scratchProject();
    symlinkSync("/not/mounted", join(project.workspace, ".boardsay"));
    const gone = await standInRemote(project, { folder: join(project.workspace, "gone") });
    for (const session of [gone.session, (await standInRemote(project)).session, project.session()])
      expect(() => session.plan("uptime")).toThrow(/settings cannot be read/);
  });

  test("they are found above the open folder, but the command line's own folder there is no project", async () => {
    const project = withBoard({ "src/main.c": "" });
    const folder = join(project.workspace, "src");
    expect((await standInRemote(project, { folder })).session.project.rules.has("greet")).toBe(true);
    project.write(".boardsay/trust.json", {});
    expect((await standInRemote(project, { folder })).session.project.rules.has("greet")).toBe(false);
  });

  test("teaching and edits are written there, in force at once, and none is lost to another", async () => {
    const project = scratchProject();
    const { session } = await standInRemote(project);
    await Promise.all([addBoard(session.project, "evk", sshd.settings), switchPack(session.project, "net", false)]);
    await teach(() => session.project, "how is the gizmo", "memory.usage");
    expect(session.plan("how is the gizmo").steps).toMatchObject([{ rule: "memory.usage", board: "evk" }]);
    expect(JSON.parse(readFileSync(join(project.workspace, SETTINGS), "utf8")).packs).toEqual({ net: false });
  });

  test("one path on two machines is two projects, for trust and for history", async () => {
    const project = withBoard();
    const [one, other] = [(await standInRemote(project)).session, (await standInRemote(project)).session];
    setTrust(one.project.root!, project.userFolder, true);
    await ask(one, "greet the team");
    const roots = [one.project.root!, other.project.root!, project.workspace];
    expect(roots.map((root) => isTrusted(root, project.userFolder, {}))).toEqual([true, false, false]);
    expect(roots.map((root) => one.journal.latest({ root }, 9).length)).toEqual([1, 0, 0]);
  });
});

describe("transfers", () => {
  test("a program arrives whole and can be run, named from the workspace or by its path there", async () => {
    const content = Buffer.concat([Buffer.from("\x7fELF"), randomBytes(700_000)]);
    const project = withBoard({ "build/app": content });
    const { session } = await standInRemote(project);
    for (const [from, to] of [
      ["build/app", "one"],
      [`${project.workspace}/build/app`, "two"],
    ]) {
      expect(await ask(session, `upload ${from} to ${sshd.folder}/${to}`)).toMatchObject({ exitCode: 0 });
      expect(readFileSync(join(sshd.folder, to)).equals(content)).toBe(true);
      expect(statSync(join(sshd.folder, to)).mode & 0o777).toBe(0o755);
    }
  });

  test("a download lands in the workspace, and the next one says that it replaces it", async () => {
    const project = withBoard();
    const { session } = await standInRemote(project);
    const request = `download ${sshd.folder}/config`;
    expect((await ask(session, request)).stdout).toContain(` to ${project.workspace}/downloads/config `);
    expect(readdirSync(join(project.workspace, "downloads"))).toEqual(["config"]);
    expect(readFileSync(join(project.workspace, "downloads/config"), "utf8")).toContain("ListenAddress");
    const { proposal } = await session.open({ kind: "text", text: request }).atRest;
    expect(proposal.steps[0].notes.join()).toContain("replaces");
  });

  test("a link to a file beside it is followed, and no link or path leads out of the workspace", async () => {
    const project = withBoard({ "images/Image-6.6.bin": "kernel", "images/other.bin": "another", "../outside": "no" });
    symlinkSync("Image-6.6.bin", join(project.workspace, "images/Image"));
    symlinkSync("../../outside", join(project.workspace, "images/leak"));
    mkdirSync(join(dirname(project.workspace), "elsewhere"));
    symlinkSync("../elsewhere", join(project.workspace, "downloads"));
    const { session } = await standInRemote(project);
    await ask(session, `upload images/Image to ${sshd.folder}/Image`);
    expect(readFileSync(join(sshd.folder, "Image"), "utf8")).toBe("kernel");
    for (const request of [`upload images/leak to ${sshd.folder}/leak`, `download ${sshd.folder}/config`])
      expect(await stateOf(session, request)).toMatchObject({ kind: "failed", error: { id: "remote.link" } });
    for (const request of [`upload ../outside to ${sshd.folder}/leak`, `download ${sshd.folder}/config to .git/config`])
      expect((await stateOf(session, request)).proposal.steps[0].refusal).toMatchObject({ gate: "path" });
  });
});

test("the assistant lists, reads and edits the workspace's files", async () => {
  const project = scratchProject({ [SETTINGS]: { workspace: { writable: ["conf"] } }, "conf/a.ini": "rate=1\n" });
  const context = {
    ...(await standInRemote(project)),
    approveEdit: async () => true,
    signal: new AbortController().signal,
  };
  expect(await listFiles.call({}, context)).toBe("conf/\nconf/a.ini");
  await proposeEdit.call({ path: "conf/a.ini", find: "1", replace: "2" }, context);
  expect(await readFile.call({ path: "conf/a.ini" }, context)).toContain("1: rate=2");
});

describe("tasks", () => {
  const withBuild = (build, options = {}) => {
    const project = scratchProject({ [SETTINGS]: { tasks: { build } } });
    return standInRemote(project, options).then(({ session }) => ({ session, project }));
  };

  test("run in the workspace's folder there, and give their output and status", async () => {
    const { session, project } = await withBuild({ command: `pwd; echo "it's \${X:-wrong}" >&2; exit 3` });
    const expected = { exitCode: 3, stdout: `${project.workspace}\n`, stderr: "it's wrong\n" };
    expect(await ask(session, "build")).toMatchObject(expected);
  });

  test("end at their time-out with all that they started", async () => {
    const { session } = await withBuild({ command: "(trap '' TERM; sleep 600) & echo $!; wait", timeoutSeconds: 4 });
    const { kind, stdout } = await ask(session, "build");
    expect([kind, stdout]).toEqual(["timeout", expect.stringMatching(/^\d+\n$/)]);
    const state = async () => readFileSync(`/proc/${Number(stdout)}/stat`, "utf8").split(" ")[2];
    await expect.poll(() => state().catch(() => "Z")).toBe("Z");
  });

  test("are not run on this computer instead, where the workspace has no machine", async () => {
    const { session } = await withBuild({ command: "echo ran" }, { runs: false });
    expect(await stateOf(session, "build")).toMatchObject({ kind: "failed", error: { id: "remote.no-tasks" } });
  });
});
