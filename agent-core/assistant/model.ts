import type { Call, Message } from "./message";

export interface ToolDescription {
  name: string;
  description: string;
  inputSchema: { type: "object"; properties: Record<string, object> };
}

export interface Listener {
  /** The reply's text so far. It starts anew where a stream broke. */
  onText: (text: string) => void;
  /** Why the wait is longer than usual. */
  onDelay: (why: string) => void;
}

export interface Reply {
  text: string;
  calls: (Omit<Call, "id"> & { id?: string })[];
  reasoning?: string;
  /** Sent and received. Absent where the model does not say. */
  tokens?: number;
  /** It was cut at `maxTokens`. */
  cut?: boolean;
}

export interface Model {
  /** Where what it is told goes. */
  readonly destination: string;
  reply(messages: Message[], tools: ToolDescription[], signal: AbortSignal, listener?: Listener): Promise<Reply>;
  list(signal?: AbortSignal): Promise<string[]>;
}
