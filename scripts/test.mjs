// Installs what the tests need, packages the extension, and runs every suite of a tier that can run here.
//
//   npm test                          the quick tier
//   npm run test:all                  both tiers
//   npm run test:all -- --skip-quick  the slow tier alone
//
// Further arguments go to Vitest.
import { installDependencies } from "./dependencies.mjs";
import { exitIfFailed, npm, run } from "./programs.mjs";
import { rigParts } from "./rig-parts.mjs";
import { installRig } from "./rig.mjs";

const given = process.argv.slice(2);
const tier = given.includes("--skip-quick") ? "slow" : given.includes("--all") ? "all" : "quick";

installDependencies();
const missing = await installRig(rigParts.filter((part) => tier !== "quick" || !part.slow));
const skipped = [...new Set(missing.flatMap((part) => part.suites))];

exitIfFailed(npm(["run", "package"]), "Can't package the extension, so no test was run.");

const vitest = [
  ...["node_modules/vitest/vitest.mjs", "run", `--mode=${tier}`],
  ...given.filter((argument) => !["--all", "--skip-quick"].includes(argument)),
];
const env = { ...process.env, SKIPPED_SUITES: JSON.stringify(skipped) };
process.exitCode = run(process.execPath, vitest, { stdio: "inherit", env });

for (const { name, reason, suites } of missing) {
  console.error(`Not installed: ${name}, because ${reason}. Suites skipped: ${suites.join(", ") || "none"}.`);
}
if (skipped.length > 0 && /^(true|1)$/i.test(process.env.CI ?? "")) {
  console.error("In CI, a skipped suite is a failure.");
  process.exitCode ||= 1;
}
