import { once } from "node:events";
import { createServer, type AddressInfo, type Socket } from "node:net";
import type { Client } from "ssh2";
import type { Tunnel } from "../pipes";

/** Like `ssh -L`: a free port on this computer's loopback leads to a port on the board's. It takes one connection. */
export async function forwardPort(client: Client, port: number): Promise<Tunnel> {
  let taken: Socket | undefined;
  let fail!: (cause: string) => void;
  const failed = new Promise<string>((resolve) => (fail = resolve));
  const server = createServer({ noDelay: true }, (socket) => {
    server.close();
    taken = socket.on("error", () => undefined);
    const refuse = ({ message }: Error): void => (fail(message), void socket.destroy());
    try {
      client.forwardOut("127.0.0.1", 0, "127.0.0.1", port, (error, channel) => {
        if (error) return refuse(error);
        if (socket.destroyed) return void channel.close();
        socket.on("close", () => channel.close());
        channel.on("error", refuse).on("close", () => socket.end());
        socket.pipe(channel).pipe(socket);
      });
    } catch (error) {
      refuse(error as Error);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    failed,
    close() {
      server.close();
      taken?.end();
    },
  };
}
