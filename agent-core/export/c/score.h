/* Choosing the rule. */

/* The meanings of the request's phrases, such as "<memory>" for "ram". A zero ends them. */
static string meanings[sizeof line];

/* How many words are in no phrase. Each must be a value, which a Chinese character never is. A name must be one. */
static int unknown_words, words_taken, names_taken;

/* At each place the longest phrase counts, so that 重启, restart, is not also 启, start. */
static void find_meanings(void) {
  string *found = meanings;
  for (string at = line; *at;) {
    string longest = at;
    for (string group = vocabulary; *group; group = after_list(group))
      for (string phrase = next(group); *phrase; phrase = next(phrase)) {
        string end = match(phrase, at);
        if (end && end > longest) longest = end, *found = group;
      }
    if (*found) unknown_words += find("-device>", *found++) != 0;
    else if (*at == ' ' || (*at & 0xc0) == 0x80) unknown_words += at[1] == '-' || (at[1] && !match(GAP, at + 1));
    else if (match("\xe4" TO "\xe9", at)) unknown_words += LONGEST_LINE;
    /* The gap that ends one word may start the next. */
    at = longest == at ? at + 1 : longest - 1;
  }
}

static int is_said(string term) {
  if (USES_VOCABULARY && unknown_words && *term == '<' && match(term, "<word>")) return 1;
  for (string *meaning = meanings; USES_VOCABULARY && *meaning; meaning++)
    if (find(term, *meaning)) return 1;
  return find(term, line) != 0;
}

/* A keyword counts where all its terms are said. If any has several terms, each starts with its points. */
static int score(string keyword) {
  int total = 0;
  for (; *keyword; keyword = next(keyword)) {
    int points = USES_PHRASES ? *keyword++ - '0' : 1;
    for (;; keyword = next(keyword) + 1) {
      if (!is_said(keyword)) points = 0;
      if (!USES_PHRASES || *next(keyword) != *AND) break;
    }
    total += points;
  }
  return total;
}

/* Among the many built-in rules, a request that has a word too many is likely to be for another. */
static void account_for_words(int index) {
  string allowed = known;
  while (index--) allowed = next(allowed);
  if (*allowed == '*') return;
  if (unknown_words > words_taken || unknown_words < names_taken) refuse("unclear\n");
  for (string *meaning = meanings; *meaning; meaning++)
    for (string at = *meaning; *at;) {
      static buffer term;
      clear(&term);
      do put(&term, *at);
      while (*at++ != '>');
      if (!find(term.text, allowed)) refuse("unclear\n");
    }
}

/*
 * Gives the winner's flags, which its command follows. The table is in order of priority, so a tie goes to the first.
 * With the built-in rules, it is refused.
 */
static string choose_rule(int *index) {
  if (USES_VOCABULARY) find_meanings();
  string winner = 0;
  int best = 0, count = 0, tied = 0;
  for (string rule = rules; *rule; rule = next(rule), count++) {
    int points = score(rule);
    rule = after_list(rule);
    if (points >= best) tied = points == best;
    if (points > best) best = points, winner = rule, *index = count;
  }
  if (!winner) refuse("no match\n");
  if (USES_VOCABULARY && tied) refuse("unclear\n");
  return winner;
}
