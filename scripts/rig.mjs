import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { createInterface } from "node:readline/promises";
import { findProgram, root, run } from "./programs.mjs";
import { recipes } from "./rig-recipes.mjs";

/** @typedef {import("./rig-parts.mjs").RigPart} RigPart */

/** @param {RigPart} part */
function isThere(part) {
  return part.found.some((name) => (/[\\/]/.test(name) ? existsSync(resolve(root, name)) : findProgram(name)));
}

/** @param {RigPart} part */
const stampFile = ({ recipe }) => resolve(root, `.rig/${recipe}.sha256`);

/** @param {RigPart} part */
function stampOf({ sources = [] }) {
  return sources
    .reduce((hash, file) => hash.update(readFileSync(resolve(root, file))), createHash("sha256"))
    .digest("hex");
}

/** @param {RigPart} part */
function isCurrent(part) {
  if (!isThere(part)) return false;
  return !part.sources || (existsSync(stampFile(part)) && readFileSync(stampFile(part), "utf8") === stampOf(part));
}

/**
 * Installs the parts that are not there yet.
 *
 * @param {RigPart[]} parts
 * @returns {Promise<(RigPart & { reason: string })[]>} Those still missing.
 */
export async function installRig(parts) {
  const packages = parts.filter((part) => !isThere(part)).flatMap((part) => part.debian ?? []);
  const noPackages = packages.length > 0 ? await installPackages(packages) : undefined;
  const missing = [];
  for (const part of parts.filter((wanted) => !isCurrent(wanted))) {
    if (part.recipe) console.error(`Installing ${part.name}…`);
    const reason = part.recipe ? recipes[part.recipe]() : `${noPackages ?? "it is not found"} (package ${part.debian})`;
    if (part.sources && reason === undefined) writeFileSync(stampFile(part), stampOf(part));
    if (!isCurrent(part)) missing.push({ ...part, reason: reason ?? "it is not found" });
  }
  return missing;
}

/**
 * @param {string[]} packages
 * @returns {Promise<string | undefined>} The reason, if they were not installed.
 */
async function installPackages(packages) {
  if (!findProgram("apt-get")) return "apt-get is not here";
  const isRoot = process.getuid?.() === 0;
  if (!isRoot && !(findProgram("sudo") && (await mayInstall(packages)))) return "installing it needs root";
  console.error(`Installing ${packages.join(", ")}…`);
  /** @param {string[]} args */
  const apt = (...args) => {
    const command = ["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "DPkg::Lock::Timeout=120", ...args];
    return (isRoot ? run("env", command) : run("sudo", ["env", ...command])) === 0;
  };
  /** @param {string[]} names */
  const install = (...names) => apt("install", "--yes", "--no-install-recommends", ...names);
  apt("update");
  if (install(...packages)) return undefined;
  // One package that this system lacks must not cost the others.
  for (const name of packages) install(name);
  return "apt-get could not install it";
}

/** @param {string[]} packages */
async function mayInstall(packages) {
  if (!process.stdin.isTTY) return false;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  console.error(`The tests need these packages: ${packages.join(", ")}.`);
  console.error("Debian starts the service of any package that has one, such as openssh-server.");
  const answer = await terminal.question("Install them with sudo apt-get? [y/N] ").catch(() => "");
  terminal.close();
  return /^y(es)?$/i.test(answer.trim());
}
