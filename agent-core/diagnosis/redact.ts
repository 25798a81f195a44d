const HIDDEN = "[secret]";
const NAME = String.raw`[\w.-]*(?:pass(?:word|wd|phrase)?|pwd|psk|secret|token|credentials?|(?:api|access|private|auth|wep|wifi|ssh)[_.-]?key\d?|[_.]key|密码|口令|密钥)`;
const VALUE = String.raw`"[^"\n]*"|'[^'\n]*'|[^\s,;&"']+`;

/** Each gives, in its first group, the text before the secret. */
const SECRETS = [
  /()-----BEGIN [A-Z ]*PRIVATE KEY[^]*?(?:-----END [A-Z ]*PRIVATE KEY[A-Z ]*-----|(?![^]))/g,
  /(\b(?:proxy-)?authorization["']?: *["']?(?:\w+ +)?|\bbearer +)[^\s"']+/gi,
  /(:\/\/[^\s/:@]*:)[^\s/]+(?=@)/g,
  new RegExp(String.raw`((?<![\w.-])(?!(?:by|com)pass\b)(?:${NAME}|key(?==))["']? *[=:：] *)(?:${VALUE})`, "gi"),
  new RegExp(
    String.raw`((?<!\S)--?${NAME} +|\b(?:password|passphrase|psk|token) (?:is|was|set to|changed to) +|\b(?:password|psk) +(?=["']|\S*\d)|\bsshpass -p *)(?:${VALUE})`,
    "gi",
  ),
  /()\$(?:1|2[aby]?|5|6|y|gy)\$[\w./$=]{8,}/g,
  /()\b(?:eyJ[\w-]{8,}\.[\w-]+\.[\w-]+|AKIA[A-Z\d]{16}|gh[pousr]_\w{30,}|sk-[\w-]{20,}|xox[a-z]-[\w-]{10,})/g,
];

/** Text without what looks like a password, a token or a private key. */
export function redacted(text: string): string {
  return SECRETS.reduce((rest, pattern) => rest.replace(pattern, `$1${HIDDEN}`), text);
}
