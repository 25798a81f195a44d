import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { lock } from "proper-lockfile";
import { boardsayError } from "../../errors/error";
import { unlessAborted } from "../abort";
import type { LinkEnvironment } from "../environment";
import { readPlace, runClient, type Place } from "./client";
import { placeAddress, type PlaceSettings } from "./settings";

export interface Hold {
  /** As the coordinator has it now. */
  look(): Promise<Place>;
  /** Never rejects. */
  release: () => Promise<void>;
}

interface Held {
  holders: number;
  taken: Promise<{ holder: string | undefined; giveBack: () => Promise<void> }>;
}

/** The console and SSH of one place share its lock, and the last of them to finish gives it back. */
const held = new Map<string, Held>();
const givenBack = new Map<string, Promise<unknown>>();

export async function holdPlace(
  settings: PlaceSettings,
  environment: LinkEnvironment,
  signal: AbortSignal,
): Promise<Hold> {
  const key = placeAddress(settings);
  const place = held.get(key) ?? {
    holders: 0,
    taken: Promise.resolve(givenBack.get(key)).then(() => take(settings, environment)),
  };
  held.set(key, place);
  place.holders++;
  let released: Promise<void> | undefined;
  const release = (): Promise<void> =>
    (released ??= (async (): Promise<void> => {
      if (--place.holders > 0) return;
      held.delete(key);
      const done = Promise.allSettled([place.taken.then(({ giveBack }) => giveBack())]);
      givenBack.set(key, done);
      await done;
    })());
  // An `acquire` that is under way is left to finish, or nobody would know whether to release it.
  const { holder } = await unlessAborted(place.taken, signal).catch(async (error: unknown) => {
    await release();
    throw error;
  });
  async function look(): Promise<Place> {
    const now = readPlace(await runClient(settings, "show", environment.env));
    if (now.holder !== holder) throw boardsayError("labgrid.lock-lost", settings.place);
    return now;
  }
  return { look, release };
}

/** A place that the user has acquired beforehand, as a CI job does, is used and left acquired. */
async function take(settings: PlaceSettings, { env, userFolder }: LinkEnvironment): Held["taken"] {
  const run = (command: string): Promise<string> => runClient(settings, command, env);
  const { names, holder } = readPlace(await run("show"));
  // labgrid-client takes any part of a name, which could be somebody else's board.
  if (!names.includes(settings.place)) throw boardsayError("labgrid.other-place", settings.place, names[0]!);
  const unlock = await lockHere(placeAddress({ ...settings, place: names[0]! }), settings.place, userFolder);
  try {
    if (holder) {
      // `env` works only for those whom the holder has allowed.
      await run("env").catch(() => Promise.reject(boardsayError("labgrid.taken", settings.place, holder)));
      return { holder, giveBack: unlock };
    }
    await run("acquire");
    const giveBack = async (): Promise<void> => void (await run("release").finally(unlock));
    const shown = await run("show").catch(async (error: unknown) => {
      await run("release");
      throw error;
    });
    return { holder: readPlace(shown).holder, giveBack };
  } catch (error) {
    await unlock();
    throw error;
  }
}

/** To labgrid, all of a user's processes are one holder. Two would garble the console, and release under each other. */
async function lockHere(address: string, place: string, userFolder: string): Promise<() => Promise<void>> {
  const folder = join(userFolder, "places");
  await mkdir(folder, { recursive: true });
  const options = { realpath: false, onCompromised: () => undefined };
  const unlock = await lock(join(folder, encodeURIComponent(address)), options).catch(
    (error: NodeJS.ErrnoException) => {
      throw error.code === "ELOCKED" ? boardsayError("labgrid.in-use", place) : error;
    },
  );
  return () => unlock().catch(() => undefined);
}
