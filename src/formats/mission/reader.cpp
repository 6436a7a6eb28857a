#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <optional>
#include <span>
#include <utility>

#include "base/diagnostics/diagnostic.h"
#include "base/text/text.h"
#include "formats/mission/lexer.h"
#include "formats/mission/mission.h"

namespace difbuild::mission {
namespace {

using Kind = Token::Kind;
using Tokens = std::span<const Token>;

constexpr std::size_t max_tokens_in_value = 10'000;

[[noreturn]] void fail(int line, const std::string& message) {
    throw Error(message, {}, line);
}

void check_limit(std::size_t count, std::size_t limit, std::string_view of, int line) {
    if (count > limit)
        fail(line, fmt::format("the mission is over the limit of {} {}; make it smaller", limit, of));
}

bool is_word(const Token& token, std::string_view word) {
    return token.kind == Kind::word && equal_ignoring_case(token.text, word);
}

bool is_variable(const Token& token) {
    return token.kind == Kind::word && (token.text.starts_with('$') || token.text.starts_with('%'));
}

// A .mcs keeps its objects in two functions.
bool returns_mission(std::string_view function) {
    const std::string name = lower(function);
    return name.ends_with("_getmissioninfo") || name.ends_with("_loadmission");
}

// What an operator that joins two texts puts between them.
std::optional<std::string_view> joint_of(const Token& token) {
    if (token.is('@')) return "";
    if (token.text == "SPC") return " ";
    if (token.text == "TAB") return "\t";
    if (token.text == "NL") return "\n";
    return std::nullopt;
}

const char* end_of(const Token& token) {
    return token.text.data() + token.text.size();
}

std::string as_written(Tokens tokens) {
    std::string text;
    const char* last_end = nullptr;
    for (const Token& token : tokens) {
        if (last_end != nullptr && last_end != token.text.data()) text += ' ';
        text += token.text;
        last_end = end_of(token);
    }
    return text;
}

class Reader {
public:
    Reader(std::string_view text, std::string_view mod)
        : lexer_(text, [this](std::string_view comment, int line) { read_comment(trim(comment), line); }),
          variables_{{"$usermods", std::string(mod)}} {}

    Mission read() {
        take();
        while (next_.kind != Kind::end) {
            const Token token = take();
            if (is_word(token, "new") && next_.kind == Kind::word && (depth_ == 0 || in_mission_function_)) {
                past_header_ = true;
                mission_.objects.push_back(read_object(token.line, 1));
            } else if (!token.is(';')) {
                if (mission_.script_line == 0) mission_.script_line = token.line;
                skip_script(token);
            }
        }
        return std::move(mission_);
    }

private:
    Token take() { return std::exchange(next_, lexer_.next()); }

    bool take_if(char sign) {
        if (!next_.is(sign)) return false;
        take();
        return true;
    }

    void read_comment(std::string_view comment, int line) {
        constexpr std::string_view include = "@include";
        if (equal_ignoring_case(comment.substr(0, include.size()), include)) {
            const std::vector<std::string_view> quoted = split(trim(comment.substr(include.size())), "\"");
            if (!quoted.empty()) add(mission_.includes, {.value = std::string(quoted[0]), .line = line});
        } else if (const std::size_t sign = comment.find('=');
                   !past_header_ && sign != std::string_view::npos) {
            const std::string_view key = trim(comment.substr(0, sign));
            if (key.empty() || key.find_first_of(" \t") != std::string_view::npos) return;
            add(mission_.header, {.key = std::string(key),
                                  .value = std::string(trim(comment.substr(sign + 1))),
                                  .line = line});
        }
    }

    void add(std::vector<Field>& fields, Field field) {
        check_limit(++fields_, max_fields, "fields", field.line);
        fields.push_back(std::move(field));
    }

    // One token of it, or more where it declares a datablock or sets a variable.
    void skip_script(const Token& token) {
        if (token.is('{')) {
            ++depth_;
        } else if (token.is('}')) {
            if (depth_ == 0) fail(token.line, "this } closes nothing; remove it, or the one too many above");
            if (--depth_ == 0) in_mission_function_ = false;
        } else if (is_word(token, "function") && depth_ == 0) {
            in_mission_function_ = returns_mission(next_.text);
        } else if (is_word(token, "datablock") && depth_ == 0 && next_.kind == Kind::word) {
            mission_.datablocks.push_back(read_object(token.line, 1));
        } else if (is_variable(token) && depth_ == 0 && take_if('=')) {
            read_assignment(token);
        }
    }

    void read_assignment(const Token& variable) {
        tokens_.clear();
        while (!is_word(next_, "new") &&
               (next_.kind == Kind::string || next_.kind == Kind::word || next_.is('@') || next_.is('-'))) {
            keep_token();
        }
        const std::optional<std::string> value = next_.is(';') ? evaluate(tokens_) : std::nullopt;
        const auto [known, added] = variables_.try_emplace(lower(variable.text), value);
        // Which of several values holds would depend on the script's conditions.
        if (!added && known->second != value) known->second.reset();
        check_limit(variables_.size(), max_fields, "variables", variable.line);
    }

    void keep_token() {
        tokens_.push_back(take());
        check_limit(tokens_.size(), max_tokens_in_value, "words and signs in one value", next_.line);
    }

    // Leaves in `tokens_` all that comes before the closing sign, and takes that too.
    void read_up_to(char closing, int line) {
        tokens_.clear();
        for (int brackets = 0; brackets > 0 || !next_.is(closing); keep_token()) {
            if (next_.kind == Kind::end || next_.is(';') || next_.is('{') || next_.is('}') || next_.is('='))
                fail(line, fmt::format("a {} is missing here; add it", closing));
            if (next_.is('(') || next_.is('[')) ++brackets;
            if (next_.is(')') || next_.is(']')) --brackets;
        }
        take();
    }

    // The text of strings, numbers, words and known variables that are joined by @, SPC, TAB or NL.
    std::optional<std::string> evaluate(Tokens tokens) {
        std::string text;
        while (!tokens.empty()) {
            if (tokens.size() > 1 && tokens[0].is('-') && parse_number(tokens[1].text)) {
                text += '-';
                tokens = tokens.subspan(1);
            }
            if (!append_operand(tokens[0], text)) return std::nullopt;
            if (tokens.size() == 1) return text;
            const std::optional<std::string_view> joint = joint_of(tokens[1]);
            if (!joint) return std::nullopt;
            text += *joint;
            tokens = tokens.subspan(2);
        }
        return std::nullopt;
    }

    bool append_operand(const Token& token, std::string& text) {
        if (token.kind == Kind::string) {
            text += unescape(token.text);
        } else if (is_variable(token)) {
            const auto known = variables_.find(lower(token.text));
            if (known == variables_.end()) return false;
            const std::optional<std::string>& value = known->second;
            if (!value) return false;
            check_limit(substituted_ += value->size(), max_size, "characters from variables", token.line);
            text += *value;
        } else if (token.kind == Kind::word) {
            text += token.text == "true" ? "1" : token.text == "false" ? "0" : token.text;
        }
        return token.kind != Kind::sign;
    }

    std::string read_text_up_to(char closing, int line) {
        read_up_to(closing, line);
        return evaluate(tokens_).value_or(as_written(tokens_));
    }

    Field read_field(const Token& key) {
        Field field{.key = std::string(key.text), .line = key.line};
        if (take_if('[')) field.key += read_text_up_to(']', key.line);
        if (!take_if('='))
            fail(key.line, fmt::format("'{}' has no value; write {} = \"...\";", field.key, field.key));
        read_up_to(';', key.line);
        if (tokens_.empty()) fail(key.line, fmt::format("'{}' has no value; write \"\" for none", field.key));
        std::optional<std::string> value = evaluate(tokens_);
        field.written = {tokens_.front().text.data(), end_of(tokens_.back())};
        field.computed = !value;
        if (value) field.value = std::move(*value);
        if (tokens_.size() > 1 || is_variable(tokens_[0])) field.expression = as_written(tokens_);
        return field;
    }

    // From the name of its class.
    Object read_object(int line, int depth) {
        check_limit(++objects_, max_objects, "objects", line);
        check_limit(depth, max_depth, "objects within each other", line);
        Object object{.class_name = std::string(take().text), .line = line, .last_line = line};
        if (!take_if('(')) fail(line, fmt::format("'{}' needs () after it; add them", object.class_name));
        object.name = read_text_up_to(')', line);
        if (!take_if('{')) return object;
        while (!next_.is('}')) {
            const Token token = take();
            if (is_word(token, "new") && next_.kind == Kind::word) {
                object.children.push_back(read_object(token.line, depth + 1));
            } else if (token.kind == Kind::word) {
                add(object.fields, read_field(token));
            } else if (token.kind == Kind::end) {
                fail(line, fmt::format("the file ends inside this {}; close it with }};", object.class_name));
            } else if (!token.is(';')) {
                fail(token.line, "a field, a new object or }; belongs here; correct the line");
            }
        }
        object.last_line = take().line;
        return object;
    }

    Mission mission_;
    Lexer lexer_;
    Token next_;
    std::vector<Token> tokens_;
    // By name in lower case. One that the script computes has no value.
    std::map<std::string, std::optional<std::string>> variables_;
    std::size_t depth_ = 0;  // Of the script's braces.
    bool in_mission_function_ = false;
    bool past_header_ = false;
    std::size_t objects_ = 0;
    std::size_t fields_ = 0;
    std::size_t substituted_ = 0;
};

}  // namespace

Mission read(std::string_view text, std::string_view mod) {
    if (text.size() > max_size)
        throw Error(fmt::format("the mission is over the limit of {} MiB; make it smaller", max_size >> 20));
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF") || text.substr(0, 2).find('\0') == 1)
        throw Error("the mission is in UTF-16, which no game reads; save it as UTF-8 or ANSI");
    return Reader(without_bom(text), mod).read();
}

}  // namespace difbuild::mission
