/* What the stand-ins for Windows share. It is both C and C++, and is used only in a second try. */
#pragma GCC system_header
#ifndef COTEJO_WINDOWS
#define COTEJO_WINDOWS
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define COTEJO_FIRST(first, ...) first
#define COTEJO_SECOND(first, second, ...) second
/* The last of one or two arguments. */
#define COTEJO_LAST(...) COTEJO_SECOND(__VA_ARGS__, __VA_ARGS__, 0)

/* A key comes from the console, so it takes nothing from standard input. It is always Enter. */
static inline int cotejo_key(void) { return '\r'; }

/* Reads the rest of the line, and keeps it in `line` unless that is NULL. */
static inline char *cotejo_read_line(char *line) {
  size_t length = 0;
  int next;
  while ((next = getchar()) != EOF && next != '\n')
    if (line) line[length++] = (char)next;
  if (line) line[length] = 0;
  return next == EOF && length == 0 ? NULL : line;
}

/* scanf_s on `file` or else on `text`. It differs from scanf in that a size follows each %c, %s and %[. */
static inline int cotejo_scan(FILE *file, const char *text, const char *format, ...) {
  void *to[12] = {0};
  int count = 0;
  const char *at = format;
  va_list arguments;
  va_start(arguments, format);
  while (count < 12 && (at = strchr(at, '%')) && *++at) {
    int is_stored = *at != '%' && *at != '*';
    at += strspn(at, "*0123456789hlLjzt");
    if (!*at) break;
    if (is_stored) to[count++] = va_arg(arguments, void *);
    if (is_stored && strchr("cs[", *at)) (void)va_arg(arguments, unsigned);
    at++;
  }
  va_end(arguments);
#define COTEJO_ALL to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11]
  return file ? fscanf(file, format, COTEJO_ALL) : sscanf(text, format, COTEJO_ALL);
}

static inline char *cotejo_reverse(char *text) {
  char *left = text, *right = text + strlen(text);
  while (right - left > 1) {
    char last = *--right;
    *right = *left;
    *left++ = last;
  }
  return text;
}

/* Moves each letter from the alphabet that starts at `from` to the one that starts at `to`. */
static inline char *cotejo_change_case(char *text, char from, char to) {
  char *at;
  for (at = text; *at; at++)
    if (*at >= from && *at < from + 26) *at = (char)(*at - from + to);
  return text;
}

/* Only base 10 has a sign. */
static inline char *cotejo_itoa(int value, char *text, int base) {
  int is_negative = base == 10 && value < 0, length = is_negative + 1;
  unsigned rest = is_negative ? 0u - (unsigned)value : (unsigned)value, left;
  for (left = rest / base; left; left /= base) length++;
  text[0] = '-';
  text[length] = 0;
  for (; length > is_negative; rest /= base) text[--length] = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
  return text;
}
#endif
