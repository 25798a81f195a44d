import { t } from "../../locale";
import type { DeviceKind } from "../../rules/schema";
import { shown } from "../argument-gate";
import { mediumOf, sizeOf, type Device } from "./list";

export function noneText(kind: DeviceKind): string {
  return {
    block: t("This board has no disk or memory card."),
    mtd: t("This board has no raw flash."),
    serial: t("This board has no serial port."),
    input: t("This board has no input device."),
    video: t("This board has no camera or other video device."),
    media: t("This board has no media controller."),
    spi: t("This board has no spidev device."),
    rtc: t("This board has no hardware clock."),
  }[kind];
}

/** Exact enough to tell one card from another. */
function sizeText(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), 4);
  return `${Number((bytes / 1024 ** power).toFixed(1))} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

/** What a disk or a flash partition is, for the card. `blkid` is what that program said of it and its partitions. */
export function describe(device: Device, all: Device[], blkid: string): string {
  const { kind, name, facts } = device;
  const medium = { sd: t("SD card"), emmc: "eMMC", usb: t("USB drive"), disk: t("disk") }[
    mediumOf(device, all) ?? "disk"
  ];
  const what =
    kind === "mtd" ? t("{0} flash", facts.type ?? "") : facts.partition ? t("{0} partition", medium) : medium;
  const values = (field: string): string[] =>
    [...blkid.matchAll(new RegExp(` ${field}="(.*?)"`, "g"))].map(([, value]) => value!);
  const labels = [...(kind === "mtd" && facts.name ? [facts.name] : []), ...values("LABEL"), ...values("PARTLABEL")];
  const details = [
    what,
    facts["device/model"] ?? "",
    sizeText(sizeOf(device)),
    ...new Set(values("TYPE")),
    labels.length > 0 ? t("label {0}", labels.map((label) => `"${label}"`).join(" ")) : t("no label found"),
  ];
  return `/dev/${name}: ${details.filter(Boolean).map(shown).join(", ")}.`;
}
