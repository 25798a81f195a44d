import { t } from "../../locale";
import { linesOf, unmet, type Lookup } from "./lookup";

/** iptables keeps its rules in these tables when it runs on top of nftables. */
const TABLE_OF_IPTABLES = /^table ip6? (filter|nat|mangle|raw|security)$/;

interface Chain {
  /** Its family, table and name. */
  place: string[];
  isInput: boolean;
  /** It may keep a packet out, itself or through another chain. */
  blocks: boolean;
}

function chainsIn(ruleset: string): Chain[] {
  return ruleset.split(/^(?=table )/m).flatMap((table) => {
    const [, family, name] = /^table (\S+) (\S+) \{/.exec(table) ?? [];
    if (family !== "inet" && family !== "ip") return [];
    return [...table.matchAll(/^\tchain (\S+) \{\n([^]*?)^\t\}/gm)].map(([, chain, body]) => ({
      place: [family, name!, chain!],
      isInput: /\btype filter hook input\b/.test(body!),
      blocks: /\b(drop|reject|jump|goto)\b/.test(body!),
    }));
  });
}

export const firewallLookups: Record<string, Lookup> = {
  /** The program that sees the board's rules: "nft" or "iptables". */
  firewall: {
    script: () => "for p in nft iptables;do command -v $p>/dev/null&&echo $p;done;nft list tables",
    read(answer) {
      const lines = linesOf(answer);
      const hasOwnTables = lines.some((line) => line.startsWith("table ") && !TABLE_OF_IPTABLES.test(line));
      if (lines.includes("iptables") && !hasOwnTables) return ["iptables"];
      return lines.includes("nft")
        ? ["nft"]
        : unmet(t("This board has no firewall program. Install the package iptables or nftables."), 127);
    },
    needsRoot: true,
  },

  /** The family, table and name of the one nftables chain that can keep incoming IPv4 packets out. */
  "input-chain": {
    script: () => "nft list ruleset&&echo read",
    read(answer) {
      if (!answer.endsWith("read\n"))
        return unmet(t('The firewall\'s rules can\'t be read. Log in as root, or set "become": "sudo" for the board.'));
      const chains = chainsIn(answer).filter(({ isInput, blocks }) => isInput && blocks);
      if (chains.length === 0) return unmet(t("The firewall keeps nothing out, so the port is open already."), 0);
      // A packet that one chain accepts still has to pass the others.
      const places = chains.map(({ place }) => place.join(" ")).join(", ");
      return chains.length === 1
        ? chains[0]!.place
        : unmet(t("Several chains filter incoming packets: {0}. Open the port in each, in the console.", places));
    },
    needsRoot: true,
  },
};
