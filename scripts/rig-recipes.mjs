import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram, npm, root, run } from "./programs.mjs";

/** Each builds a part of the rig in .rig, and returns the reason if it could not. */
export const recipes = {
  board: () => buildImage("board", ["test/rig/board.sh", "build"]),
  yocto: () => buildImage("yocto", ["test/rig/lean-board.sh", "yocto", ".rig/board"]),
  buildroot: () => buildImage("buildroot", ["test/rig/lean-board.sh", "buildroot", ".rig/board"]),
  debian: () => buildImage("debian", ["test/rig/debian-board.sh", "build"]),
  daemons: () => buildImage("daemons", ["test/rig/daemons.sh"]),
  debugger: () => buildImage("debugger", ["test/rig/debugger.sh"]),
  micropython: () => {
    const folder = join(root, ".rig", "micropython");
    remove(folder);
    return fromCondaForge(folder, "micropython=1.29.0") ? undefined : "it needs micromamba";
  },
  "code-server": installCodeServer,
  windows: installWindows,
};

/** @param {string} folder */
const remove = (folder) => rmSync(folder, { recursive: true, force: true });

/**
 * @param {string} name The image's folder in .rig.
 * @param {string[]} command A script and its arguments, which the folder to write to follows.
 */
function buildImage(name, command) {
  if (!findProgram("apt-get")) return "it is made from Debian's packages, and apt-get is not here";
  const folder = join(root, ".rig", name);
  // Built beside its place, so that an interrupted build is never taken for an image.
  const draft = `${folder}.draft`;
  if (run("bash", [...command, draft]) !== 0) return `${command[0]} failed, as shown above`;
  remove(folder);
  renameSync(draft, folder);
  return undefined;
}

/** The Windows build of Node.js, and a Wine prefix that each test copies its registry from. */
function installWindows() {
  const micromamba = findProgram("micromamba");
  if (!micromamba || !findProgram("wine") || process.arch !== "x64") return "it needs micromamba, and Wine on x86-64";
  const folder = join(root, ".rig", "windows");
  remove(folder);
  const env = {
    ...process.env,
    ...{ WINEPREFIX: join(folder, "prefix"), WINEDEBUG: "-all" },
    WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=",
  };
  const create = ["create", "--yes", "--quiet", "--prefix", join(folder, "node"), "--channel", "conda-forge"];
  /** @type {[string, string[]][]} */
  const steps = [
    [micromamba, [...create, "--platform", "win-64", "--no-deps", "nodejs=20.20.0"]],
    ["wine", ["reg", "add", "HKCU\\Software\\Wine", "/v", "Version", "/d", "win10", "/f"]],
    // The registry is written when the server ends.
    ["wineserver", ["--wait"]],
  ];
  if (!steps.every(([program, args]) => run(program, args, { env }) === 0)) return "a step failed, as shown above";
  writeFileSync(join(folder, "ready"), "");
  return undefined;
}

function installCodeServer() {
  if (process.platform === "win32") return "it does not run on Windows";
  const folder = join(root, ".rig", "code-server");
  for (const install of [() => fromCondaForge(folder, "code-server=4.114.0"), () => fromNpm(folder)]) {
    remove(folder);
    if (install()) return undefined;
  }
  remove(folder);
  return "it needs micromamba, or python3, make and g++ to build its npm package";
}

/**
 * @param {string} folder
 * @param {string} wanted A package and its version.
 */
function fromCondaForge(folder, wanted) {
  const micromamba = findProgram("micromamba");
  const args = ["create", "--yes", "--quiet", "--prefix", folder, "--channel", "conda-forge", wanted];
  return micromamba !== undefined && run(micromamba, args) === 0;
}

/**
 * The last release for Node 20. Its own install script downloads from outside the registry, so its steps are taken
 * one by one here.
 *
 * @param {string} folder
 */
function fromNpm(folder) {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "package.json"), '{ "private": true }\n');
  const vscode = join(folder, "node_modules", "code-server", "lib", "vscode");
  const install = ["install", "--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  const env = { ...process.env, npm_config_build_from_source: "true" };
  /** @type {[string, string[]][]} */
  const steps = [
    [folder, [...install, "code-server@4.100.3"]],
    [folder, ["rebuild", "argon2"]],
    [vscode, install],
    [vscode, ["rebuild", "@vscode/spdlog", "native-watchdog"]],
    [join(vscode, "extensions"), install],
  ];
  return steps.every(([cwd, args]) => npm([...args, "--loglevel=error"], { cwd, env }) === 0);
}
