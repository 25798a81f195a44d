import { t } from "../locale";
import { quietProbe, type Probe } from "./probes";

/** Prints the interfaces that the SSH connection runs through: those with its address or route, and all below them. */
const CARRIERS = [
  'set -- $SSH_CONNECTION;[ "$3" ]||exit;c=${1#::ffff:} s=${3#::ffff:}',
  'below(){ echo "$1";for l in /sys/class/net/"$1"/lower_*;do [ -e "$l" ]&&below "${l##*/lower_}";done;}',
  "for i in $({ ip route get \"${c%\\%*}\"|sed -n 's/.* dev \\([^ ]*\\).*/\\1/p'",
  "ip -o addr|grep -F \" ${s%\\%*}/\"|sed 's/^[0-9]*: \\([^ @]*\\).*/\\1/';});do below $i;done",
].join("\n");

export function carriersProbe(): Probe {
  return quietProbe(CARRIERS, false);
}

/** What the card says of a change to these interfaces, or with none, to the routes or the firewall. */
export function linkNote(interfaces: string[], carriers: string): string | undefined {
  const carrying = carriers.split("\n").filter(Boolean);
  if (interfaces.length === 0 || carrying.length === 0)
    return t("Boardsay reaches the board over the network, and this can cut that link.");
  const name = interfaces.find((one) => carrying.includes(one));
  return name && t("{0} carries the link over which Boardsay reaches the board. This can cut it off.", name);
}
