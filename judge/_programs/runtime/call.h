// Calls a C++ submission's function. See ../calls/drivers.py.
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>
#include <tuple>
#include <type_traits>
#include <vector>

#ifdef BANRYE_USES_STD
using namespace std;
#endif
#ifdef BANRYE_LINKED_LIST
struct ListNode {
    int val;
    ListNode *next;
    ListNode(int value = 0, ListNode *rest = nullptr) : val(value), next(rest) {}
};
#endif
#ifdef BANRYE_TREE
struct TreeNode {
    int val;
    TreeNode *left, *right;
    TreeNode(int value = 0, TreeNode *before = nullptr, TreeNode *after = nullptr)
        : val(value), left(before), right(after) {}
};
#endif

namespace banrye {

template <class Result, class... Parameters> struct Types {};

// Lists where a node keeps its children. Any other pointer has no such function, and is refused.
template <class Node> auto links(Node *node, int) -> std::vector<decltype(&node->left)> {
    return {&node->left, &node->right};
}
template <class Node> auto links(Node *node, long) -> std::vector<decltype(&node->next)> {
    return {&node->next};
}

[[noreturn]] inline void fail(const char *why) {
    std::fprintf(stderr, "%s\n", why);
    std::exit(1);
}

struct Reader {
    char *at;

    char next() {
        while (*at == ',' || (*at > 0 && *at <= ' ')) at++;
        if (!*at) fail("The function takes more than the input has.");
        return *at;
    }
    void open() {
        if (next() != '[') fail("The function takes a list where the input has none.");
        at++;
    }
    bool closes() { return next() == ']' && at++; }

    // Reads a string, or the letters of any other single value.
    void read(std::string &word) {
        if (next() != '"') {
            while (*at > ' ' && *at != ',' && *at != ']') word += *at++;
            return;
        }
        for (at++; *at != '"'; at++) {
            if (*at != '\\') {
                word += *at;
            } else if (*++at == 'u') {  // only control characters are written so
                word += (char)std::strtol(std::string(at + 1, 4).c_str(), nullptr, 16);
                at += 4;
            } else {
                word += *at == 'n' ? '\n' : *at == 't' ? '\t' : *at == 'r' ? '\r' : *at;
            }
        }
        at++;
    }
    template <class Value> void read(Value &value) {
        std::string word;
        read(word);
        if constexpr (std::is_same_v<Value, char>) value = word[0];
        else if constexpr (std::is_same_v<Value, bool>) value = word == "true";
        else if constexpr (std::is_floating_point_v<Value>) value = std::strtod(word.c_str(), nullptr);
        else value = (Value)std::strtoull(word.c_str(), nullptr, 10);
    }
    template <class Item> void read(std::vector<Item> &items) {
        for (open(); !closes();) {
            Item item{};
            read(item);
            items.push_back(std::move(item));
        }
        items.shrink_to_fit();  // so that a sanitizer sees an index just past the end
    }
    template <class Node> void read(Node *&first) {
        std::vector<std::string> words;
        std::vector<Node *> nodes;
        read(words);
        for (auto &word : words) nodes.push_back(word == "null" ? nullptr : new Node(std::atoi(word.c_str())));
        std::size_t child = 1;
        for (Node *node : nodes)
            if (node)
                for (Node **link : links(node, 0)) *link = child < nodes.size() ? nodes[child++] : nullptr;
        first = nodes.empty() ? nullptr : nodes[0];
    }
};

struct Writer {
    std::string text;

    template <class Value> void formatted(const char *format, Value value) {
        char digits[48];
        text.append(digits, std::snprintf(digits, sizeof digits, format, value));
    }
    void write(const std::string &word) {
        text += '"';
        for (char letter : word) {
            if (letter >= 0 && letter < ' ') formatted("\\u%04x", letter);
            else (text += letter == '"' || letter == '\\' ? "\\" : "") += letter;
        }
        text += '"';
    }
    template <class Value> void write(const Value &value) {
        if constexpr (std::is_same_v<Value, char>) write(std::string(1, value));
        else if constexpr (std::is_same_v<Value, bool>) text += value ? "true" : "false";
        else if constexpr (std::is_floating_point_v<Value>) formatted("%.15g", (double)value);
        else text += std::to_string(value);
    }
    template <class Item> void write(const std::vector<Item> &items) {
        text += '[';
        for (std::size_t place = 0; place < items.size(); place++) {
            if (place) text += ',';
            write((const Item &)items[place]);
        }
        text += ']';
    }
    template <class Node> void write(Node *const &first) {
        std::vector<Node *> nodes{first};
        for (std::size_t place = 0; place < nodes.size(); place++) {
            if (nodes[place])
                for (Node **link : links(nodes[place], 0)) nodes.push_back(*link);
            if (nodes.size() > 5000000) fail("The nodes that it returned form a cycle.");
        }
        while (!nodes.empty() && !nodes.back()) nodes.pop_back();
        text += '[';
        for (std::size_t place = 0; place < nodes.size(); place++) {
            if (place) text += ',';
            text += nodes[place] ? std::to_string(nodes[place]->val) : "null";
        }
        text += ']';
    }
};

template <class Result, class... Parameters, class Function>
int call(Types<Result, Parameters...>, Function function) {
    std::clock_t start = std::clock();
    std::string input;
    char block[1 << 14];
    while (std::size_t length = std::fread(block, 1, sizeof block, stdin)) input.append(block, length);
    Reader reader{&input[0]};
    Writer writer;
    std::tuple<std::decay_t<Parameters>...> arguments;
    std::apply([&](auto &...each) { (reader.read(each), ...); }, arguments);
    std::clock_t own = std::clock() - start;
    if constexpr (std::is_void_v<Result>) {
        std::apply(function, arguments);
        start = std::clock();
        writer.write(std::get<0>(arguments));
    } else {
        auto result = std::apply(function, arguments);
        start = std::clock();
        writer.write(result);
    }
    own += std::clock() - start;
    std::printf("\036returned %.3f %s\n", own * 1000.0 / CLOCKS_PER_SEC, writer.text.c_str());
    std::exit(0);
}

}  // namespace banrye
