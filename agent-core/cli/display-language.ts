/** Such as zh_CN.UTF-8 or zh-CN. Windows sets none of the variables, and there Node.js has the user's language. */
export function displayLanguage({ LC_ALL, LC_MESSAGES, LANG }: NodeJS.ProcessEnv): string {
  const stated = LC_ALL || LC_MESSAGES || LANG;
  return stated || (process.platform === "win32" ? Intl.Collator().resolvedOptions().locale : "en");
}
