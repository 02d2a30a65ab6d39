/* Linked into a C or C++ program that is traced, to write the rows that ../../_tracing/ reads.
 * Valid as both languages. It makes raw calls, since the program may have a global named `write`. */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>
#ifdef __cplusplus
#include <iostream>
#endif

enum { MOST_EVENTS = 12000, MOST_LINES = 1 << 13, MOST_TEXT = 3000, MOST_LISTS = 16, SHORT_LIST = 12 };
/* The compiler fills a variable that has no first value with this byte, where it can. */
#define UNSET_INT ((int)0xFEFEFEFE)
#define UNSET_LONG ((long long)0xFEFEFEFEFEFEFEFEULL)

static int report = -1, events, quota, counts[3][MOST_LINES], length, lists;
static char text[1 << 17];
static struct list { int count, most, last_start, start, run_end; } open_lists[MOST_LISTS];

static void send(void) { syscall(SYS_write, report, text, length), length = 0; }

void banrye_put(const char *more) {
    for (; *more && length < (int)sizeof text - 2; more++) text[length++] = *more;
}

/* Writes a step, a call or what follows a statement, unless its line has had its share of them. */
int banrye_event(int kind, int line, const char *function, void *frame) {
    static const char *const kinds[] = {"step", "after", "call"};
    if (report < 0) {
        report = (int)syscall(SYS_openat, AT_FDCWD, "banrye-report", O_WRONLY | O_CREAT, 0644);
        quota = atoi(getenv("BANRYE_OBSERVE"));
    }
    if (events > MOST_EVENTS || counts[kind][line % MOST_LINES] > quota) return 0;
    if (++events > MOST_EVENTS || ++counts[kind][line % MOST_LINES] > quota) {
        length = sprintf(text, events > MOST_EVENTS ? "cut\n" : "folded\t%d\n", line), send();
        return 0;
    }
#ifdef __cplusplus
    static std::ios_base::Init streams;
    std::cout.flush();
#endif
    fflush(stdout);
    length = sprintf(text, "%s\t%d\t%ld\t%ld\t%.80s\n", kinds[kind], line, -(long)frame,
                     (long)syscall(SYS_lseek, 1, 0L, SEEK_CUR), function);
    send();
    return 1;
}

void banrye_begin(const char *name) { lists = 0, length = sprintf(text, "value\t%.80s\t", name); }

void banrye_end(void) {
    if (length > MOST_TEXT) length = MOST_TEXT, banrye_put("...");
    text[length++] = '\n', send();
}

#define PUT_AS(format, value) { char digits[48]; snprintf(digits, sizeof digits, format, value), banrye_put(digits); }
void banrye_whole(long long value) {
    if (value == UNSET_INT || value == UNSET_LONG) banrye_put("?");
    else PUT_AS("%lld", value)
}
void banrye_natural(unsigned long long value) PUT_AS("%llu", value)
void banrye_real(double value) PUT_AS("%.12g", value)

static void put_escaped(char letter) {
    if (letter == '\n') banrye_put("\\n");
    else if (letter == '"' || letter == '\\') PUT_AS("\\%c", letter)
    else PUT_AS((unsigned char)letter < 32 ? "\\%d" : "%c", letter)
}

void banrye_letter(char letter) {
    if (letter == (char)0xFE) banrye_put("?");
    else banrye_put("'"), put_escaped(letter), banrye_put("'");
}

void banrye_text(const char *letters, unsigned long most) {
    unsigned long index = 0, end = most < 200 ? most : 200;
    /* A text may start at index 1, so only what is blank to the end is left out. */
    while (end && (!letters[end - 1] || letters[end - 1] == (char)0xFE)) end--;
    banrye_put("\"");
    for (; index < end; index++) letters[index] == (char)0xFE ? banrye_put("?") : put_escaped(letters[index]);
    banrye_put(end == 200 ? "...\"" : "\"");
}

/* Fewer items are looked at along each axis of a table that has more axes. */
int banrye_open(const char *bracket, int rank) {
    struct list *list = &open_lists[lists < MOST_LISTS - 1 ? lists++ : lists];
    banrye_put(bracket);
    list->count = 0, list->most = rank <= 1 ? 1100 : rank == 2 ? 32 : rank == 3 ? 10 : 5;
    return (int)(list - open_lists);
}

/* Notes where the last run of equal items has its first item's end. */
static void end_item(struct list *list) {
    int size = length - list->start;
    int is_same = list->count > 1 && list->start - 2 - list->last_start == size &&
                  !memcmp(text + list->last_start, text + list->start, size);
    if (!is_same) list->run_end = length;
    list->last_start = list->start;
}

int banrye_item(int number) {
    struct list *list = &open_lists[number];
    if (list->count >= list->most) return 0;
    if (list->count) end_item(list), banrye_put(", ");
    list->count++, list->start = length;
    return 1;
}

/* The rest of a long list is written as its first item and an ellipsis, if it is all alike. */
void banrye_close(int number, const char *bracket, unsigned long whole_length) {
    struct list *list = &open_lists[number];
    if (list->count) end_item(list);
    if (whole_length > SHORT_LIST && list->run_end < length) length = list->run_end, banrye_put("...");
    else if (whole_length > (unsigned long)list->count) banrye_put(", ...");
    banrye_put(bracket), lists = number;
}

/* `sizes` are the bytes of the whole, of a row, and so on down to an element. */
void banrye_array(const void *at, banrye_shower show, const unsigned long *sizes, int rank, int all) {
    unsigned long index = 0, count;
    int list;
    if (!rank) { show(at); return; }
    if (rank == 1 && show == banrye_show_char) { banrye_text((const char *)at, sizes[0]); return; }
    list = banrye_open("[", all), count = sizes[1] ? sizes[0] / sizes[1] : 0;
    for (; index < count && banrye_item(list); index++)
        banrye_array((const char *)at + index * sizes[1], show, sizes + 1, rank - 1, all);
    banrye_close(list, "]", count);
}

void banrye_show_int(const void *at) { banrye_whole(*(const int *)at); }
void banrye_show_unsigned(const void *at) { banrye_natural(*(const unsigned *)at); }
void banrye_show_long(const void *at) { banrye_whole(*(const long long *)at); }
void banrye_show_natural(const void *at) { banrye_natural(*(const unsigned long long *)at); }
void banrye_show_short(const void *at) { banrye_whole(*(const short *)at); }
void banrye_show_char(const void *at) { banrye_letter(*(const char *)at); }
void banrye_show_bool(const void *at) { banrye_put(*(const char *)at ? "true" : "false"); }
void banrye_show_float(const void *at) { banrye_real(*(const float *)at); }
void banrye_show_double(const void *at) { banrye_real(*(const double *)at); }
void banrye_show_other(const void *at) { (void)at, banrye_put("?"); }
