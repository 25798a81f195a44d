import { listSerialPorts } from "../links/serial/ports";
import { t } from "../locale";
import { plain, printJson, say } from "./print";

export async function ports({ json }: { json?: boolean }): Promise<number> {
  const all = await listSerialPorts();
  const width = Math.max(...all.map(({ path }) => path.length));
  if (json) printJson({ ports: all });
  else if (all.length === 0) say(t("No serial port was found. Plug the adapter in, and check that it has a driver."));
  else for (const { path, label } of all) console.log(plain(`${path.padEnd(width)}  ${label}`));
  return 0;
}
