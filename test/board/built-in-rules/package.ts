import { expect, test } from "vitest";
import { echoing, failure, forThisTest, install, kind, output, run, sh, tree } from "./bench";
import { lackingCase, matrixCase } from "./matrix";
import { lookFailed, lookPassed } from "./service";

const control = (name: string, version: string, more = "") =>
  `Package: ${name}\nVersion: ${version}\nArchitecture: all\nMaintainer: none\n${more}Description: a test`;

/** apt's only source becomes a folder on the board. */
const publish = (...names: string[]) =>
  sh(`cd /tmp/t; for n in ${names.join(" ")}; do dpkg-deb -Znone -b $n $n.deb >/dev/null
    cat $n/DEBIAN/control; printf 'Filename: ./%s\\nSize: %s\\n' $n.deb $(wc -c <$n.deb)
    printf 'SHA256: %.64s\\n\\n' "$(sha256sum $n.deb)"; done >Packages`);

export function packageCases() {
  if (kind === "debian") aptCases();
  else
    lackingCase([
      ["package.update", "no package manager"],
      ["package.install", "no package manager", { package: "a" }],
      ["package.remove", "no package manager", { package: "a" }],
      ["package.upgrade", "no package manager"],
      ["package.list", "no list of packages"],
      ["package.install-file", "no opkg", { path: "/tmp/a.ipk" }],
      ["package.pip-install", "no pip", { package: "a" }],
    ]);

  if (kind === "buildroot")
    test.each([
      ["package.install-file", { path: "/tmp/a.ipk" }, "opkg install /tmp/a.ipk"],
      ["package.install-file", { path: "/tmp/a.rpm" }, "rpm -U /tmp/a.rpm"],
      ["package.install-file", { path: "/tmp/a.apk" }, "apk add /tmp/a.apk"],
      ["package.list", {}, "opkg list-installed"],
      ["package.list", {}, "apk info -v"],
      ["package.list", {}, "rpm -qa"],
      ["time.ntp-sync", { server: "127.0.0.1" }, "sntp -S 127.0.0.1"],
      ["time.ntp-sync", { server: "127.0.0.1" }, "chronyd -q -t 30 server 127.0.0.1 iburst"],
      ["bench.cpu", { workers: "3" }, "stress -c 3 -t 60"],
    ])("%s %j calls a stand-in as %s", async (id, args, call) => {
      await echoing(call.split(" ")[0]!);
      expect(await output(id, args)).toBe(`${call}\n`);
    });

  if (kind === "yocto")
    test.each([
      ["opkg", "update", "install a", "remove a", "upgrade"],
      ["dnf", "makecache", "install -y a", "remove -y a", "upgrade -y"],
      ["apk", "update", "add a", "del a", "upgrade"],
    ])("%s, as a stand-in, gets its own commands", async (program, ...commands) => {
      await echoing(program);
      for (const [at, verb] of ["update", "install", "remove", "upgrade"].entries()) {
        const args = verb.startsWith("up") ? {} : { package: "a" };
        expect(await output(`package.${verb}`, args)).toBe(`${program} ${commands[at]}\n`);
      }
    });
}

function aptCases() {
  const ids = ["update", "install", "list", "upgrade", "remove", "install-file"].map((verb) => `package.${verb}`);
  matrixCase(ids, async () => {
    await tree("/tmp/t", {
      "demo1/DEBIAN/control": control("demo", "1.0"),
      "demo2/DEBIAN/control": control("demo", "2.0"),
      "addon/DEBIAN/control": control("addon", "1.0", "Depends: demo\n"),
    });
    await tree("/etc/apt", { "sources.list": "deb [trusted=yes] file:/tmp/t ./" });
    // With a database of its own, apt has three packages to weigh and not three hundred.
    await tree("/var/lib/dpkg", { status: "", "info/format": "1" });
    await sh("cd /var/lib/dpkg; mkdir updates; : >status");
    const versions = () => sh("dpkg-query -W");
    await publish("demo1", "addon");
    await output("package.update");
    await output("package.install", { package: "addon" });
    expect(await versions()).toBe("addon\t1.0\ndemo\t1.0");
    expect((await run("package.list", { text: "DEM" })).table?.rows).toEqual([{ name: "demo", version: "1.0" }]);
    expect(await run("package.install", { package: "demo-" })).toMatchObject(failure("no package name"));
    expect((await run("package.install", { package: "none" })).summary).toContain("No package none is known");
    await publish("demo2", "addon");
    await output("package.update");
    await output("package.upgrade");
    expect(await versions()).toBe("addon\t1.0\ndemo\t2.0");
    expect((await run("package.remove", { package: "demo" })).command).toMatch(/ remove -y demo addon$/);
    expect(await run("package.remove", { package: "demo" })).toMatchObject(failure("demo is not installed"));
    expect(await run("package.list", { text: "demo" })).toMatchObject({ status: 1 });
    await output("package.install-file", { path: "/tmp/t/demo1.deb" });
    expect(await versions()).toBe("demo\t1.0");
  });

  matrixCase("package.pip-install", async () => {
    await tree("/tmp/t", {
      "demo.py": "",
      "demo-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: demo\nVersion: 1",
      "demo-1.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true",
      "demo-1.dist-info/RECORD": "demo.py,,",
    });
    await install({ "/etc/pip.conf": "[install]\nno-index=1\nfind-links=/tmp/t\ntarget=/tmp/t/site" });
    await sh("cd /tmp/t; python3 -m zipfile -c demo-1-py3-none-any.whl demo.py demo-1.dist-info");
    await output("package.pip-install", { package: "demo" });
    expect(await sh("ls /tmp/t/site")).toContain("demo.py");
  });
}

/** Prints what Docker's reference shows. The container "crash" is gone right after a restart. */
const DOCKER = `#!/bin/sh
case $1 in
ps) echo 'CONTAINER ID   IMAGE       COMMAND        CREATED      STATUS       PORTS                    NAMES'
    echo '4c01db0b339c   mosquitto   "/entry.sh…"   2 days ago   Up 2 hours   0.0.0.0:1883->1883/tcp   mqtt';;
inspect) [ "$4" = crash ] && echo false 0 || echo true 412;;
*) echo "$*";;
esac`;

export function containerCases() {
  const ids = ["container.list", "container.logs", "container.restart"];
  if (kind !== "yocto")
    return lackingCase(ids.map((id) => [id, "neither Docker nor Podman", id === ids[0] ? {} : { container: "a" }]));
  const check = async () => {
    await install({ "/usr/bin/podman": DOCKER });
    expect((await run("container.list")).table?.rows).toEqual([
      { name: "mqtt", status: "Up 2 hours", image: "mosquitto", ports: "0.0.0.0:1883->1883/tcp" },
    ]);
    await forThisTest("mv /usr/bin/podman /usr/bin/docker", "rm /usr/bin/docker");
    expect(await output("container.logs", { container: "mqtt", lines: "5" })).toBe("logs --tail 5 mqtt\n");
    expect(await run("container.restart", { container: "mqtt" })).toMatchObject(lookPassed);
    expect(await run("container.restart", { container: "crash" })).toMatchObject(lookFailed("did not stay up"));
  };
  matrixCase(ids, check, { standIn: true });
}
