/** Variables that change the words, numbers or columns that a program prints. */
const UNSET = [
  ...["ALL", "CTYPE", "MESSAGES", "NUMERIC", "TIME", "COLLATE", "MONETARY"].map((name) => `LC_${name}`),
  ...["PAPER", "NAME", "ADDRESS", "TELEPHONE", "MEASUREMENT", "IDENTIFICATION"].map((name) => `LC_${name}`),
  "COLUMNS TIME_STYLE QUOTING_STYLE BLOCK_SIZE DF_BLOCK_SIZE DU_BLOCK_SIZE LS_BLOCK_SIZE PS_FORMAT",
  "GREP_OPTIONS CLICOLOR_FORCE FORCE_COLOR SYSTEMD_LOG_COLOR",
];

/**
 * Shell code, on one line, that gives every step the same surroundings: English, UTF-8, no pager, no colours, and
 * root's programs in PATH. It runs once for a shell, and starts no program.
 *
 * LC_ALL outlasts the locale that sudo reads from the board's settings. It is set only where the locale is installed,
 * because bash would warn of it on stderr. musl and BusyBox need only the name in LANG.
 */
export const STEP_ENVIRONMENT = [
  `unset ${UNSET.join(" ")}`,
  "export PATH LANG=C.UTF-8 LANGUAGE=C TERM=dumb NO_COLOR=1 SYSTEMD_COLORS=0 PAGER=cat SYSTEMD_PAGER=cat GIT_PAGER=cat",
  "for _x in /usr/lib/locale/C.[uU]*8;do [ -d $_x ]&&export LC_ALL=C.UTF-8;done",
  "for _x in /usr/local/sbin /usr/sbin /sbin;do case :$PATH: in *:$_x:*);;*)PATH=$PATH:$_x;esac;done",
].join(";");
