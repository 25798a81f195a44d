import { DENIED_TESTS, skipping } from "./denied";
import { linesOf } from "./lookups/lookup";
import { isInside } from "./path-gate";
import { quietProbe, type Probe } from "./probes";
import { quote } from "./quote";

const MOST_LISTED = 200;
const SEARCH_MS = 120_000;
/** Their files are not stored anywhere, and some never end. */
const KERNEL_FOLDERS = ["/proc", "/sys"];

/**
 * What `{{path:skip}}` stands for. The whole list of denied files is too long to read on a card, so the board is asked
 * which are below the path, and the command names only the patterns that those need. Most folders need none.
 */
export function skipDenied(
  path: string | undefined,
  ask: (probe: Probe) => string | undefined,
  asRoot: boolean,
): string {
  if (path === undefined) return "";
  // Reading /proc/kmsg never ends, and takes the messages away from syslogd.
  if (isInside(path, "/proc")) return skipping(["-path /proc/kmsg", ...DENIED_TESTS.map(({ test }) => test)]);
  const kernel = path === "/" ? KERNEL_FOLDERS.map((folder) => `-path ${folder}`) : [];
  const all = [...kernel, ...DENIED_TESTS.map(({ test }) => test)].join(" -o ");
  // The same search first prints a / for itself, to show that this find takes it and that silence means "none".
  const search = (start: string, first: string): string => `find -H ${start} \\( ${first}${all} \\) -prune -print`;
  const script = `{ ${search("/", "-path / -o ")};${search(quote(path), "")};}|head -n ${MOST_LISTED + 1}`;
  const answer = ask(quietProbe(script, asRoot, false, SEARCH_MS));
  if (answer === undefined) return skipping(kernel);
  const [sign, ...listed] = linesOf(answer);
  const needed = listed
    .filter((one) => kernel.length === 0 || !KERNEL_FOLDERS.includes(one))
    .map((one) => (isInside(one, path) ? DENIED_TESTS.find(({ matches }) => matches(one))?.test : undefined));
  // A name with a line end in it, or a list that was cut, proves nothing.
  const isWhole = sign === "/" && listed.length < MOST_LISTED && !needed.includes(undefined);
  return skipping([
    ...kernel,
    ...DENIED_TESTS.map(({ test }) => test).filter((test) => !isWhole || needed.includes(test)),
  ]);
}
