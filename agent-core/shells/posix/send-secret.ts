import { boardsayError } from "../../errors/error";
import type { Exchange } from "./exchange";
import { encodeCommand } from "./frames";

/**
 * Puts text in the loop's `_S` while the tty's echo is off, so that no log of the console holds it. The trap turns
 * echo on again if this computer goes away meanwhile.
 */
export async function sendSecret(exchange: Exchange, text: string): Promise<void> {
  const work = { workMs: 2500 };
  if ((await exchange.ask("_E=$(stty -g)&&trap 'stty $_E' 0&&stty -echo&&_r=y", work)) !== "y")
    throw boardsayError("console.no-stty");
  await exchange.ask(`_S=$(printf ${encodeCommand(text)})`, work);
  await exchange.ask("stty $_E;trap - 0;_C=", work);
}
