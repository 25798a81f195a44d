import type { Entry } from "../journal/entry";

export interface Call {
  id: string;
  name: string;
  /** As the model wrote them, which may be broken JSON. */
  arguments: string;
  /** Gemini's `extra_content`, which it must be given back. */
  extra?: unknown;
}

/** A turn of a conversation, as the journal keeps it. */
export type Message =
  /** `board` is the one that was current when the question was asked. */
  | { role: "system" | "user"; text: string; board?: string }
  /** `reasoning` is DeepSeek's `reasoning_content`, which it must be given back with the calls. */
  | { role: "assistant"; text: string; calls: Call[]; tokens?: number; reasoning?: string }
  | { role: "tool"; call: string; text: string };

/** Absent where the entry is no question to the assistant. */
export function messagesOf({ messages }: Entry): Message[] | undefined {
  return messages as Message[] | undefined;
}

/** Cuts text to its head and its tail, and says so in between. */
export function headAndTail(text: string, most: number): string {
  if (text.length <= most) return text;
  const head = text.slice(0, most >> 1).replace(/[\ud800-\udbff]$/, "");
  const tail = text.slice(-(most >> 1)).replace(/^[\udc00-\udfff]/, "");
  return `${head}\n[… ${text.length - head.length - tail.length} characters left out …]\n${tail}`;
}

/** The turns that fit the budget: always the question and the latest round, and a call only with its results. */
export function withinBudget([question, ...turns]: Message[], characters: number): Message[] {
  const rounds: Message[][] = [];
  for (const turn of turns) {
    if (turn.role === "tool") rounds.at(-1)!.push(turn);
    else rounds.push([turn]);
  }
  const sizeOf = (messages: Message[]): number => JSON.stringify(messages).length;
  let size = sizeOf([question!, ...turns]);
  while (size > characters && rounds.length > 1) size -= sizeOf(rounds.shift()!);
  return [question!, ...rounds.flat()];
}

export function isAnswered(messages: Message[]): boolean {
  const last = messages.at(-1);
  return last?.role === "assistant" && last.calls.length === 0;
}
