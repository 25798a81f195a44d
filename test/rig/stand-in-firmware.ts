import { once } from "node:events";
import { createServer, type AddressInfo } from "node:net";
import { onTestFinished } from "vitest";

/** For faults, and for what the recordings of real builds in test/fixtures/consoles lack, such as Zephyr's `retval`. */
const FIRMWARE = {
  zephyr: {
    prompt: "\x1b[1;32muart:~$ \x1b[m",
    line: 255,
    unknown: "%: command not found",
    banner: "*** Booting Zephyr OS build v4.0.0 ***",
  },
  nuttx: {
    prompt: "nsh> \x1b[K",
    line: 63,
    unknown: "nsh: %: command not found",
    banner: "NuttShell (NSH) NuttX-12.0.0",
  },
  "rt-thread": {
    prompt: "msh />",
    line: 79,
    unknown: "%: command not found.",
    banner: "- RT -     Thread Operating System",
  },
  "esp-idf": {
    prompt: "esp32> ",
    line: 255,
    unknown: "Unrecognized command",
    banner: "rst:0xc (SW_CPU_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)",
  },
  own: { prompt: "fw% ", line: 32, unknown: "ERR %", banner: "fw 1.0" },
};

const NRF_BANNER = "*** Booting nRF Connect SDK v2.7.0-5cb85570ca43 ***\n";

/** A stand-in for a microcontroller's shell behind a console server. It takes no key while a command runs. */
export async function startStandInFirmware(kind: keyof typeof FIRMWARE, typed = "") {
  const { prompt, line: longest, unknown, banner } = FIRMWARE[kind];
  const firmware = { port: 0, received: 0, ran: [] as string[], loses: (() => false) as (key: string) => boolean };
  let status = 0;
  /** Printed at the next key: deferred logging brings the banner after the first prompt. */
  let late = "";
  const server = createServer({ noDelay: true }, async (socket) => {
    const say = (text: string) => socket.write(text.replaceAll("\n", "\r\n"));
    async function execute(line: string) {
      if (line === "retval" && kind === "zephyr") return say(`${status}\n`);
      firmware.ran.push(line);
      status = 0;
      if (/version|uname/.test(line)) return say("v1.2.3\n");
      if (/^(kernel )?(reboot|restart)/.test(line)) return say(`\n${banner}\n`);
      if (line.startsWith("echo ")) return say(`${line.slice(5)}\n`);
      if (line === "kernel") return say("Subcommands:\n  thread   : Kernel threads.\n  version  : Kernel version.\n");
      if (line === "kernel thread list") return say("Threads:\n");
      if (line === "crash") return say(`\n${NRF_BANNER}`);
      if (line === "crash quietly") return void (late = `\x1b[8D\x1b[J${NRF_BANNER}${prompt}`);
      if (line === "erase") {
        say("Really erase? [Y/n] >");
        return new Promise(() => {});
      }
      if (line === "hang") return new Promise(() => {});
      if (line === "chatty") {
        say(`first\n${prompt}`);
        // Slower than any wait for silence, which is what a prompt in mid-output has to be.
        await new Promise((resolve) => setTimeout(resolve, 700));
        return say("\x1b[8D\x1b[J[00:00:01.000,000] <inf> app: tick\nsecond\n");
      }
      status = -8;
      return say(`${unknown.replace("%", line.split(" ")[0])}\n`);
    }
    socket.on("error", () => {});
    socket.on("readable", () => void (firmware.received = socket.bytesRead));
    for await (const chunk of socket.iterator({ destroyOnReturn: false })) {
      for (const key of chunk.toString("latin1")) {
        if (firmware.loses(key)) continue;
        if (late && key === "r") late = (say(late), "");
        if (key === "\r" || (key === "\x03" && kind === "zephyr")) {
          const line = key === "\r" ? typed.trim() : "";
          typed = "";
          say("\n");
          if (line) await execute(line);
          say(prompt);
        } else if (key === "\b" && typed) {
          typed = typed.slice(0, -1);
          say(kind === "zephyr" ? "\x1b[1D\x1b[J" : "\b \b");
        } else if (key >= " ") {
          // RT-Thread's way: a full buffer starts again.
          typed = typed.length < longest ? typed + key : key;
          say(key);
        }
      }
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close());
  return Object.assign(firmware, { port: (server.address() as AddressInfo).port });
}
