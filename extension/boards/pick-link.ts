import * as vscode from "vscode";
import { addressesOn, browseHosts, reachableName, type AnnouncedHost } from "../../agent-core/links/discovery/mdns";
import { listSerialPorts, type SerialPortChoice } from "../../agent-core/links/serial/ports";
import { homeOf, listSshHosts, sshOptionsFor } from "../../agent-core/links/ssh/config";
import { t } from "../../agent-core/locale";
import { plainLabel } from "../plain-label";
import type { Answers } from "./ask-link";

/** A cable is often plugged in only once the list shows that it is missing. */
const PORTS_AGAIN_MS = 1500;

type Choice = vscode.QuickPickItem & { answers?: Answers; announced?: AnnouncedHost };

const heading = (label: string): Choice => ({ label, kind: vscode.QuickPickItemKind.Separator });
const typed = (label: string, link: Answers["link"]): Choice => ({ label: `$(edit) ${label}`, answers: { link } });

/** The hosts of ~/.ssh/config, each with where it leads. Those that serve git are no boards. */
function configuredHosts(): Choice[] {
  return listSshHosts(process.env).flatMap((alias) => {
    const options = sshOptionsFor(alias, undefined, homeOf(process.env));
    const [user, host = alias, port] = ["user", "hostname", "port"].map((name) => options.get(name)?.[0]);
    if (user === "git") return [];
    const description = `${user ? `${user}@` : ""}${host.replaceAll("%h", alias)}${port ? `:${port}` : ""}`;
    return { label: `$(remote) ${alias}`, description, answers: { link: "ssh", address: alias } };
  });
}

function choicesOf(ports: SerialPortChoice[], configured: Choice[], hosts: AnnouncedHost[]): Choice[] {
  return [
    heading(t("Serial")),
    ...ports.map(({ label, path }): Choice => ({
      label: `$(plug) ${plainLabel(label)}`,
      answers: { link: "serial", address: path },
    })),
    typed(t("Type a serial port…"), "serial"),
    heading("SSH"),
    ...configured,
    typed(t("Type an SSH address…"), "ssh"),
    heading(t("Console server")),
    typed(t("Type a console server's address…"), "tcp"),
    // These come last, so that no row moves under the pointer when a board answers.
    heading(t("Announced on the network")),
    ...hosts.map((announced): Choice => {
      const { name, address, port } = announced;
      return { label: `$(broadcast) ${name}`, description: port === 22 ? address : `${address}:${port}`, announced };
    }),
  ];
}

/** Lists the ways to a board that can be found, and adds to the list for as long as it is open. */
export async function pickLink(): Promise<Answers> {
  const picker = vscode.window.createQuickPick<Choice>();
  Object.assign(picker, { title: t("Add Board"), placeholder: t("How is the board connected?") });
  picker.ignoreFocusOut = picker.matchOnDescription = picker.keepScrollPosition = true;
  const configured = configuredHosts();
  let [ports, hosts] = [await listSerialPorts(), [] as AnnouncedHost[]];
  const closed = new AbortController();
  function show(): void {
    const choices = choicesOf(ports, configured, hosts);
    if (closed.signal.aborted || JSON.stringify(choices) === JSON.stringify(picker.items)) return;
    const active = picker.activeItems[0]?.label;
    picker.items = choices;
    if (active) picker.activeItems = choices.filter(({ label }) => label === active).slice(0, 1);
  }
  const interfaces = vscode.workspace.getConfiguration("boardsay").get<string[]>("discovery.interfaces", []);
  void browseHosts(addressesOn(interfaces), (found) => ((hosts = found), show()), closed.signal);
  const timer = setInterval(
    () =>
      void listSerialPorts().then(
        (found) => ((ports = found), show()),
        () => undefined,
      ),
    PORTS_AGAIN_MS,
  );
  show();
  const choice = await new Promise<Choice | undefined>((resolve) => {
    picker.onDidAccept(() => picker.selectedItems[0] && resolve(picker.selectedItems[0]));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  });
  clearInterval(timer);
  closed.abort();
  picker.dispose();
  if (!choice) throw new vscode.CancellationError();
  if (!choice.announced) return choice.answers!;
  const { name, port } = choice.announced;
  const address = `root@${await reachableName(choice.announced)}${port === 22 ? "" : `:${port}`}`;
  return { link: "ssh", address, guessed: true, name: name.replace(/\.local$/i, "") };
}
