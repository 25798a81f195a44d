/*
 * Boardsay's on-board agent.
 *
 *   agent [-n] [REQUEST]
 *
 * It answers the request, or each line of stdin: picks a rule of table.h, takes its values through the gates, and
 * runs its command. With -n it only prints the command. Only table.h is generated; the compiler drops the code that
 * the table has no use for.
 */

#include "system.h"
#include "text.h"
#include "table.h"
#include "request.h"
#include "path.h"
#include "score.h"
#include "words.h"

static char **environment;

/* Makes the value one unchanged word for the shell. The table has closed any quotes around it. */
static void put_value(buffer *command, string value) {
  string quoted = match_one(needs_quotes, value);
  if (quoted) put(command, '\'');
  for (; *value; value++) {
    if (*value == '\'')
      for (string escape = "'\\'"; *escape;) put(command, *escape++);
    put(command, *value);
  }
  if (quoted) put(command, '\'');
}

static buffer command;

static void __attribute__((noreturn)) become_command(void) {
  /* The lines that follow are requests, and not the command's input. */
  close(0);
  open_to_read("/dev/null");
  static const char *const shell[] = {"/bin/sh", "-c", command.text, 0};
  execve(*shell, (char **)shell, environment);
  refuse("no shell\n");
}

/* Runs the test of a variant, which only looks at the board. */
static int test_holds(void) {
  int status;
  long child = fork();
  if (!child) become_command();
  if (child < 0 || wait_for(child, &status) < 0) refuse("no shell\n");
  return !status;
}

/* The template gate: a command is made here alone, from a rule's template and gated values. */
static void fill(string template) {
  for (; *template && !(USES_VARIANTS && *template == *ELSE); template++) {
    unsigned kind = *template - *A_PATH;
    if (USES_VARIANTS && *template == *THEN) {
      if (!test_holds()) template = find(ELSE, template) - 1;
      clear(&command);
    } else if (kind >= (USES_WORDS ? KINDS : 1)) put(&command, *template);
    else if (!USES_WORDS || values[kind]) put_value(&command, values[kind]);
  }
  if (USES_VARIANTS && !command.length) refuse("rule not exported\n");
}

static void __attribute__((noreturn)) answer(int only_print) {
  clean_line();
  take_values();
  if (match_one(doubts, line)) refuse("unclear\n");

  int index = 0;
  string rule = choose_rule(&index);
  int flags = *rule++;
  if (USES_STUBS && !*rule) refuse(flags & DENIED ? "policy\n" : "rule not exported\n");
  if (USES_WORDS) take_words(details + index);
  else if ((!values[PATH]) == (flags & TAKES_PATH)) refuse("argument\n");
  if (USES_VOCABULARY) account_for_words(index);

  string typed = values[PATH], fences = USES_FENCES && flags & WRITES ? writable : readable;
  if (typed) values[PATH] = gate_path(typed, fences);
  fill(rule);

  if (only_print || flags & ASKS) {
    print(2 - only_print, command.text);
    print(2 - only_print, "\n");
    if (only_print) _exit(0);
    say("Run? [y/N]\n");
    read_line();
    if (match_one(yes, line + 1) != line + 2 + line_length) refuse("declined\n");
    /* A link may have changed while the question stood. */
    if (USES_PATH_QUESTIONS && typed) gate_path(typed, fences);
  }
  become_command();
}

/* Says how the request ended, and gives that as a shell would. */
static int report(int status, int silent) {
  static char digits[] = "...\n";
  unsigned signal = status & 127, number = signal ? signal : (unsigned)status >> 8;
  status = signal ? 128 + signal : number;
  if (silent) return status;
  char *at = digits + 3;
  do {
    /* The product is exact below 1,029. Old 32-bit ARM cores cannot divide. */
    unsigned tens = sizeof(long) == 8 ? number / 10 : number * 205 >> 11;
    *--at = '0' + number - 10 * tens;
    number = tens;
  } while (number);
  say(signal ? "signal " : "exit ");
  say(at);
  return status;
}

static void serve(char **words, char **variables) {
  environment = variables;
  if (USES_HOME) find_home(variables);
  int only_print = *words && words[0][0] == '-' && words[0][1] == 'n' && !words[0][2];
  words += only_print;
  int once = *words != 0, status = 0;
  while (*words) {
    for (string at = *words++; *at;) keep(*at++);
    if (*words) keep(' ');
  }
  while (once || read_line()) {
    if (!once && !line_length) continue;
    long child = fork();
    if (!child) answer(only_print);
    int ended = REFUSED << 8; /* stands if the fork failed, since there is then no child to wait for */
    wait_for(child, &ended);
    status = report(ended, only_print);
    if (once) break;
  }
  _exit(status);
}
