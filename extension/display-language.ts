import { useChinese } from "../agent-core/locale";
import chinese from "../l10n/bundle.l10n.zh-cn.json";

/** Follows the editor's display language. The host and each webview are separate programs, so each calls this. */
export function useLanguage(language: string): void {
  if (language.startsWith("zh")) useChinese(chinese);
}
