import { basename } from "node:path";
import { t } from "../locale";
import type { Project } from "../project/project";
import { secretVariables } from "../project/secrets";
import { quote } from "../safety/quote";
import { notifiersOf, watchSettingsOf } from "../watches/settings";

/** What to install so that `watch --once` runs each minute. It names the variables of secrets, and never their values. */
export function installText(kind: "cron" | "systemd", project: Project, env: NodeJS.ProcessEnv): string {
  const { root = ".", userFolder } = project;
  const program = [process.execPath, process.argv[1]!];
  const flags = "watch --once --due";
  const variables = secretVariables(project);
  const notifiers = notifiersOf(project);
  const unheard = [...watchSettingsOf(project).values()].filter(({ notify = [] }) =>
    notify.every((name) => (notifiers[name]?.kind ?? "vscode") === "vscode"),
  );
  const needs = [
    variables.length > 0 && t("It needs these variables: {0}", variables.join(", ")),
    unheard.length > 0 &&
      t('These tell only the editor, until you give them a "notify": {0}', JSON.stringify(unheard.map(({ id }) => id))),
  ].flatMap((note) => (note ? `# ${note}` : []));
  if (kind === "cron") {
    const home = env.BOARDSAY_HOME ? `BOARDSAY_HOME=${quote(userFolder)} ` : "";
    const line = `cd ${quote(root)} && ${home}${program.map((word) => quote(word)).join(" ")} ${flags}`;
    // To cron, a bare % ends the command.
    return [`# ${t("Add this with: crontab -e")}`, ...needs, `* * * * * ${line.replaceAll("%", "\\%")}`, ""].join("\n");
  }
  const unit = `boardsay-${basename(root).replace(/[^\w-]/g, "_")}`;
  const literal = (text: string): string => text.replaceAll("%", "%%");
  const word = (text: string): string => JSON.stringify(literal(text));
  return [
    `# ~/.config/systemd/user/${unit}.service`,
    "[Service]",
    "Type=oneshot",
    `WorkingDirectory=${literal(root)}`,
    `Environment=${word(`BOARDSAY_HOME=${userFolder}`)}`,
    ...needs,
    `EnvironmentFile=-${literal(userFolder)}/watch.env`,
    `ExecStart=${program.map((one) => word(one).replaceAll("$", "$$$$")).join(" ")} ${flags}`,
    "SuccessExitStatus=1",
    "",
    `# ~/.config/systemd/user/${unit}.timer`,
    "[Timer]",
    "OnCalendar=minutely",
    "AccuracySec=1s",
    "[Install]",
    "WantedBy=timers.target",
    "",
    `# systemctl --user enable --now ${unit}.timer`,
    "",
  ].join("\n");
}
