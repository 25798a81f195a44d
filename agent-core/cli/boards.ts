import { t } from "../locale";
import { addressOf } from "../links/kinds";
import { setHost } from "../project/edit";
import { learnAddresses } from "../request/learn-address";
import { openSession } from "./open-session";
import { plain, printJson, say } from "./print";
import type { RequestFlags } from "./requests";
import { askYes, hasTerminal, personAtTerminal } from "./terminal";

export async function boards(flags: RequestFlags & { learn?: string }): Promise<number> {
  const session = openSession(personAtTerminal(flags));
  const { learn, json, yes } = flags;
  if (learn === undefined) {
    const all = [...session.project.boards].map(([name, { settings, consoleOf }]) => ({
      name,
      link: settings.link,
      address: addressOf(settings),
      consoleOf,
    }));
    if (json) printJson({ boards: all });
    else
      for (const { name, link, address } of all) console.log(plain(`${name.padEnd(16)} ${link.padEnd(7)} ${address}`));
    return 0;
  }
  const addresses = await learnAddresses(session, learn).finally(() => session.close());
  if (json) printJson({ addresses });
  else console.log(addresses.join("\n"));
  if (yes || (hasTerminal(flags) && (await askYes(t("Set the host of {0} to {1}?", learn, addresses[0]!), true))))
    say(t("Saved in {0}", await setHost(session.project, learn, addresses[0]!)));
  return 0;
}
