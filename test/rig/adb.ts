// Debian's adb server and adbd, in namespaces of their own: no network but loopback, no USB, and a scratch /root.
// Commands run on this computer, so they must change nothing outside that folder.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { vi } from "vitest";
import { adbServer, devicesOf } from "../../agent-core/links/adb/server";
import { DAEMONS } from "./daemons";

/**
 * The devices, by their port. Each is the one adbd behind a relay. Debian's has shell v2 and asks for no key, so the
 * relay stands in for the rest: "old" hides all features and asks for a cooked pty, as the adbd of Android 4 gives.
 */
const PORTS = { current: 7001, old: 7002, unauthorized: 7003, offline: 7004 };
export type Device = keyof typeof PORTS;

const SCRIPT = `
ip link set lo up; mount --bind "$PWD/home" /root; [ -d /dev/bus/usb ] && mount -t tmpfs none /dev/bus/usb
libraries=$(echo "$1"/usr/lib/*-linux-*)
ADBD_PORT=7000 "$(echo /lib*/ld-linux*.so.? | cut -d' ' -f1)" --library-path "$libraries:$libraries/android" \
  --preload "$1/no-vsock.so" "$1/usr/lib/android-sdk/platform-tools/adbd" &
HOME=$PWD adb -P 7037 server nodaemon &
socat UNIX-LISTEN:adbd,fork TCP:127.0.0.1:7000,nodelay,retry=300,interval=0.1 &
socat UNIX-LISTEN:server,fork TCP:127.0.0.1:7037,nodelay &
for port in ${Object.values(PORTS).join(" ")}; do socat TCP-LISTEN:$port,bind=127.0.0.1,nodelay,fork UNIX:$port & done
wait`;

function packet(command: string, first: number, second: number, data: Buffer) {
  const header = Buffer.from(command.padEnd(24));
  const fields = [first, second, data.length, data.reduce((sum, byte) => sum + byte, 0), ~header.readUInt32LE() >>> 0];
  fields.forEach((field, at) => header.writeUInt32LE(field, 4 + 4 * at));
  return Buffer.concat([header, data]);
}

function relay(from: Socket, to: Socket, command: string, change: (text: string) => string) {
  let held = Buffer.alloc(0);
  from.on("data", (chunk) => {
    held = Buffer.concat([held, chunk]);
    for (let end; held.length >= 24 && held.length >= (end = 24 + held.readUInt32LE(12)); held = held.subarray(end)) {
      const text = held.toString("latin1", 0, 4) === command && change(held.toString("latin1", 24, end));
      const [first, second] = [held.readUInt32LE(4), held.readUInt32LE(8)];
      to.write(text ? packet(command, first, second, Buffer.from(text, "latin1")) : held.subarray(0, end));
    }
  });
}

export async function startAdb() {
  const folder = mkdtempSync(join(tmpdir(), "boardsay-adb-"));
  mkdirSync(join(folder, "home"));
  const sockets = new Map<Socket, string>();
  const track = (socket: Socket, name: string) => (sockets.set(socket, name), socket.on("error", () => {}));
  const joined = (socket: Socket, path: string, name: string) => {
    const other = track(connect(join(folder, path)), name);
    socket.on("close", () => other.end());
    return other.on("close", () => socket.end());
  };
  const services: string[] = [];
  const unplugged = new Set<Device>();
  const serve: Record<Device, (socket: Socket) => void> = {
    current: (socket) => void socket.pipe(joined(socket, "adbd", "current")).pipe(socket),
    old(socket) {
      const adbd = joined(socket, "adbd", "old");
      relay(adbd, socket, "CNXN", (banner) => banner.replace(/;?features=.*/s, ""));
      relay(socket, adbd, "OPEN", (service) => (services.push(service), service.replace(/^shell:/, "shell,pty:")));
    },
    unauthorized(socket) {
      // It turns down the signature, and never answers the public key that follows.
      let asked = 0;
      socket.on("data", () => asked++ < 2 && socket.write(packet("AUTH", 1, 0, Buffer.alloc(20, 7))));
    },
    offline: (socket) => void socket.resume(),
  };
  const servers = (Object.keys(PORTS) as Device[]).map((name) =>
    createServer((socket) => (unplugged.has(name) ? socket.destroy() : serve[name](track(socket, name)))).listen(
      join(folder, `${PORTS[name]}`),
    ),
  );
  const front = createServer({ noDelay: true }, (socket) =>
    socket.pipe(joined(track(socket, "server"), "server", "server")).pipe(socket),
  );
  await once(front.listen(0, "127.0.0.1"), "listening");
  const namespaces = ["--map-root-user", "--net", "--mount", "--pid", "--fork", "--mount-proc", "--kill-child"];
  const child = spawn("unshare", [...namespaces, "sh", "-c", SCRIPT, "sh", DAEMONS], {
    cwd: folder,
    env: { PATH: "/usr/bin:/bin:/usr/sbin:/sbin", TMPDIR: folder },
    stdio: "ignore",
  });
  const exited = once(child, "exit");
  const address = `127.0.0.1:${(front.address() as AddressInfo).port}`;
  const server = await adbServer(address, {});
  const patience = { timeout: 60_000 };
  await vi.waitFor(() => devicesOf(server), patience);
  const serialOf = (name: Device) => `127.0.0.1:${PORTS[name]}`;
  const cut = (name: string) => sockets.forEach((owner, socket) => owner === name && socket.destroy());
  return {
    address,
    /** The board's /root. */
    home: join(folder, "home"),
    /** What the old device was asked to open. */
    services,
    settings: (name: Device) => ({ link: "adb" as const, serial: serialOf(name), server: address }),
    async plug(name: Device) {
      unplugged.delete(name);
      const state = name === "current" || name === "old" ? "device" : name;
      const has = async () => (await devicesOf(server)).find(({ serial }) => serial === serialOf(name))?.state;
      await vi.waitUntil(
        async () => {
          if (!(await has())) server.client.wireless.connect(serialOf(name)).catch(() => {});
          return (await has()) === state;
        },
        { ...patience, interval: 200 },
      );
    },
    unplug: (name: Device) => (unplugged.add(name), cut(name)),
    cutServer: () => cut("server"),
    async stop() {
      server.close();
      child.kill("SIGKILL");
      await exited;
      for (const socket of sockets.keys()) socket.destroy();
      for (const one of [front, ...servers]) one.close();
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}
