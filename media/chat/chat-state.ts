import type { Completions, Entry, Hint, Setting, Suggestion, ToChat } from "../../extension/chat/messages";

/** The page's copy of what the extension host holds. */
export interface ChatState {
  ready: boolean;
  entries: Entry[];
  history: string[];
  draft: string;
  setting: Setting;
  hint?: Hint;
  suggestions?: Suggestion[];
  offered: Completions;
}

export const nothingYet: ChatState = {
  ready: false,
  entries: [],
  history: [],
  draft: "",
  offered: { text: "", items: [] },
  setting: { hasBoards: true, connected: false, trusted: true, problems: { count: 0 } },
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
    case "setting":
      return { ...state, setting: message.setting };
    case "hint":
      return { ...state, hint: message.hint, suggestions: message.suggestions };
    case "completions":
      return { ...state, offered: message.completions };
    case "focus":
      return state;
  }
}
