/** The packs that the first release had these rules in. Settings that switch off such a pack still switch them off. */
const FORMER_PACKS: [ids: RegExp, pack: string][] = [
  [
    /^(module\.(list|load|unload)|(usb|pci)\.list|i2c\.(buses|scan|read)|gpio\.(list|read|write)|led\.set)$/,
    "hardware",
  ],
  [/^(cpu\.(load|info|frequency)|memory\.usage|system\.(temperature|interrupts))$/, "system"],
  [/^net\.wifi$/, "net"],
];

/** A setting for the rule's present pack wins. */
export function isSwitchedOff(id: string, pack: string, packsOn: Record<string, boolean | undefined>): boolean {
  const former = FORMER_PACKS.find(([ids]) => ids.test(id))?.[1];
  return (packsOn[pack] ?? (former && packsOn[former])) === false;
}
