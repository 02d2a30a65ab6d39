/* What Visual Studio gives a program without being asked: its own functions, and the standard
 * headers that its headers happen to include. */
#include <assert.h>
#include <ctype.h>
#include <limits.h>
#include <math.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef __cplusplus
#include <algorithm>
#include <climits>
#include <cmath>
#include <cstring>
#include <functional>
#include <iostream>
#include <limits>
#include <string>
#include <tuple>
#include <vector>
#else
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif

#define __int8 char
#define __int16 short
#define __int32 int
#define __int64 long long
#define __cdecl
#define __stdcall
#define __fastcall
#define __forceinline inline
#define __declspec(what)
#define __min(a, b) ((a) < (b) ? (a) : (b))
#define __max(a, b) ((a) > (b) ? (a) : (b))
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define _tmain main
#define _T(text) text
#define ZeroMemory(to, size) memset(to, 0, size)
#define CopyMemory memcpy
#define Sleep(ms) ((void)0)
#define _getch() 0
#define getch() 0
#define _getchar_nolock getchar
#define _putchar_nolock putchar
#define _abs64 llabs
#define _atoi64 atoll
#define _strdup strdup
#define _stricmp strcasecmp
#define __popcnt __builtin_popcount
#define __popcnt64 __builtin_popcountll
#define printf_s printf
#define fprintf_s fprintf
#define strtok_s strtok_r
#define strnlen_s strnlen
#define fopen_s(file, path, mode) (!(*(file) = fopen(path, mode)))
#define freopen_s(file, path, mode, stream) (!(*(file) = freopen(path, mode, stream)))
#define memcpy_s(to, room, from, size) (memcpy(to, from, size), 0)
#define memmove_s(to, room, from, size) (memmove(to, from, size), 0)
#define gets(line) banrye_gets(line, INT_MAX)
#define scanf_s(...) fscanf_s(stdin, __VA_ARGS__)
#define fscanf_s(file, ...) banrye_scan(file, NULL, __VA_ARGS__)
#define sscanf_s(text, ...) banrye_scan(NULL, text, __VA_ARGS__)
typedef char _TCHAR, TCHAR;
typedef int errno_t;
typedef size_t rsize_t;

static inline char *banrye_gets(char *line, size_t room) {
    size_t length = 0;
    int next;
    while ((next = getchar()) != EOF && next != '\n')
        if (length + 1 < room) line[length++] = (char)next;
    line[length] = '\0';
    return length || next != EOF ? line : NULL;
}

/* scanf_s takes a size after each %c, %s and %[ target. Drop those, and it is scanf. */
static inline int banrye_scan(FILE *file, const char *text, const char *format, ...) {
    void *to[16] = {0};
    int count = 0;
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; (at = strchr(at, '%')) && at[1] && count < 16; at++) {
        int stored = *++at != '*' && *at != '%';
        at += strspn(at, "*0123456789hljztL");
        if (stored) to[count++] = va_arg(arguments, void *);
        if (stored && *at && strchr("cs[", *at)) (void)va_arg(arguments, unsigned);
        if (*at == '[') at = strchr(at + 2 + (at[1] == '^'), ']');
        if (!at || !*at) break;
    }
    va_end(arguments);
#define BANRYE_FOUR(i) to[i], to[i + 1], to[i + 2], to[i + 3]
#define BANRYE_ALL BANRYE_FOUR(0), BANRYE_FOUR(4), BANRYE_FOUR(8), BANRYE_FOUR(12)
    return file ? fscanf(file, format, BANRYE_ALL) : sscanf(text, format, BANRYE_ALL);
}

static inline char *gets_s(char *line, size_t room) { return banrye_gets(line, room); }
static inline int strcpy_s(char *to, size_t room, const char *from) { return !strcpy(to, from); }
static inline int strcat_s(char *to, size_t room, const char *from) { return !strcat(to, from); }
static inline int strncpy_s(char *to, size_t room, const char *from, size_t count) {
    return snprintf(to, count < room ? count + 1 : room, "%s", from) < 0;
}

#ifdef __cplusplus
/* In C++ the size of an array may be left out. */
template <size_t N> char *gets_s(char (&line)[N]) { return gets_s(line, N); }
template <size_t N> int strcpy_s(char (&to)[N], const char *from) { return strcpy_s(to, N, from); }
template <size_t N> int strcat_s(char (&to)[N], const char *from) { return strcat_s(to, N, from); }
template <size_t N> int strncpy_s(char (&to)[N], const char *from, size_t count) {
    return strncpy_s(to, N, from, count);
}
template <class... A> int sprintf_s(char *to, size_t room, const char *format, A... values) {
    return snprintf(to, room, format, values...);
}
template <size_t N, class... A> int sprintf_s(char (&to)[N], const char *format, A... values) {
    return snprintf(to, N, format, values...);
}
#else
#define sprintf_s snprintf
#endif
