import { expect } from "vitest";
import { forThisTest, kind, sh, type Way } from "./bench";
import type { RuleResult } from "./run-rule";

/** Shell text that loads kernel modules. The small boards have no modprobe's index, so each is named in order. */
export function loading(...modules: string[]) {
  return kind === "debian"
    ? `modprobe -a ${modules.join(" ")}`
    : modules
        .map((name) => `[ -d /sys/module/${name.replace("-", "_")} ] || insmod /lib/modules/${name}.ko`)
        .join("\n");
}

/** The two ends of a virtual cable, veth0 and veth1, both up and with no address. */
export function spareCable() {
  return forThisTest(
    `${loading("veth")}; ip link add type veth; ip link set veth0 up; ip link set veth1 up`,
    "ip link delete veth0",
  );
}

export const attributeOf = (name: string, file: string) => sh(`cat /sys/class/net/${name}/${file}`);

/** Whether a change went through. An ordinary user's must not, and all others' must. */
export function tookEffect(result: RuleResult, { login }: Way) {
  if (login === "user") expect(result.status, result.stdout).not.toBe(0);
  else
    expect(result, `${result.command}\n${result.stdout}${result.stderr}${result.look?.message}`).toMatchObject({
      status: 0,
    });
  return login !== "user";
}
