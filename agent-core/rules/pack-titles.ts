import { t } from "../locale";

const titles: Record<string, () => string> = {
  diagnose: () => t("Diagnosis"),
  snapshot: () => t("Snapshots and bug reports"),
  file: () => t("Files"),
  transfer: () => t("Upload, download and edit"),
  build: () => t("Build"),
  log: () => t("Logs"),
  service: () => t("Services"),
  process: () => t("Processes"),
  system: () => t("System"),
  storage: () => t("Storage"),
  net: () => t("Network"),
  kernel: () => t("Kernel and modules"),
  bus: () => t("I2C, SPI, USB and PCI"),
  pins: () => t("GPIO, LEDs, PWM and ADC"),
  cpu: () => t("Processor"),
  memory: () => t("Memory"),
  power: () => t("Power and temperature"),
  serial: () => t("Serial ports"),
  media: () => t("Camera, audio and display"),
  firewall: () => t("Firewall"),
  wireless: () => t("Wi-Fi, Bluetooth and modems"),
  can: () => t("CAN bus"),
  flash: () => t("Raw flash"),
  boot: () => t("Boot and device tree"),
  ota: () => t("System updates"),
  time: () => t("Clocks"),
  package: () => t("Packages"),
  container: () => t("Containers"),
  bench: () => t("Benchmarks"),
  program: () => t("Run and debug your programs"),
  debug: () => t("Debugging"),
};

/** What help calls a built-in pack. Any other goes by its name. */
export function packTitle(pack: string): string {
  return Object.hasOwn(titles, pack) ? titles[pack]!() : pack;
}
