import { t } from "../../locale";
import type { Argument } from "../../rules/schema";
import { shown } from "../argument-gate";
import type { Unmet } from "../checked";
import { unmet } from "../lookups/lookup";
import { quietProbe, type Probe } from "../probes";
import { quote } from "../quote";
import { describe, noneText } from "./describe";
import { CONSOLE_SCRIPT, consoleUseOf, useOf, USERS_SCRIPT } from "./in-use";
import { listScript, mediumOf, overlaps, readDevices, type Device, type Medium } from "./list";

type DeviceArgument = Extract<Argument, { type: "device" }>;

const MEDIA: [Medium, RegExp][] = [
  ["sd", /^(the )?(micro ?)?(sd|tf) ?(card|卡)?$/i],
  ["emmc", /^(the )?e?mmc$/i],
  ["usb", /^(the )?(usb ?(stick|drive|disk)?|u ?盘)$/i],
];

export interface Resolution {
  /** Below /dev. Until the board has answered, a guess. */
  path: string;
  probe?: Probe;
  unmet?: Unmet;
  /** Why it must not be used. */
  refusal?: string;
  note?: string;
  /** The link to the board runs through it. */
  isOwnConsole?: boolean;
}

export interface Asking {
  answers: ReadonlyMap<string, string>;
  asRoot: boolean;
  writes: boolean;
  onConsole: boolean;
}

/** Finds a device in the board's own list of its kind: by its name, a link to it, its label, or what it is. */
export function resolveDevice(
  typed: string,
  { kind, overwrites, filesystem }: DeviceArgument,
  asking: Asking,
): Resolution {
  const medium = kind === "block" ? MEDIA.find(([, words]) => words.test(typed))?.[0] : undefined;
  const name = typed.replace(/^\/dev\//, "").replace(/^\d+$/, kind === "block" ? "$&" : `${PREFIXES[kind]}$&`);
  const guess = medium ? (medium === "usb" ? "/dev/sdX" : "/dev/mmcblkN") : `/dev/${name}`;
  const pending = (probe: Probe): Resolution => ({ path: guess, probe });
  const answerTo = ({ command }: Probe): string | undefined => asking.answers.get(command.text);

  const links = `for f in /dev/${quote(name)} /dev/disk/by-*label/${quote(name)};do [ -L "$f" ]&&echo "link $(readlink -f "$f")";done`;
  const more = kind === "serial" ? CONSOLE_SCRIPT : overwrites ? USERS_SCRIPT : ":";
  const listing = quietProbe([links, more, listScript(kind)].join("\n"), false);
  const answer = answerTo(listing);
  if (answer === undefined) return pending(listing);

  const all = readDevices(kind, answer);
  const own = all.filter((device) => device.kind === kind);
  if (own.length === 0) return { path: guess, unmet: unmet(noneText(kind)) };
  const linked = [...answer.matchAll(/^link \/dev\/(.*)$/gm)].map(([, to]) => to);
  const fits = [
    (device: Device): boolean => device.name === name || device.name === `input/${name}`,
    (device: Device): boolean => linked.includes(device.name),
    (device: Device): boolean => !medium && [device.facts.name, device.facts["device/name"]].includes(name),
    (device: Device): boolean => medium !== undefined && mediumOf(device, all) === medium && isWholeDisk(device),
  ];
  const named = fits.map((fit) => own.filter(fit)).find((some) => some.length > 0) ?? [];
  const partitions = own.filter((one) => one.facts.partition && named.some((disk) => overlaps(disk, one)));
  const matches = medium && filesystem && partitions.length > 0 ? partitions : named;
  const [device, another] = matches;
  if (!device)
    return { path: guess, unmet: unmet(t("This board has no {0}. It has: {1}.", shown(typed), namesOf(own))) };
  if (another) return { path: guess, refusal: t("it could be any of {0}. Name one.", namesOf(matches)) };

  const path = `/dev/${device.name}`;
  if (kind === "serial") return { path, ...consoleNote(device, answer, asking.onConsole) };
  if (!asking.writes || (kind !== "block" && kind !== "mtd")) return { path };
  const refusal = overwrites ? useOf(device, all, answer) : undefined;
  if (refusal) return { path, refusal };
  const parts = all.filter(
    (one) => one.kind === "block" && overlaps(one, device) && one.place.length >= device.place.length,
  );
  const blkid = quietProbe(`blkid ${parts.map((one) => quote(`/dev/${one.name}`)).join(" ")}`, asking.asRoot);
  const labels = kind === "block" ? answerTo(blkid) : "";
  return labels === undefined ? { path, probe: blkid } : { path, note: describe(device, all, labels) };
}

/** What a bare number stands for. */
const PREFIXES = {
  block: "",
  mtd: "mtd",
  serial: "",
  input: "event",
  video: "video",
  media: "media",
  spi: "",
  rtc: "rtc",
};

function isWholeDisk({ name, facts }: Device): boolean {
  return !facts.partition && !/(boot\d|rpmb|gp\d)$/.test(name);
}

function namesOf(devices: Device[]): string {
  const names = devices.map(({ name }) => name).sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
  return names.slice(0, 24).map(shown).join(", ") + (names.length > 24 ? ", …" : "");
}

function consoleNote(device: Device, answer: string, onConsole: boolean): Partial<Resolution> {
  const use = consoleUseOf(device, answer);
  // A shell with no terminal of its own is most likely on the kernel's console.
  if (use === "own" || (use === "kernel" && onConsole && !/^tty [1-9]/m.test(answer))) {
    const note = t(
      "/dev/{0} is the console through which Boardsay reaches the board. This can cut it off.",
      device.name,
    );
    return { note, isOwnConsole: true };
  }
  return use ? { note: t("/dev/{0} is the board's console.", device.name) } : {};
}
