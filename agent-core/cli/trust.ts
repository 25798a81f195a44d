import { boardsayError } from "../errors/error";
import { t } from "../locale";
import { findRoot, userFolderOf } from "../project/folders";
import { setTrust } from "../project/trust";

export function trust({ revoke }: { revoke?: boolean }): number {
  const userFolder = userFolderOf(process.env);
  const root = findRoot(process.cwd(), userFolder);
  if (!root) throw boardsayError("settings.no-project");
  setTrust(root, userFolder, !revoke);
  console.log(
    revoke
      ? t("{0} is no longer trusted.", root)
      : t("{0} is trusted: its policy, paths and passwordEnv settings now apply.", root),
  );
  return 0;
}
