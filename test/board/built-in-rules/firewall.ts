import { expect, test } from "vitest";
import { failure, forThisTest, kind, output, run, sh } from "./bench";
import { lackingCase, matrixCase } from "./matrix";

const withRules = (setUp: string) => forThisTest(setUp, "nft flush ruleset");

const chain = (table: string) =>
  `nft 'table inet ${table} { chain way_in { type filter hook input priority 0; policy drop; tcp dport 22 accept; }; }'`;

export function firewallCases() {
  if (kind !== "debian")
    return lackingCase([
      ["firewall.list", "no firewall program"],
      ["firewall.allow", "no firewall program", { port: "80" }],
      ["firewall.flush", "no firewall program"],
    ]);

  matrixCase(["firewall.list", "firewall.allow", "firewall.flush"], async () => {
    await withRules("iptables -A INPUT -p tcp --dport 22 -j ACCEPT; iptables -P INPUT DROP");
    expect(await output("firewall.list")).toMatch(/INPUT \(policy DROP[^]*dpt:22/);
    expect(await output("firewall.list", { table: "nat" })).toContain("Chain POSTROUTING");
    await output("firewall.allow", { port: "5353", protocol: "udp" });
    expect(await sh("iptables -S INPUT 1")).toBe("-A INPUT -p udp -m udp --dport 5353 -j ACCEPT");
    // With its policy left to drop, the board would now be out of reach.
    await output("firewall.flush");
    expect(await sh("iptables -S")).toBe("-P INPUT ACCEPT\n-P FORWARD ACCEPT\n-P OUTPUT ACCEPT");
    expect(await run("firewall.flush")).toMatchObject({ status: 0, command: "iptables -F" });
  });

  test("rules that iptables cannot see are read and changed with nft", async () => {
    await withRules(chain("guard"));
    await output("firewall.allow", { port: "8080" });
    expect(await sh("nft list chain inet guard way_in")).toMatch(/policy drop;\s+tcp dport 8080 accept/);
    for (const args of [{}, { table: "guard" }]) expect(await output("firewall.list", args)).toContain("dport 8080");
    expect(await run("firewall.list", { table: "none" })).toMatchObject(failure("no table none"));
    await sh(chain("second"));
    expect(await run("firewall.allow", { port: "80" })).toMatchObject(failure("inet guard way_in, inet second way_in"));
    await output("firewall.flush");
    expect(await sh("nft list ruleset")).toBe("");
    await sh("nft add table inet empty");
    expect(await run("firewall.allow", { port: "80" })).toMatchObject({
      status: 0,
      summary: "The firewall keeps nothing out, so the port is open already.",
    });
  });
}
