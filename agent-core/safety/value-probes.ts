import type { Argument } from "../rules/schema";
import { probe, type Probe } from "./probes";
import { quote } from "./quote";

type Source = NonNullable<Extract<Argument, { type: "name" }>["source"]>;

const namesIn = (folder: string): string => `for f in ${folder}/*;do [ -e "$f" ]&&echo "\${f##*/}";done`;

const LISTINGS: Record<Source, string> = {
  services:
    'for f in /etc/init.d/* /etc/systemd/system/*.service /lib/systemd/system/*.service;do [ -f "$f" ]||continue;' +
    'f=${f##*/};f=${f#S[0-9][0-9]};echo "${f%.service}";done',
  processes: 'for p in /proc/[0-9]*;do [ -e $p/exe ]&&read -r n<$p/comm&&echo "$n";done',
  interfaces: namesIn("/sys/class/net"),
  leds: namesIn("/sys/class/leds"),
  containers: "docker ps -a --format '{{.Names}}'||podman ps -a --format '{{.Names}}'",
  packages: "dpkg-query -W -f '${Package}\\n'||rpm -qa --qf '%{NAME}\\n'||apk info||opkg list-installed|cut -d' ' -f1",
  modules: 'while read -r n r;do echo "$n";done</proc/modules',
};

/** Each of these prints one value a line. */
export function sourceProbe(source: Source): Probe {
  return probe(`{ ${LISTINGS[source]};} 2>/dev/null;:`, false);
}

/** `folder` ends in a slash, and so does each folder in the answer. */
export function folderProbe(folder: string): Probe {
  const each = `n=$((n+1));[ $n -gt 500 ]&&break;if [ -d "$f" ];then printf '%s/\\n' "$f";elif [ -e "$f" ];then printf '%s\\n' "$f";fi`;
  return probe(`n=0;cd ${quote(folder)} 2>/dev/null&&for f in * .[!.]*;do ${each};done;:`, false);
}

export function addressesProbe(): Probe {
  return probe("ip addr 2>/dev/null||ifconfig -a", false);
}

/** Prints the model, the kernel's version, and then the addresses. */
export function identityProbe(): Probe {
  const model =
    'm=$(cat /proc/device-tree/model /sys/class/dmi/id/product_name|tr -d "\\0"|head -n 1);echo "${m:-$(uname -m)}"';
  return probe(`exec 2>/dev/null;${model};uname -r;ip addr||ifconfig -a;:`, true);
}

/** The kernel makes up this id anew at each boot. */
export function bootProbe(): Probe {
  return probe("cat /proc/sys/kernel/random/boot_id", false);
}
