import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { cp, mkdir, mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

export interface ServerOptions {
  /** Reaches the extension. */
  env?: Record<string, string>;
  /** The user's settings.json. */
  settings?: Record<string, unknown>;
  /** Leave Workspace Trust on, so that a folder opens in Restricted Mode. */
  restricted?: boolean;
  /** false installs nothing, for tests that load the extension from the checkout. */
  install?: boolean;
  port?: number;
  /** The folders of further extensions. */
  extensions?: string[];
  /** Makes Chinese the editor's language. Its own words stay English. */
  chinese?: boolean;
}

const LANGUAGE_PACK = "test/rig/language-pack";

const quietSettings = {
  // The terminal then draws its text as elements, which a test can read.
  "terminal.integrated.gpuAcceleration": "off",
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.reduceMotion": "on",
  // A tooltip that opens under a resting pointer would cover what is clicked next.
  "workbench.hover.delay": 600_000,
  "chat.disableAIFeatures": true,
  "telemetry.telemetryLevel": "off",
  "extensions.autoCheckUpdates": false,
  "json.schemaDownload.enable": false,
  "remote.autoForwardPorts": false,
  "files.autoSave": "off",
  // No test asks a real network for its boards.
  "boardsay.discovery.interfaces": ["lo"],
  "git.enabled": false,
  "files.hotExit": "off",
  "workbench.tips.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
};

/** Not bin/code-server, which splits paths at spaces and takes `node` from PATH. */
function program() {
  const root = resolve(".rig/code-server");
  const conda = join(root, "share/code-server/out/node/entry.js");
  if (existsSync(conda)) return { node: join(root, "bin/node"), entry: conda };
  return { node: process.execPath, entry: join(root, "node_modules/code-server/out/node/entry.js") };
}

/** What `npm run package` wrote. */
function packagedExtension() {
  const { name, version } = JSON.parse(readFileSync("package.json", "utf8"));
  const vsix = resolve(`${name}-${version}.vsix`);
  if (!existsSync(vsix)) throw new Error(`${vsix} is missing. Run "npm run package" first.`);
  return vsix;
}

/** Serves the real VS Code workbench and extension host on loopback, with a home of its own. */
export async function startCodeServer(options: ServerOptions = {}) {
  const home = await mkdtemp(join(tmpdir(), "boardsay-editor-"));
  const settingsFile = join(home, "data/User/settings.json");
  await mkdir(join(home, "data/User"), { recursive: true });
  await writeFile(settingsFile, JSON.stringify({ ...quietSettings, ...options.settings }));

  const userFolder = join(home, "boardsay");
  const env = {
    ...process.env,
    HOME: home,
    XDG_CONFIG_HOME: home,
    XDG_DATA_HOME: home,
    BOARDSAY_HOME: userFolder,
    EXTENSIONS_GALLERY: "{}",
    // Each of these would send the server, or the extension, to something of the person who runs the tests.
    VSCODE_IPC_HOOK_CLI: undefined,
    SSH_AUTH_SOCK: undefined,
    BOARDSAY_TRUST: undefined,
    PORT: undefined,
    ...options.env,
  };
  const { node, entry } = program();
  const always = [entry, "--user-data-dir", join(home, "data"), "--extensions-dir", join(home, "extensions")];
  always.push("--disable-telemetry", "--disable-update-check");
  // The editor takes in what lies in this folder only until it has installed something itself.
  for (const folder of [...(options.extensions ?? []), ...(options.chinese ? [LANGUAGE_PACK] : [])])
    await cp(folder, join(home, "extensions", basename(folder)), { recursive: true });
  if (options.install !== false) {
    await promisify(execFile)(node, [...always, "--install-extension", packagedExtension()], { env });
  }

  const serving = ["--auth", "none", "--bind-addr", `127.0.0.1:${options.port ?? 0}`, "--disable-proxy"];
  if (options.chinese) {
    const translations = { vscode: resolve(LANGUAGE_PACK, "main.i18n.json") };
    const extensions = [{ extensionIdentifier: { id: "test.language-pack" }, version: "1.0.0" }];
    const packs = { "zh-cn": { hash: "stand-in", label: "Chinese", extensions, translations } };
    await writeFile(join(home, "data/languagepacks.json"), JSON.stringify(packs));
    serving.push("--locale", "zh-cn");
  }
  if (!options.restricted) serving.push("--disable-workspace-trust");
  const server = spawn(node, [...always, ...serving], { env, detached: true, stdio: ["ignore", "pipe", "ignore"] });
  const kill = () => void (server.exitCode === null && process.kill(-server.pid!, "SIGKILL"));
  process.once("exit", kill);
  const url = await new Promise<string>((found, failed) => {
    const said: string[] = [];
    createInterface({ input: server.stdout }).on("line", (line) => {
      said.push(line);
      const address = /HTTP server listening on (http:\/\/[\d.:]+)/.exec(line)?.[1];
      if (address) found(address);
    });
    server.once("exit", () => failed(new Error(`code-server did not start:\n${said.join("\n")}`)));
  });

  return {
    url,
    home,
    userFolder,
    /** What the extension hosts have logged, where an uncaught error would show. */
    async extensionLog() {
      const logs = join(home, "data/logs");
      const names = (await readdir(logs, { recursive: true })).filter((name) => name.endsWith("remoteexthost.log"));
      return (await Promise.all(names.map((name) => readFile(join(logs, name), "utf8")))).join("\n");
    },
    async stop() {
      process.off("exit", kill);
      const exited = server.exitCode === null && once(server, "exit");
      kill();
      await exited;
      await rm(home, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
