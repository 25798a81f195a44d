/* The argument gate for names, numbers and choices. A table whose rules take only paths leaves all this out. */

static int is_in_word(char byte) { return byte > ' ' && byte < 0x80; }

static int is_listed(string list, string word) {
  for (; *list; list = next(list))
    if (match(list, word) == next(word) - 1) return 1;
  return 0;
}

static string gate_number(const arguments *rule, string word) {
  string digits = match("0x", word);
  int base = digits ? 16 : 10;
  long long number = 0;
  if (!digits) {
    /* Many programs would read 010 as eight. */
    while (*word == '0' && word[1]) word++;
    digits = word;
  }
  do {
    int digit = match("0" TO "9", digits) ? *digits - '0' : match("a" TO "f", digits) ? (*digits | 32) - 'a' + 10 : 16;
    number = number * base + digit;
    if (digit >= base || number > rule->most) refuse("argument\n");
  } while (*++digits);
  if (number < rule->least) refuse("argument\n");
  return word;
}

static void gate_name(const arguments *rule, string name) {
  if (*name == '-' || next(name) - name - 1 > rule->longest) refuse("argument\n");
  if (!rule->is_text && (find("/", name) || is_listed(".\0..\0", name))) refuse("argument\n");
}

/* Takes the choice that starts here. An ASCII one must end where the word does. */
static int take_choice(string choice, string at, string word_end) {
  for (; *choice; choice = next(next(choice))) {
    string end = match(choice, at);
    if (!end || (is_in_word(*at) && end != word_end)) continue;
    give(CHOICE, next(choice));
    return 1;
  }
  return 0;
}

/* The name is the one word that is neither the rule's own nor a common one. */
static void take_words(const arguments *rule) {
  static char words[sizeof line];
  int wants_name = rule->value[NAME].need && !values[NAME];
  for (string at = line, end; *at; at = end > at ? end : at + 1) {
    char *word = words + (at - line), *last = word;
    for (end = at; is_in_word(*end);) *last++ = *end++;
    while (last > word && match_one("?\0!\0,\0.\0", last - 1)) *--last = 0;
    if (take_choice(rule->choices, at, at + (last - word)) || !*word) continue;
    /* A relative path must not give way to the usual one. */
    if (rule->value[PATH].need && find("/", word)) refuse("argument\n");
    if (is_listed(rule->own_words, word) || is_listed(common_words, word)) continue;
    if (rule->value[NUMBER].need && match_one("0" TO "9\0-0" TO "9\0", word)) give(NUMBER, gate_number(rule, word));
    else if (wants_name) give(NAME, word);
  }
  if (values[NAME]) gate_name(rule, values[NAME]);
  names_taken = wants_name && values[NAME];
  words_taken = names_taken + !!values[NUMBER] + !!values[CHOICE];
  for (int kind = 0; kind < KINDS; kind++) {
    if (rule->value[kind].need == (values[kind] ? NOT_TAKEN : REQUIRED)) refuse("argument\n");
    if (!values[kind]) values[kind] = rule->value[kind].usual;
  }
}
