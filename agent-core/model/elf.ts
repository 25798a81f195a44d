/** What the start of an ELF file says of the machine that it was built for. */
export interface Elf {
  /** As `uname -m` would name the family, such as arm or aarch64. */
  machine: string;
  /** The dynamic loader that it needs on the board. */
  loader?: string;
}

/** The loader's name stands straight after the program headers. */
export const ELF_HEAD_BYTES = 4096;
const PT_INTERP = 3;

/** By e_machine: the names for 32 and 64 bits. */
const MACHINES: Record<number, [string, string?]> = {
  3: ["i386"],
  8: ["mips", "mips64"],
  20: ["ppc"],
  21: ["ppc64"],
  40: ["arm"],
  62: ["x86_64"],
  94: ["xtensa"],
  183: ["aarch64"],
  189: ["microblaze"],
  243: ["riscv32", "riscv64"],
  258: ["loongarch32", "loongarch64"],
};

/** A 64-bit kernel may be built to run the programs of its 32-bit relative. */
const ALSO_RUNS: Record<string, string> = {
  aarch64: "arm",
  x86_64: "i386",
  mips64: "mips",
  ppc64: "ppc",
  riscv64: "riscv32",
};

/** Reads unsigned numbers in the byte order of the file that starts with `head`. Nothing if that is no ELF file. */
function elfReader(
  head: Buffer,
): { wide: boolean; read: (bytes: Buffer, at: number, size: 2 | 4 | 8) => number } | undefined {
  if (head.length < 64 || head.toString("latin1", 0, 4) !== "\x7fELF") return undefined;
  const read = (bytes: Buffer, at: number, size: number): number => {
    const field = [...bytes.subarray(at, at + size)];
    return (head[5] === 1 ? field.reverse() : field).reduce((value, byte) => value * 256 + byte, 0);
  };
  return { wide: head[4] === 2, read };
}

export function readElf(head: Buffer): Elf | undefined {
  const reader = elfReader(head);
  if (!reader) return undefined;
  const { wide, read } = reader;
  const word = wide ? 8 : 4;
  const code = read(head, 18, 2);
  const names = MACHINES[code];
  const machine = (wide ? names?.[1] : undefined) ?? names?.[0] ?? `ELF machine ${code}`;
  const [table, size, count] = [
    read(head, 24 + word, word),
    read(head, 30 + 3 * word, 2),
    read(head, 32 + 3 * word, 2),
  ];
  for (let entry = 0; entry < count && table + (entry + 1) * size <= head.length; entry++) {
    const at = table + entry * size;
    if (read(head, at, 4) !== PT_INTERP) continue;
    const start = read(head, at + word, word);
    return { machine, loader: /^(\/[!-~]+)\0/.exec(head.toString("latin1", start, start + 256))?.[1] };
  }
  return { machine };
}

/** The family of what `uname -m` prints, or of Node's name for this computer. Nothing for one that is not known here. */
export function machineFamily(name: string): string | undefined {
  const family = name
    .replace(/^(arm64|aarch64_be)$/, "aarch64")
    .replace(/^armv\w+$/, "arm")
    .replace(/^(i\d86|ia32)$/, "i386")
    .replace(/^x64$/, "x86_64")
    .replace(/^ppc64le$/, "ppc64");
  return Object.values(MACHINES).flat().includes(family) ? family : undefined;
}

/** A board whose machine is not known here gets the benefit of the doubt. */
export function canRun(boardMachine: string, { machine }: Elf): boolean {
  const family = machineFamily(boardMachine);
  // A 32-bit login on a 64-bit kernel calls itself armv8l.
  if (boardMachine === "armv8l" && machine === "aarch64") return true;
  return family === undefined || family === machine || ALSO_RUNS[family] === machine;
}
