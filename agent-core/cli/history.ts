import { markdownOf, placeOf, stepEnding } from "../journal/markdown";
import { t } from "../locale";
import { openSession } from "./open-session";
import { coloursFor, plain, printJson, say } from "./print";

export interface HistoryFlags {
  json?: boolean;
  markdown?: boolean;
  limit: number;
}

export function history(words: string[], { json, markdown, limit }: HistoryFlags): number {
  const { journal, project } = openSession();
  const entries = journal.latest({ root: project.root, text: words.join(" ") }, limit).reverse();
  const paint = coloursFor(process.stdout);
  if (json) printJson({ entries });
  else if (markdown) process.stdout.write(markdownOf(entries));
  else if (entries.length === 0) say(t("The journal has nothing that fits."));
  else {
    for (const { id, at, request, steps } of entries) {
      console.log(`${paint.dim(`${id}  ${new Date(at).toLocaleString("sv")}`)}  ${paint.bold(plain(request))}`);
      for (const step of steps) console.log(plain(`  ${placeOf(step)}  ${step.rule}  ${stepEnding(step)}`));
    }
  }
  return 0;
}
