import { createSocket } from "node:dgram";
import { once } from "node:events";
import { Bonjour } from "bonjour-service";

/** An mDNS responder that is bound to loopback, so that nothing reaches a real network. It speaks only when asked. */
export async function announceOnLoopback(services: { type: string; host: string; port: number }[]) {
  const socket = createSocket({ type: "udp4", reuseAddr: true });
  await once(socket.bind(5353), "listening");
  socket.addMembership("224.0.0.251", "127.0.0.1");
  socket.setMulticastInterface("127.0.0.1");
  const bonjour = new Bonjour({ socket, bind: false, multicast: false });
  for (const [at, { type, host, port }] of services.entries()) {
    const name = `board ${port} ${at}._${type}._tcp.local`;
    // Its own `publish` would announce this computer's real addresses.
    bonjour["server"].register([
      { type: "PTR", name: `_${type}._tcp.local`, ttl: 120, data: name },
      { type: "SRV", name, ttl: 120, data: { port, target: host } },
      { type: "A", name: host, ttl: 120, data: "127.0.0.1" },
    ]);
  }
  return { stop: () => new Promise((done) => bonjour.destroy(done)) };
}
