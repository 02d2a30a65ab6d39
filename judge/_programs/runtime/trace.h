/* Included before a C or C++ source that is traced. See ../../_source/instrument/tracing.py.
 * It includes next to nothing, so that it cannot clash with the program's own names. */
#ifndef BANRYE_TRACE_H
#define BANRYE_TRACE_H
#ifdef __cplusplus
#include <utility>
extern "C" {
#endif
typedef void (*banrye_shower)(const void *);
int banrye_event(int kind, int line, const char *function, void *frame);
void banrye_begin(const char *name), banrye_end(void), banrye_put(const char *text);
void banrye_whole(long long), banrye_natural(unsigned long long), banrye_real(double);
void banrye_letter(char), banrye_text(const char *text, unsigned long most);
/* A list is opened, each item is marked before it is put, and it is closed with its length. */
int banrye_open(const char *bracket, int rank);
int banrye_item(int list);
void banrye_close(int list, const char *bracket, unsigned long length);
void banrye_array(const void *at, banrye_shower show, const unsigned long *sizes, int rank, int all);
void banrye_show_int(const void *), banrye_show_unsigned(const void *), banrye_show_long(const void *);
void banrye_show_natural(const void *), banrye_show_short(const void *), banrye_show_char(const void *);
void banrye_show_bool(const void *), banrye_show_float(const void *), banrye_show_double(const void *);
void banrye_show_other(const void *);
#define BANRYE_AT(kind, line, function) banrye_event(kind, line, function, __builtin_frame_address(0))

#ifndef __cplusplus
#define BANRYE_SHOWER(value) _Generic((value), int: banrye_show_int, unsigned: banrye_show_unsigned, \
    long: banrye_show_long, long long: banrye_show_long, unsigned long: banrye_show_natural,         \
    unsigned long long: banrye_show_natural, short: banrye_show_short, char: banrye_show_char,       \
    _Bool: banrye_show_bool, float: banrye_show_float, double: banrye_show_double, default: banrye_show_other)
typedef unsigned long banrye_size;
#else
}

namespace banrye_trace {
/* Of the overloads of `put` that fit a value, the one with the highest priority is taken. */
template <int N> struct Priority : Priority<N - 1> {};
template <> struct Priority<0> {};
template <class T> void show(const T &value, int rank = 0);

template <class T, class = void> struct Rank { enum { value = 0 }; };
template <class T, unsigned long N> struct Rank<T[N], void> { enum { value = 1 + Rank<T>::value }; };
template <class T> struct Rank<T, decltype(void(std::declval<const T &>().begin()))> {
    enum { value = 1 + Rank<typename T::value_type>::value };
};

template <class T> void put(const T &, int, Priority<0>) { banrye_put("?"); }
template <class T> auto put(const T &value, int, Priority<1>)
    -> typename std::enable_if<std::is_arithmetic<T>::value || std::is_enum<T>::value>::type {
    if (std::is_same<T, bool>::value) banrye_put((bool)value ? "true" : "false");
    else if (std::is_same<T, char>::value) banrye_letter((char)value);
    else if (std::is_floating_point<T>::value) banrye_real((double)value);
    else if (std::is_unsigned<T>::value) banrye_natural((unsigned long long)value);
    else banrye_whole((long long)value);
}

template <class Iterator> void put_items(Iterator at, Iterator end, unsigned long length, int rank) {
    int list = banrye_open("[", rank);
    for (; at != end && banrye_item(list); ++at) show(*at, rank);
    banrye_close(list, "]", length);
}
template <class T> auto put(const T &items, int rank, Priority<2>)
    -> decltype(void(items.begin()), void(items.size()), void(sizeof(typename T::value_type))) {
    put_items(items.begin(), items.end(), items.size(), rank);
}
template <class T, unsigned long N> void put(const T (&items)[N], int rank, Priority<2>) {
    put_items(items + 0, items + N, N, rank);
}
template <unsigned long N> void put(const char (&text)[N], int, Priority<3>) { banrye_text(text, N); }
template <class T> auto put(const T &text, int, Priority<3>) -> decltype(void(text.c_str())) {
    banrye_text(text.c_str(), text.size());
}

/* A queue, a stack or a heap keeps its items in a protected member. */
template <class T> struct Opened : T {
    static const typename T::container_type &items(const T &adapter) { return adapter.*&Opened::c; }
};
template <class T> auto put(const T &adapter, int, Priority<3>) -> decltype(void(sizeof(typename T::container_type))) {
    show(Opened<T>::items(adapter));
}

template <class T, std::size_t... Index> void put_parts(const T &parts, std::index_sequence<Index...>) {
    using std::get;
    int unused[] = {(banrye_put(Index ? ", " : "("), show(get<Index>(parts)), 0)..., 0};
    (void)unused;
    banrye_put(")");
}
template <class T> auto put(const T &parts, int, Priority<1>) -> decltype(void(std::tuple_size<T>::value)) {
    put_parts(parts, std::make_index_sequence<std::tuple_size<T>::value>());
}
/* A struct of the user's is given this function, after its definition. */
template <class T> auto put(const T &value, int, Priority<4>) -> decltype(banrye_fields(&value)) {
    banrye_fields(&value);
}

template <class T> void show(const T &value, int rank) { put(value, rank ? rank : (int)Rank<T>::value, Priority<4>()); }
inline void report(const char *, ...) {} /* for an array whose length is a variable's */
template <class T> void report(const char *name, const T &value) {
    banrye_begin(name), show(value), banrye_end();
}
}
#endif
#endif
