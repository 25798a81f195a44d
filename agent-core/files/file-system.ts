export type FileKind = "file" | "folder" | "other";

export interface FileStat {
  /** Of what a symbolic link leads to. `other` is a device, a pipe or a link that leads nowhere. */
  kind: FileKind;
  isLink: boolean;
  size: number;
  /** When it was made and last changed. */
  times: string;
}

export interface FolderEntry {
  name: string;
  kind: FileKind;
  isLink: boolean;
}

export interface FileSystem {
  /** Gives nothing where there is no such path, and rejects where that cannot be found out. */
  stat(path: string): Promise<FileStat | undefined>;
  read(path: string): Promise<Buffer>;
  list(path: string): Promise<FolderEntry[]>;
  /** Makes the folders above the file too. A file that is there keeps its mode. */
  write(path: string, content: string | Buffer): Promise<void>;
}
