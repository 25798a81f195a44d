import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";

const RIG = resolve(".rig/windows");
const PORTS_CLASS = "{4d36e978-e325-11ce-bfc1-08002be10318}";

export interface ComPort {
  name: string;
  pty: string;
  /** What Windows' own driver would have written of a USB adapter. */
  usb?: { id: string; name: string; manufacturer: string };
}

function registryOf({ name, pty, usb }: ComPort) {
  const key = (path: string, values: Record<string, string>) =>
    `\n[${path.replaceAll("\\", "\\\\")}]\n${Object.entries(values)
      .map((pair) => `${pair.map((text) => JSON.stringify(text)).join("=")}\n`)
      .join("")}`;
  const device = `System\\CurrentControlSet\\Enum\\${usb?.id}`;
  const described = usb && { ClassGUID: PORTS_CLASS, FriendlyName: `${usb.name} (${name})`, Mfg: usb.manufacturer };
  return (
    key("Software\\Wine\\Ports", { [name]: pty }) +
    (described ? key(device, described) + key(`${device}\\Device Parameters`, { PortName: name }) : "")
  );
}

/** A Windows computer as far as Wine is one, with the built program in C:\boardsay and Windows' own Node.js. */
export async function startWine(ports: ComPort[]) {
  const prefix = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "boardsay-wine-")));
  for (const name of ["system.reg", "user.reg", "userdef.reg", ".update-timestamp"])
    fs.copyFileSync(join(RIG, "prefix", name), join(prefix, name));
  fs.appendFileSync(join(prefix, "system.reg"), ports.map(registryOf).join(""));

  /** Where a Windows path is on this computer. */
  const unix = (path: string) =>
    join(
      prefix,
      "dosdevices",
      path
        .replace(/^\\\\/, "unc/")
        .replace(/^\w:/, (drive) => drive.toLowerCase())
        .replaceAll("\\", "/"),
    );
  const home = `C:\\users\\${userInfo().username}`;
  for (const folder of ["dosdevices", "drive_c", "drive_d"]) fs.mkdirSync(join(prefix, folder));
  for (const drive of "cd") fs.symlinkSync(`../drive_${drive}`, unix(`${drive}:`));
  fs.symlinkSync("/", unix("z:"));
  fs.symlinkSync(join(RIG, "prefix/drive_c/windows"), unix("C:\\windows"));
  fs.symlinkSync(join(RIG, "node"), unix("C:\\node"));
  fs.mkdirSync(unix(`${home}\\Temp`), { recursive: true });
  for (const name of ["dist", "prebuilds", "util"]) fs.cpSync(name, unix(`C:\\boardsay\\${name}`), { recursive: true });
  // Wine takes its user's language from the name of a locale, which has to exist.
  fs.symlinkSync("/usr/lib/locale/C.utf8", join(prefix, "zh_CN.UTF-8"));

  const env = {
    ...{ PATH: process.env.PATH, HOME: prefix, LC_ALL: "C.UTF-8", LOCPATH: `${prefix}:/usr/lib/locale` },
    ...{ WINEPREFIX: prefix, WINEDEBUG: "-all", WINEDLLOVERRIDES: "mscoree,mshtml,winemenubuilder.exe=" },
  };
  // The server would otherwise end, and start again, between two programs.
  await once(spawn("wineserver", ["--persistent=600"], { env, stdio: "ignore" }), "exit");
  let runs = 0;

  /** Starts a Windows program. Its streams are files, since Node.js cannot use a Unix pipe there. */
  function start(args: string[], more = {}, input = "") {
    const files = ["in", "out", "err"].map((name) => join(prefix, `${++runs}.${name}`));
    fs.writeFileSync(files[0], input);
    const stdio = files.map((file, at) => fs.openSync(file, at === 0 ? "r" : "a"));
    const child = spawn("wine", args, { cwd: unix("C:\\"), env: { ...env, ...more }, stdio });
    for (const stream of stdio) fs.closeSync(stream);
    const read = () => ({ stdout: fs.readFileSync(files[1], "utf8"), stderr: fs.readFileSync(files[2], "utf8") });
    return { read, done: once(child, "exit").then(([status]) => ({ status, ...read() })) };
  }

  function write(path: string, content: unknown) {
    fs.mkdirSync(dirname(unix(path)), { recursive: true });
    fs.writeFileSync(unix(path), typeof content === "string" ? content : JSON.stringify(content));
  }
  // Wine would give the folder in its own spelling, and passes on the variables that told it the language.
  write("C:\\boardsay\\enter.js", "delete process.env.LC_ALL; process.chdir(process.env.FOLDER);");

  return {
    home,
    unix,
    write,
    start,
    read: (path: string) => fs.readFileSync(unix(path), "utf8"),
    /** Runs `boardsay` in a folder. `lines` has each line of its JSON. */
    async boardsay(folder: string, args: string[], { env: more = {}, input = "" } = {}) {
      const program = ["C:\\node\\node.exe", "-r", "C:\\boardsay\\enter.js", "C:\\boardsay\\dist\\cli.js"];
      const ended = await start([...program, ...args], { FOLDER: folder, ...more }, input).done;
      const lines = args.includes("--json") ? ended.stdout.trim().split("\n") : [];
      return { ...ended, lines: lines.map((line) => JSON.parse(line || JSON.stringify(ended))) };
    },
    async stop() {
      await promisify(execFile)("wineserver", ["--kill"], { env });
      await promisify(execFile)("wineserver", ["--wait"], { env });
      fs.rmSync(prefix, { recursive: true, force: true });
    },
  };
}
