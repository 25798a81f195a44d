import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { Board } from "../../agent-core/board/board";
import { SHELLS, startBench } from "../rig/pty-bench";
import { posix } from "../rig/scripted-person";

/** A bench whose person lets nothing be interrupted, as in a script. */
async function unattended(shell: string, options?: Parameters<typeof startBench>[1], finished = onTestFinished) {
  const bench = await startBench(shell, options);
  finished(bench.stop);
  bench.environment.person.mayInterrupt = async () => false;
  return bench;
}

describe.concurrent.each(["zsh", "tcsh", "fish"] as const)("an idle %s", (name) => {
  test("runs steps through sh, and is itself again afterwards", async ({ expect, onTestFinished }) => {
    const bench = await unattended(SHELLS[name], {}, onTestFinished);
    await bench.person("echo rea''dy\r", /ready/);
    await bench.person("touch ran", /n/);
    const script = "for i in 1 2; do echo $i; done; echo 温度 >&2; exit 3";
    expect(await bench.run(script)).toMatchObject({ exitCode: 3, stdout: "1\n2\n", stderr: "温度\n", exact: true });
    await bench.giveBack();
    expect((await bench.run("echo again")).stdout).toBe("again\n");
    const ownVariable = { zsh: "$ZSH_VERSION", tcsh: "$tcsh", fish: "$fish_pid" }[name];
    await bench.person(`echo own=${ownVariable}\r`, /own=\d/);
    expect(existsSync(join(bench.home, "ran"))).toBe(false);
  });
});

describe.concurrent("a question that was left waiting gets no line end", () => {
  test.for([
    ["in ash", SHELLS.ash, "read -p 'Format? [Y/n] ' a", "console.held"],
    ["in dash", SHELLS.dash, "read -p 'Format? [Y/n] ' a", "console.held"],
    ["with a line editor", SHELLS.bash, "read -e -p 'Format? [Y/n] ' a", "console.question"],
    ["with no echo", SHELLS.bash, "read -s -p 'Format? [Y/n] ' a", "console.silent"],
  ])("%s", async ([, shell, question, id], { expect, onTestFinished }) => {
    const bench = await unattended(shell!, {}, onTestFinished);
    await bench.person(`${question!.replace("Format", "For''mat")}; echo "[$a]" >answer\r`, /Format/);
    bench.relay.sent = "";
    await expect(bench.run("true")).rejects.toMatchObject({ id });
    expect(bench.relay.sent).toMatch(/^[\x11\x05\x15\x0c\x01,]+$/);
    await bench.person("no\r", /[#$] /);
    expect(readFileSync(join(bench.home, "answer"), "utf8")).toBe("[no]\n");
  });
});

describe.concurrent("a shell with no line editor", () => {
  test("is known again by its mark, until somebody has pressed Enter", async ({ expect, onTestFinished }) => {
    const bench = await unattended(SHELLS.dash, { settings: { wakeWithEnter: true } }, onTestFinished);
    await bench.person("echo rea''dy\r", /ready\r\n[#$] /);
    expect((await bench.run("echo first")).stdout).toBe("first\n");
    await bench.disconnect();
    bench.port.wakeWithEnter = false;
    expect((await bench.run("echo second")).stdout).toBe("second\n");
    await bench.person("read -p 'Su''re? ' a; : >answered\r", /Sure/);
    await expect(bench.run("true")).rejects.toMatchObject({ id: "console.held" });
    expect(existsSync(join(bench.home, "answered"))).toBe(false);
  });

  test("is known by what an open console has shown, as is a question", async ({ expect, onTestFinished }) => {
    const bench = await unattended(SHELLS.dash, {}, onTestFinished);
    const board = new Board(bench.port, bench.environment);
    const console = await board.port!.share(new AbortController().signal);
    onTestFinished(() => board.disconnect().then(() => console.close()));
    const type = async (keys: string, shown: RegExp) => {
      await console.write(Buffer.from(keys));
      await expect.poll(() => board.port!.log.text(false), { timeout: 60_000 }).toMatch(shown);
    };
    await type("read -p 'Wi''pe it? ' a\r", /Wipe it/);
    await expect(board.run(posix("true"))).rejects.toMatchObject({ message: expect.stringContaining("Wipe it?") });
    await type("no\r", /no\n[#$] /);
    expect((await board.run(posix("echo ok"))).output.stdout.toString()).toBe("ok\n");
  });
});

describe.concurrent("behind a real getty", () => {
  /** The login is a script, since the real one would log in to this computer. */
  async function gettyWith(login: string, settings: object, finished: typeof onTestFinished) {
    const folder = mkdtempSync(join(tmpdir(), "boardsay-login-"));
    finished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "login"), `#!/bin/bash\n${login}\nexec ${SHELLS.ash}\n`, { mode: 0o755 });
    const bench = await unattended(`/usr/bin/busybox getty -i -l ${folder}/login 0 -`, { settings }, finished);
    bench.environment.env.PASSWORD = "sesame";
    bench.port.passwordEnv = "PASSWORD";
    return bench;
  }
  const password = (prompt: string) => `read -s -p '${prompt}' p; echo; [ "$p" = sesame ] || exit`;

  test.for([
    ["Passwort: ", {}],
    ["密码：", {}],
    ["Secret word> ", { passwordPrompt: "secret word" }],
  ] as const)("%s is given the password", async ([prompt, settings], { expect, onTestFinished }) => {
    const bench = await gettyWith(password(prompt), settings, onTestFinished);
    expect((await bench.run("echo in")).stdout).toBe("in\n");
  });

  test.for([
    ["read -s -p 'Secret word> ' a", "Secret word>"],
    ["echo 'Changing password for root'; read -s -p 'Password: ' a", "Password:"],
    [`${password("Password: ")}; read -s -p 'Password: ' a`, "Password:"],
    [`${password("Password: ")}; read -p 'Username: ' a`, "Username:"],
    ["echo 'Format the data partition? [Y/n]'; read a", "Format the data partition?"],
    ["read -n 1 -p 'Press any key to reflash' a", "Press any key"],
    ["printf '1) erase\\n2) boot\\n> '; read a", "2) boot / >"],
  ])("%s is shown, and not answered", async ([login, shown], { expect, onTestFinished }) => {
    const bench = await gettyWith(`${login}; : >answered`, {}, onTestFinished);
    await expect(bench.run("true")).rejects.toMatchObject({
      id: "console.question",
      message: expect.stringContaining(shown!),
    });
    expect(existsSync(join(bench.home, "answered"))).toBe(false);
  });

  test("a query for the cursor's position is answered", async ({ expect, onTestFinished }) => {
    const resize = String.raw`stty -echo; printf '\e7\e[999;999H\e[6n\e8'; read -d R a; stty echo; echo "$a" >answer`;
    const bench = await gettyWith(resize, {}, onTestFinished);
    expect((await bench.run("cat answer")).stdout).toBe("\x1b[24;80\n");
  });
});

test("a question that a reboot ends in is reported, gets nothing, and is shown again to the next step", async () => {
  const bench = await unattended(SHELLS.bash);
  // Stands in for a boot: when the inner shell is gone, the outer one prints a kernel's words, drops input and asks.
  const boot = `echo 'reboot: Rest''arting system'; while read -t 3 a; do :; done; read -p 'Format? [Y/n] ' a; : >answered`;
  await bench.person(`sh -c 'echo $$ >shell; PS1=inn""er\\$\\  exec sh -i'; ${boot}\r`, /inner\$ /);
  const reboot =
    "read _ _ _ loop _ </proc/$PPID/stat; grep -q 'eval .._b' /proc/$loop/cmdline && kill -9 $(cat shell) $loop";
  const result = await bench.run(reboot, { reboots: true });
  expect(result).toMatchObject({ kind: "rebooted", console: [expect.stringContaining("Format? [Y/n]")] });
  expect(result).not.toHaveProperty("backAfterMs");
  await expect(bench.run("true")).rejects.toMatchObject({ id: "console.question" });
  expect(existsSync(join(bench.home, "answered"))).toBe(false);
});
