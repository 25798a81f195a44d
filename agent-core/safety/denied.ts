import { posix } from "node:path";
import { quote } from "./quote";

export type Access = "read" | "write";

// Patterns as `find` reads them, so that one list serves the gate and recursive rules.
export const DENIED_NAMES = [
  ...["shadow", "shadow[-+~]", "shadow.bak", "gshadow*", "opasswd"],
  ...["id_[rd]sa*", "id_ecdsa*", "id_ed25519*", "id_dropbear*", "*_host_*key", "*.key", "*key*.pem", "*priv*.pem"],
  ...["*.ppk", "*.p12", "*.pfx"],
];
export const DENIED_PATHS = [
  ...["/dev", "/dev/*", "*/proc/kcore", "*/proc/*/environ", "*/proc/*/mem"],
  ...["*/etc/shadow*", "*/.ssh/*", "*/ssl/private/*"],
];

/** Each pattern as a test of `find`, and as the same test here. */
export const DENIED_TESTS = [
  ...DENIED_NAMES.map((name) => ({
    test: `-iname ${quote(name)}`,
    matches: (path: string): boolean => anyOf([name]).test(posix.basename(path)),
  })),
  ...DENIED_PATHS.map((pattern) => ({
    test: `-path ${quote(pattern)}`,
    matches: (path: string): boolean => anyOf([pattern], "s").test(path),
  })),
];

/** For `find`: leaves out what passes one of the tests, and goes on with the expression that follows. */
export function skipping(tests: string[]): string {
  return tests.length > 1
    ? `\\( ${tests.join(" -o ")} \\) -prune -o`
    : tests.map((test) => `${test} -prune -o`).join("");
}

export const SKIP_DENIED = skipping(DENIED_TESTS.map(({ test }) => test));

function anyOf(patterns: string[], flags = "is"): RegExp {
  const sources = patterns.map((pattern) => pattern.replaceAll(".", "\\.").replaceAll("*", ".*"));
  return new RegExp(`^(${sources.join("|")})$`, flags);
}

const deniedName = anyOf(DENIED_NAMES);
const deniedPath = anyOf(DENIED_PATHS);
const publicPart = /^(?!\/dev\/).*(\/\.ssh\/(authorized_keys|known_hosts|config)|\.pub)$/s;

export function isDenied(path: string, access: Access): boolean {
  if (access === "read" && publicPart.test(path)) return false;
  // Moving the folder that holds keys would give them a name that is not denied.
  const holdsDenied = access === "write" && deniedPath.test(`${path}/`);
  return holdsDenied || deniedPath.test(path) || deniedName.test(posix.basename(path));
}
