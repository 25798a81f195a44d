import type { ChatStatus, Completions, Entry, Hint, Suggestion, ToChat } from "../../extension/chat/messages";

/** The page's copy of what the extension host holds. */
export interface ChatState {
  ready: boolean;
  entries: Entry[];
  history: string[];
  draft: string;
  status: ChatStatus;
  hint?: Hint;
  suggestions?: Suggestion[];
  offered: Completions;
}

export const initialState: ChatState = {
  ready: false,
  entries: [],
  history: [],
  draft: "",
  offered: { text: "", items: [] },
  status: { hasBoards: true, connected: false, trusted: true, problems: { count: 0 } },
};

export function receive(state: ChatState, message: ToChat): ChatState {
  switch (message.type) {
    case "transcript":
      return { ...state, ready: true, entries: message.entries, draft: message.draft };
    case "entry": {
      const others = state.entries.filter(({ id }) => message.ids.includes(id) && id !== message.entry.id);
      return { ...state, entries: [...others, message.entry].sort((a, b) => a.id - b.id) };
    }
    case "history":
      return { ...state, history: message.history };
    case "status":
      return { ...state, status: message.status };
    case "hint":
      return { ...state, hint: message.hint };
    case "completions":
      return { ...state, offered: message.completions, suggestions: message.suggestions };
    case "focus":
      return state;
  }
}
