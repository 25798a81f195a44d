import { execFile } from "node:child_process";
import { homedir } from "node:os";
import { boardsayError } from "../../errors/error";
import { t } from "../../locale";
import { clientArguments, type PlaceSettings } from "./settings";

const CLIENT_MS = 60_000;

export interface Resource {
  name: string;
  cls: string;
  available: boolean;
  /** Its exporter can be reached only through an SSH tunnel. */
  isolated: boolean;
  param: (name: string) => string | undefined;
}

export interface Place {
  /** Its name, and then its aliases. */
  names: string[];
  /** As HOST/USER. */
  holder: string | undefined;
  resources: Resource[];
}

/** Runs the user's own labgrid-client, which speaks the protocol of their coordinator. Gives what it printed. */
export function runClient(settings: PlaceSettings, command: string, env: NodeJS.ProcessEnv): Promise<string> {
  // With LG_ENV, `acquire` and `release` would take the places of that file, and not the one that is named.
  const options = { env: { ...env, LG_ENV: undefined }, cwd: homedir(), timeout: CLIENT_MS };
  return new Promise((resolve, reject) => {
    execFile("labgrid-client", [...clientArguments(settings), command], options, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      if (error.code === "ENOENT") return reject(boardsayError("labgrid.no-client"));
      const said = stderr
        .trim()
        .split("\n")
        .at(-1)!
        .replace(/^labgrid-client: error: /, "");
      reject(boardsayError("labgrid.failed", command, settings.place, said.slice(0, 300) || t("no answer")));
    });
  });
}

/** Reads the output of `labgrid-client show`, where each resource is a Python dictionary. */
export function readPlace(shown: string): Place {
  const [head = "", ...blocks] = shown.split(/^(?=(?:Acquired|Matching|Orphaned) resource ')/m);
  const field = (name: string): string | undefined => new RegExp(`^  ${name}: (.*)$`, "m").exec(head)?.[1];
  const aliases = field("aliases")?.split(", ") ?? [];
  return {
    // An alias such as "anna:evk" is that user's own name for the place.
    names: [/^Place '(.*)':$/m.exec(head)?.[1] ?? "", ...aliases.flatMap((one) => [one, one.replace(/^[^:]*:/, "")])],
    holder: field("acquired")?.replace(/^None$/, "") || undefined,
    resources: blocks.map((block) => {
      const value = (name: string): string | undefined =>
        new RegExp(`'${name}': (?:'([^']*)'|(\\d+)|(True))`).exec(block)?.slice(1).find(Boolean);
      return {
        ...{ name: /'(.*?)'/.exec(block)![1]!, cls: value("cls") ?? "", param: value },
        ...{ available: value("avail") === "True", isolated: value("proxy_required") === "True" },
      };
    }),
  };
}
