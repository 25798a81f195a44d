import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { isFault } from "../../../agent-core/model/finding";
import { busyboxCauses, debianCauses } from "./causes";
import { attach, type Guest, type Started } from "./guest";

/** The guests have no way out. With a gateway, a name that resolves and a spare interface, they are sound boards. */
const NETWORK = "ip route add default via 10.0.2.2; echo '10.0.2.2 example.com' >>/etc/hosts";
const KINDS = {
  busybox: {
    user: "lab",
    causes: busyboxCauses,
    binary: "/usr/sbin/dropbear",
    prepare: `${NETWORK}; insmod /lib/modules/veth.ko; ip link add lab0 type veth; mount -t debugfs none /sys/kernel/debug
      echo 'nameserver 127.0.0.1' >/etc/resolv.conf
      echo 'lab:x:1000:1000::/home/lab:/bin/sh' >>/etc/passwd; mkdir -p /home/lab; cp -r /root/.ssh /home/lab; chown -R 1000 /home/lab`,
    restore: ":",
  },
  debian: {
    user: "debian",
    causes: debianCauses,
    binary: "/usr/bin/true",
    prepare: `${NETWORK}; ip link add lab0 type veth`,
    restore: "ip link del lab0; ip route del default; sed -i /example.com/d /etc/hosts",
  },
};

/** Plants each cause on a guest that has just started, and leaves the guest as it was. */
export function diagnosesOn(kind: keyof typeof KINDS, started: () => Started, more?: (guest: () => Guest) => void) {
  const { user, causes, binary, prepare, restore } = KINDS[kind];
  describe(`diagnoses on ${kind}`, () => {
    let guest: Guest;
    beforeAll(async () => {
      guest = attach(started(), user);
      await guest.sh(prepare);
    });
    afterAll(async () => {
      await guest.sh(restore).finally(() => guest.close());
    });

    test.each([
      ["disk", { path: "/data/new.log" }],
      ["network", { host: "example.com" }],
      ["slow", {}],
      ["program", { path: binary }],
      ["service", { service: "sensord" }],
      ["device", {}],
      ["module", { module: "dummy" }],
      ["reboot", {}],
      ["clock", {}],
      ["health", {}],
    ])("diagnose.%s finds nothing wrong with the sound board", async (name, args) => {
      const { findings, reads, shown } = await guest.run(`diagnose.${name}`, args);
      expect(findings.filter(isFault)).toEqual([]);
      expect(findings.filter(({ severity }) => severity === "ok")).not.toEqual([]);
      if (name === "health") expect(findings.filter(({ severity }) => severity !== "ok")).toEqual([]);
      // Nothing ran that the card did not show, but for the values that stood in angle brackets.
      const lines = shown.command.split("\n").map((line) => line.split(/<\w+>/));
      const wasShown = ({ command }) => lines.some((parts) => parts.every((part) => command.includes(part)));
      expect(reads.filter((read) => !wasShown(read))).toEqual([]);
    });

    test.each(causes.map((cause) => [cause.name, cause] as const))("the first finding names %s", async (_, cause) => {
      const { plant = ":", ask, finds, undo } = cause;
      try {
        await (typeof plant === "string" ? guest.sh(plant) : plant(guest));
        // What a board has is asked once for a connection, and this changed behind its back.
        if (cause.name.endsWith("(stand-in)"))
          guest.session.connections.forget(guest.session.project.boards.get("root")!);
        const { findings, reads } = await guest.run(`diagnose.${ask[0]}`, ask[1], ask[2]);
        const [{ id, message, evidence, suggest }] = findings;
        const printed = (read) => `${read.outcome.output.stdout}${read.outcome.output.stderr}`;
        const seen = reads.map((read) => `$ ${read.command}\n${printed(read).slice(-900)}`).join("");
        expect({ id, message }, seen).toEqual({ id: finds[0], message: expect.stringMatching(patternOf(finds[1])) });
        expect(isFault(findings[0])).toBe(true);
        if (evidence)
          expect(
            reads
              .filter(({ rule }) => rule === evidence.rule)
              .map(printed)
              .join(""),
          ).toContain(evidence.line);
        if (suggest) {
          const next = guest.session.plan({ kind: "rules", text: "next", calls: [suggest] });
          expect(next.steps.filter((step) => step.status === "refused" && step.refusal.gate !== "path")).toEqual([]);
        }
      } finally {
        if (undo) await guest.sh(undo);
      }
    });

    test("a snapshot shows what was changed, and nothing that changes by itself", async () => {
      expect(await guest.run("snapshot.take", { name: "good" })).toMatchObject({ snapshot: "good" });
      const restart = kind === "debian" ? "systemctl restart sensord" : "/etc/init.d/sensord restart";
      await guest.sh(`${restart}; mkdir -p /mnt/t; mount -t tmpfs tmpfs /mnt/t; ip addr add 10.9.0.1/24 dev lab0`);
      const [{ changes, unknown, before }] = (await guest.run("snapshot.compare", { name: "good" })).differences;
      await guest.sh("umount /mnt/t; ip addr flush dev lab0");
      expect(unknown).toEqual([]);
      expect(changes.map(({ section, added }) => [section, added.join()])).toEqual([
        ["mounts", expect.stringMatching(/^tmpfs \/mnt\/t tmpfs rw\S*$/)],
        ["addresses", "lab0 10.9.0.1/24 up"],
        ["routes", expect.stringContaining("10.9.0.0/24 dev lab0")],
      ]);
      for (const text of [
        "Linux 6.1",
        "console=tty",
        "virtio_net",
        "DRIVER=",
        "eth0 10.0.2.15/24",
        /sensord\S* running$/m,
        /^tcp \S+ 22$/m,
      ])
        expect(before).toMatch(text);
      if (kind === "debian") expect(before).toMatch(/^openssh-server 1:/m);
    });

    more?.(() => guest);
  });
}

function patternOf(text: string | RegExp): RegExp {
  return typeof text === "string" ? new RegExp(text.replace(/[.*+?()[\]]/g, "\\$&")) : text;
}
