import { basename, dirname, join, sep } from "node:path";
import { messageOf } from "../errors/error";
import { files } from "../files/files";
import type { Mount } from "../files/mounts";
import { limits } from "../limits";
import { t } from "../locale";
import { isOurFile, SETTINGS_FOLDER, type SettingsOnHand } from "./folders";
import { JsonFile } from "./json-file";

/** While the editor is reconnecting, it neither answers nor fails. */
const PATIENCE_MS = 20_000;
const HOME = /^\/(root|(home|Users|[a-z]:\/Users)\/[^/]+)$/i;
/** What only the user's own folder holds. */
const USERS_STATE = ["journal", "last-good", "trust.json"];

/** The settings and rule files of a remote workspace, as they were last read. */
export class RemoteSettings {
  current: SettingsOnHand = { root: undefined, files: [], unreadable: t("they have not been read yet") };
  private reading: Promise<void> = Promise.resolve();
  private queued = false;

  constructor(
    private readonly mount: Mount,
    private readonly folder: string,
  ) {
    mount.afterWrite.add((path) => (path.split(sep).at(-2) === SETTINGS_FOLDER ? this.refresh() : undefined));
  }

  /** Resolves after a reading that began after this call. */
  refresh(): Promise<void> {
    if (this.queued) return this.reading;
    this.queued = true;
    return (this.reading = this.reading.then(async () => {
      this.queued = false;
      // The boards stay as they were, so that their connections and consoles outlast a hiccup.
      this.current = await inTime(this.read()).catch((error) => ({ ...this.current, unreadable: messageOf(error) }));
    }));
  }

  private async read(): Promise<SettingsOnHand> {
    const root = await this.findRoot();
    if (root === undefined) return { root, files: [] };
    const folder = join(root, SETTINGS_FOLDER);
    const names = (await files.list(folder)).map(({ name }) => name).filter(isOurFile);
    return { root, files: await Promise.all(names.sort().map((name) => this.readFile(join(folder, name)))) };
  }

  private async readFile(path: string): Promise<JsonFile> {
    const stat = await files.stat(path);
    if (!stat) throw new Error(t("{0} went away while it was being read", basename(path)));
    const content = stat.kind === "file" && stat.size <= limits.fileBytes ? await files.read(path) : undefined;
    const known = this.current.files.find((file) => file.path === path);
    return JsonFile.from(path, content ?? stat, known);
  }

  private async findRoot(): Promise<string | undefined> {
    if ((await files.stat(this.folder))?.kind !== "folder") throw new Error(t("the workspace's folder is not there"));
    for (let folder = this.folder; this.mount.holds(folder); folder = dirname(folder)) {
      const settings = join(folder, SETTINGS_FOLDER);
      const stat = await files.stat(settings);
      if (stat?.kind === "other") throw new Error(t("{0} is a link that leads nowhere", this.mount.there(settings)));
      if (stat?.kind === "folder" && (folder === this.folder || !(await this.isUsers(settings)))) return folder;
    }
    return undefined;
  }

  /** The command line keeps its user's folder on the remote too, and that home is no project. */
  private async isUsers(settings: string): Promise<boolean> {
    if (HOME.test(this.mount.there(dirname(settings)))) return true;
    return (await files.list(settings)).some(({ name }) => USERS_STATE.includes(name));
  }
}

function inTime<T>(work: Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(t("no answer came in {0} s", PATIENCE_MS / 1000))), PATIENCE_MS);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
