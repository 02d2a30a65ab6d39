/* What Visual Studio gives a program without being asked: its own functions, and the standard
 * headers that its headers happen to include. Each one-line #define is kept only for a source that
 * uses the name and does not define it. */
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
#include <array>
#include <climits>
#include <cmath>
#include <cstring>
#include <deque>
#include <functional>
#include <iostream>
#include <limits>
#include <string>
#include <tuple>
#include <vector>
#endif

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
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
#define _T(text) text
#define _TCHAR char
#define TCHAR char
#define errno_t int
#define rsize_t size_t
#define BOOL int
#define INT int
#define UINT unsigned
#define DWORD unsigned
#define BYTE unsigned char
#define LONGLONG long long
#define TRUE 1
#define FALSE 0
#define _CRT_INT_MAX INT_MAX
#define _I32_MAX INT_MAX
#define _I64_MAX LLONG_MAX
#define _TRUNCATE ((size_t)-1)
#define GetTickCount() ((unsigned)(clock() / 1000))
#define GetTickCount64() ((unsigned long long)(clock() / 1000))
#define WORD unsigned short
#define SHORT short
#define HANDLE void *
#define COORD struct banrye_coord
#define CP_UTF8 65001
#define STD_OUTPUT_HANDLE (-11)
#define GetStdHandle(which) ((void *)0)
#define SetConsoleCP(page) 1
#define SetConsoleOutputCP(page) 1
#define SetConsoleCursorPosition(...) 1
#define SetConsoleTextAttribute(...) 1
#define _access(path, mode) (-1)
#define _chdir(path) 0
#define _CrtDumpMemoryLeaks() 0
#define _CrtSetDbgFlag(flags) 0
#define _ASSERT assert
#define __assume(what) ((void)0)
#define _fileno fileno
#define _getche() 0
#define _fread_nolock fread
#define _fwrite_nolock fwrite
#define _fsopen(path, mode, sharing) fopen(path, mode)
#define fread_s(to, room, size, count, file) fread(to, size, count, file)
#define stricmp strcasecmp
#define _snprintf snprintf
#define itoa banrye_itoa
#define _itoa banrye_itoa
#define strrev banrye_strrev
#define _strrev banrye_strrev
#define gets_s banrye_gets
#define strcpy_s banrye_strcpy
#define strcat_s banrye_strcat
#define strncpy_s banrye_strncpy
#define strncat_s banrye_strncat
#define _itoa_s banrye_itoa_s
#define sprintf_s banrye_sprintf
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
#define scanf_s(...) banrye_scan(stdin, NULL, __VA_ARGS__)
#define fscanf_s(file, ...) banrye_scan(file, NULL, __VA_ARGS__)
#define sscanf_s(text, ...) banrye_scan(NULL, text, __VA_ARGS__)

struct banrye_coord {
    short X, Y;
};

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
    void *to[32] = {0};
    int count = 0;
    va_list arguments;
    va_start(arguments, format);
    for (const char *at = format; (at = strchr(at, '%')) && at[1] && count < 32; at++) {
        int stored = *++at != '*' && *at != '%';
        at += strspn(at, "*0123456789hljztL");
        if (stored) to[count++] = va_arg(arguments, void *);
        if (stored && *at && strchr("cs[", *at)) (void)va_arg(arguments, unsigned);
        if (*at == '[') at = strchr(at + 2 + (at[1] == '^'), ']');
        if (!at || !*at) break;
    }
    va_end(arguments);
#define BANRYE_EIGHT(i) to[i], to[i + 1], to[i + 2], to[i + 3], to[i + 4], to[i + 5], to[i + 6], to[i + 7]
#define BANRYE_ALL BANRYE_EIGHT(0), BANRYE_EIGHT(8), BANRYE_EIGHT(16), BANRYE_EIGHT(24)
    return file ? fscanf(file, format, BANRYE_ALL) : sscanf(text, format, BANRYE_ALL);
}

static inline char *banrye_strrev(char *text) {
    for (size_t left = 0, right = strlen(text); left + 1 < right; left++) {
        char kept = text[left];
        text[left] = text[--right];
        text[right] = kept;
    }
    return text;
}

static inline char *banrye_itoa(int value, char *to, int base) {
    int negative = value < 0 && base == 10;
    unsigned rest = negative ? 0u - (unsigned)value : (unsigned)value;
    char *at = to;
    do *at++ = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base];
    while (rest /= base);
    strcpy(at, negative ? "-" : "");
    return banrye_strrev(to);
}

static inline int banrye_itoa_s(int value, char *to, size_t room, int base) { return !banrye_itoa(value, to, base); }
static inline int banrye_strcpy(char *to, size_t room, const char *from) { return !strcpy(to, from); }
static inline int banrye_strcat(char *to, size_t room, const char *from) { return !strcat(to, from); }
static inline int banrye_strncpy(char *to, size_t room, const char *from, size_t count) {
    return snprintf(to, count < room ? count + 1 : room, "%s", from) < 0;
}
static inline int banrye_strncat(char *to, size_t room, const char *from, size_t count) {
    return banrye_strncpy(to + strlen(to), room - strlen(to), from, count);
}

static inline int banrye_sprintf(char *to, size_t room, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(to, room, format, arguments);
    va_end(arguments);
    return length;
}

#ifdef __cplusplus
/* In C++ the size of an array may be left out. */
template <size_t N> char *banrye_gets(char (&line)[N]) { return banrye_gets(line, N); }
template <size_t N> int banrye_itoa_s(int value, char (&to)[N], int base) { return banrye_itoa_s(value, to, N, base); }
template <size_t N> int banrye_strcpy(char (&to)[N], const char *from) { return banrye_strcpy(to, N, from); }
template <size_t N> int banrye_strcat(char (&to)[N], const char *from) { return banrye_strcat(to, N, from); }
template <size_t N> int banrye_strncpy(char (&to)[N], const char *from, size_t count) {
    return banrye_strncpy(to, N, from, count);
}
template <size_t N> int banrye_strncat(char (&to)[N], const char *from, size_t count) {
    return banrye_strncat(to, N, from, count);
}
template <size_t N, class... A> int banrye_sprintf(char (&to)[N], const char *format, A... values) {
    return snprintf(to, N, format, values...);
}
#endif
