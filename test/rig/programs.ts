import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { startBoard } from "./qemu-board";

/** Line 7 crashes, and line 14 is where the tests stop. */
export const SOURCE = String.raw`#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void store(int *place) {
  *place = 1;
}

int main(int count, char **words) {
  char folder[99];
  int answer = 6 * 7;
  setbuf(stdout, 0);
  printf("%s:%d: %d in %s at %s", __FILE__, __LINE__, answer, getcwd(folder, 99), getenv("LEVEL") ?: "0");
  for (int at = 1; at < count; at++) printf(" [%s]", words[at]);
  puts("");
  if (count > 1 && !strcmp(words[1], "--crash")) store(0);
  if (count > 1 && !strcmp(words[1], "--stay"))
    for (fork();;) sleep(1);
  return 0;
}
`;

/** Builds a file of the workspace for the emulated board. */
export function compile(workspace: string, output: string, source = "src/app.c", compiler = "arm-linux-gnueabihf-gcc") {
  execFileSync("mkdir", ["-p", join(workspace, output, "..")]);
  execFileSync(compiler, ["-g", "-O0", "-o", output, source], { cwd: workspace });
}

/** Gives the board Debian's gdbserver and scp. */
export function installGdbserver({ ssh }: Awaited<ReturnType<typeof startBoard>>) {
  const options = ["StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "IdentityAgent=none", "LogLevel=ERROR"];
  const args = ["-F", "none", ...options.map((one) => `-o${one}`), "-i", ssh.identityFile, "-p", `${ssh.port}`];
  const input = readFileSync(".rig/debugger/board.tar");
  execFileSync("ssh", [...args, `${ssh.user}@${ssh.host}`, "tar -x -C /"], { input });
}
