import { statSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../errors/error";
import { mountOf } from "../files/mounts";
import type { Feature } from "./feature";
import { filesIn, findRoot, SETTINGS_FOLDER, type SettingsOnHand } from "./folders";
import { JsonFile } from "./json-file";
import { LastGood } from "./last-good";
import { loadProject, type Project, type ProjectLocation } from "./project";
import { RemoteSettings } from "./remote-settings";

export interface ProjectSource {
  /** Where the search for `.boardsay` starts. Absent where no folder is open. */
  folder: string | undefined;
  userFolder: string;
  /** Where `local` runs, if no project is found on this computer. */
  workspace: string;
  trusted: (root: string) => boolean;
  features: readonly Feature[];
}

/** File systems keep time in steps of up to two seconds, and a second save within one step may change no stamp. */
const COARSEST_CLOCK_MS = 2000;

interface Seen {
  file: JsonFile;
  /** Absent while the stamp cannot be relied on. */
  stamp: string | undefined;
}

/** The project as its files are now. It is the same object for as long as nothing has changed. */
export class LiveProject {
  private readonly lastGood: LastGood;
  private readonly remote: RemoteSettings | undefined;
  private readonly seen = new Map<string, Seen>();
  private last: { key: string; files: JsonFile[]; project: Project } | undefined;

  constructor(private readonly source: ProjectSource) {
    this.lastGood = new LastGood(source.userFolder);
    const mount = mountOf(source.folder);
    this.remote = mount && new RemoteSettings(mount, source.folder!);
  }

  /** This computer's files are read whenever the project is asked for. A remote's are read by this. */
  async refresh(): Promise<void> {
    await this.remote?.refresh();
  }

  get current(): Project {
    const { source, remote, last } = this;
    const { userFolder, features } = source;
    const own = remote?.current ?? this.onDisk();
    const users = this.filesAt(userFolder);
    const root = own.root ?? source.folder;
    const site: ProjectLocation = {
      ...{ userFolder, root, features },
      workspace: (!remote && own.root) || source.workspace,
      trusted: !root || source.trusted(root),
      unreadable: own.unreadable ?? users.unreadable,
    };
    const files = [...users.files, ...own.files];
    const key = JSON.stringify([root, site.workspace, site.trusted, site.unreadable, files.length]);
    if (last?.key === key && files.every((file, at) => file === last.files[at])) {
      this.lastGood.storeAgain();
      return last.project;
    }
    const project = loadProject(site, this.lastGood, { user: users.files, project: own.files });
    this.last = { key, files, project };
    return project;
  }

  private onDisk(): SettingsOnHand {
    const { folder, userFolder } = this.source;
    const root = folder && findRoot(folder, userFolder);
    return root ? { root, ...this.filesAt(join(root, SETTINGS_FOLDER)) } : { root: undefined, files: [] };
  }

  private filesAt(folder: string): Omit<SettingsOnHand, "root"> {
    try {
      return { files: filesIn(folder).map((path) => this.look(path)) };
    } catch (error) {
      return { files: [], unreadable: messageOf(error) };
    }
  }

  private look(path: string): JsonFile {
    const [stamp, before] = [stampOf(path), this.seen.get(path)];
    if (stamp && stamp === before?.stamp) return before.file;
    const file = JsonFile.read(path, before?.file);
    this.seen.set(path, { stamp, file });
    return file;
  }
}

function stampOf(path: string): string | undefined {
  try {
    const { ino, size, ctimeMs, mtimeMs } = statSync(path);
    return Date.now() - ctimeMs > COARSEST_CLOCK_MS ? `${ino} ${size} ${ctimeMs} ${mtimeMs}` : undefined;
  } catch {
    return undefined;
  }
}
