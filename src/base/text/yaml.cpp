#include "base/text/yaml.h"

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>
#include <unordered_map>
#include <unordered_set>

#include "base/text/invisible.h"
#include "base/text/lines.h"
#include "base/text/text.h"

namespace difbuild {
namespace {

constexpr std::string_view backslash_hint =
    "between double quotes a backslash starts an escape, so use '/' or single quotes";

class TreeBuilder : public YAML::EventHandler {
public:
    explicit TreeBuilder(const std::string& file) : file_(std::make_shared<const std::string>(file)) {
        root.file = file_;
        root.line = root.column = 1;
    }

    Yaml root;

    void OnDocumentStart(const YAML::Mark& mark) override {
        if (++documents_ > 1) start(mark, {}).fail("a second document starts here; keep one to a file");
    }
    void OnDocumentEnd() override {}
    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        add({start(mark, Yaml::Kind::null), anchor, 1});
    }
    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end())
            start(mark, {}).fail("this alias lies inside its own anchor; write it out");
        count(start(mark, {}), found->second.weight, found->second.depth);
        add({found->second.value, YAML::NullAnchor, found->second.weight, found->second.depth});
    }
    void OnScalar(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                  const std::string& text) override {
        Yaml value = start(mark, Yaml::Kind::scalar);
        value.scalar = text;
        // Long text weighs more, or aliases of it could fill the memory.
        add({std::move(value), anchor, 1 + text.size() / 64});
    }
    void OnSequenceStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value) override {
        open_.push_back({start(mark, Yaml::Kind::list), anchor, 1});
    }
    void OnSequenceEnd() override { close(); }
    void OnMapStart(const YAML::Mark& mark, const std::string&, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value) override {
        open_.push_back({start(mark, Yaml::Kind::map), anchor, 1});
    }
    void OnMapEnd() override { close(); }

private:
    struct Node {
        Yaml value;
        YAML::anchor_t anchor = YAML::NullAnchor;
        std::size_t weight = 0;
        std::size_t depth = 0;
    };

    void count(const Yaml& place, std::size_t weight, std::size_t depth) {
        values_ += weight;
        if (values_ > max_yaml_values) {
            place.fail(
                fmt::format("over the limit of {} values, counting each use of an alias; split the file",
                            max_yaml_values));
        }
        if (open_.size() + depth > max_yaml_depth) {
            place.fail(fmt::format("nested deeper than the limit of {}; flatten it", max_yaml_depth));
        }
    }

    Yaml start(const YAML::Mark& mark, Yaml::Kind kind) {
        Yaml value{.kind = kind, .file = file_, .line = mark.line + 1, .column = mark.column + 1};
        count(value, 1, 0);
        return value;
    }

    void add(Node node) {
        if (node.anchor != YAML::NullAnchor) {
            count(node.value, node.weight, 0);
            anchors_[node.anchor] = node;
        }
        if (open_.empty()) {
            root = std::move(node.value);
            return;
        }
        Node& parent = open_.back();
        parent.weight += node.weight;
        parent.depth = std::max(parent.depth, node.depth + 1);
        parent.value.children.push_back(std::move(node.value));
    }

    // While a map is open, its keys and values alternate.
    static void pair_up(Yaml& map) {
        std::vector<Yaml> flat = std::move(map.children), merged;
        map.children.clear();
        std::unordered_set<std::string> keys;
        for (std::size_t i = 0; i + 1 < flat.size(); i += 2) {
            const Yaml& key = flat[i];
            Yaml& value = flat[i + 1];
            if (key.kind != Yaml::Kind::scalar) key.fail("a key must be plain text; put quotes around it");
            if (key.scalar == "<<") {
                for (const Yaml& other : value.one_or_more()) {
                    merged.insert(merged.end(), other.map().begin(), other.map().end());
                }
                continue;
            }
            if (!keys.insert(key.scalar).second) {
                key.fail(fmt::format("'{}' is given twice; remove one", key.scalar));
            }
            value.key = key.scalar;
            value.key_line = key.line;
            value.key_column = key.column;
            if (value.kind == Yaml::Kind::null) {
                value.line = key.line;
                value.column = key.column;
            }
            map.children.push_back(std::move(value));
        }
        for (Yaml& value : merged) {
            if (keys.insert(value.key).second) map.children.push_back(std::move(value));
        }
    }

    void close() {
        Node node = std::move(open_.back());
        open_.pop_back();
        if (node.value.kind == Yaml::Kind::map) pair_up(node.value);
        add(std::move(node));
    }

    std::shared_ptr<const std::string> file_;
    std::vector<Node> open_;
    std::unordered_map<YAML::anchor_t, Node> anchors_;
    std::size_t values_ = 0;
    int documents_ = 0;
};

[[noreturn]] void expected(const Yaml& value, std::string_view what) {
    std::string message =
        value.key.empty() ? fmt::format("expected {}", what) : fmt::format("'{}' takes {}", value.key, what);
    if (value.kind == Yaml::Kind::scalar) message += fmt::format(", not '{}'", value.scalar);
    value.fail(message);
}

// The last line up to `last` that has an invisible character outside a comment, with its number.
std::optional<std::pair<int, std::string_view>> line_with_invisible(std::string_view text, int last) {
    std::optional<std::pair<int, std::string_view>> found;
    for_each_line(text, [&](int number, std::string_view line) {
        if (number <= last && has_invisible(line.substr(0, line.find('#')))) found = {number, line};
    });
    return found;
}

}  // namespace

void Yaml::fail(const std::string& message) const {
    // YAML takes a no-break space for a letter, so a line that has one is not the key or item that it seems.
    for (const Yaml& child : children) {
        const bool in_key = has_invisible(child.key);
        if (has_invisible(message) || !(in_key || has_invisible(child.scalar))) continue;
        throw Error(fmt::format("{} (line {} has '{}')", message, in_key ? child.key_line : child.line,
                                in_key ? child.key : child.scalar),
                    file ? *file : "", line, column);
    }
    throw Error(message, file ? *file : "", line, column);
}

void Yaml::fail_at_key(const std::string& message) const {
    throw Error(message, file ? *file : "", key_line, key_column);
}

const std::string& Yaml::text() const {
    if (kind == Kind::map) expected(*this, "a single value; if it starts with '{', put quotes around it");
    if (kind != Kind::scalar) expected(*this, "a single value");
    return scalar;
}

const std::string& Yaml::path() const {
    bool escaped = std::ranges::any_of(text(), [](unsigned char c) { return c < ' '; });
    // What YAML makes of \N, \L and \P.
    for (const char* line_break : {"\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9"})
        escaped = escaped || scalar.find(line_break) != std::string::npos;
    if (escaped) fail(fmt::format("this path holds a control character; {}", backslash_hint));
    return scalar;
}

bool Yaml::flag() const {
    const std::string word = lower(scalar);
    if (word == "true" || word == "yes" || word == "on") return true;
    if (word == "false" || word == "no" || word == "off") return false;
    expected(*this, "true or false");
}

double Yaml::number() const {
    if (const auto value = parse_number(scalar)) return *value;
    expected(*this, "a number");
}

std::int64_t Yaml::integer() const {
    if (const auto value = parse_integer(scalar)) return *value;
    expected(*this, "a whole number");
}

std::string Yaml::choice(std::span<const std::string> choices) const {
    if (auto chosen = find_choice(text(), choices)) return std::move(*chosen);
    expected(*this, "one of " + join(choices, ", "));
}

const std::vector<Yaml>& Yaml::list() const {
    if (kind != Kind::list && kind != Kind::null) expected(*this, "a list, with '-' before each item");
    return children;
}

const std::vector<Yaml>& Yaml::map() const {
    if (kind != Kind::map && kind != Kind::null) expected(*this, "keys with values, as in 'key: value'");
    return children;
}

std::span<const Yaml> Yaml::one_or_more() const {
    if (kind == Kind::list || kind == Kind::null) return children;
    return {this, 1};
}

std::vector<std::string> Yaml::texts() const {
    std::vector<std::string> result;
    for (const Yaml& item : one_or_more()) result.push_back(item.text());
    return result;
}

const Yaml* Yaml::find(std::string_view name) const {
    for (const Yaml& value : map()) {
        if (value.key == name && value.kind != Kind::null) return &value;
    }
    return nullptr;
}

const Yaml& Yaml::at(std::string_view name) const {
    if (const Yaml* value = find(name)) return *value;
    fail(fmt::format("'{}' is missing here; add it", name));
}

void Yaml::allow_keys(const std::vector<std::string>& keys) const {
    for (const Yaml& value : map()) {
        if (std::find(keys.begin(), keys.end(), value.key) != keys.end()) continue;
        value.fail_at_key(fmt::format("unknown key '{}'; {}", value.key, suggest(value.key, keys)));
    }
}

std::optional<std::string> find_choice(std::string_view word, std::span<const std::string> choices) {
    auto found = std::ranges::find(choices, word);
    if (found == choices.end())
        found = std::ranges::find_if(choices,
                                     [&](const std::string& one) { return equal_ignoring_case(one, word); });
    return found != choices.end() ? std::optional(*found) : std::nullopt;
}

std::string suggest(std::string_view word, std::span<const std::string> known) {
    if (const auto nearest = nearest_word(word, known)) return fmt::format("did you mean '{}'?", *nearest);
    return known.empty() ? "there are none" : "choose from " + join(known, ", ");
}

Yaml parse_yaml(std::string_view text, const std::string& file) {
    if (text.size() > max_yaml_size) {
        throw Error(fmt::format("the file is over the limit of {} MiB; split it", max_yaml_size >> 20), file);
    }
    TreeBuilder builder(file);
    std::string lines(text);
    // yaml-cpp takes a file of bare carriage returns for one line, and so, after a '#', for one comment.
    if (text.find('\n') == std::string_view::npos) std::replace(lines.begin(), lines.end(), '\r', '\n');
    std::istringstream stream(std::move(lines));
    try {
        YAML::Parser parser(stream);
        while (parser.HandleNextDocument(builder)) {
        }
    } catch (const YAML::Exception& error) {
        std::string hint = "check the indentation, brackets and quotes";
        int line = error.mark.line + 1, column = error.mark.column + 1;
        if (error.msg == YAML::ErrorMsg::UNKNOWN_ANCHOR || error.msg == YAML::ErrorMsg::ALIAS_NOT_FOUND) {
            hint = "put quotes around a value that starts with '*'";
        } else if (error.msg.starts_with(YAML::ErrorMsg::INVALID_ESCAPE) ||
                   error.msg == YAML::ErrorMsg::INVALID_HEX) {
            hint = backslash_hint;
        } else if (const auto pasted = line_with_invisible(text, line)) {
            hint = fmt::format("correct '{:.80}'", pasted->second);
            line = pasted->first;
            column = 1;
        } else if (text.find('\t') != std::string_view::npos) {
            hint = "YAML is indented with blanks, so replace the tabs";
        }
        throw Error(fmt::format("this is not valid YAML ({}); {}", error.msg, hint), file, line, column);
    }
    return std::move(builder.root);
}

}  // namespace difbuild
