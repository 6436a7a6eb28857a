#include "compile/marble/script.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text/text.h"
#include "formats/mission/mission.h"

namespace difbuild::compile::marble {
namespace {

constexpr std::array keywords{"break",  "case", "continue", "datablock", "default", "do",  "else",
                              "false",  "for",  "foreach",  "function",  "if",      "in",  "namespace",
                              "new",    "nl",   "or",       "package",   "return",  "spc", "singleton",
                              "switch", "tab",  "true",     "while"};

// Some readers search a mission's lines for these without regard to quotes, and OpenMBU's menu runs what
// follows the first two. With the last character escaped, the text means the same and is not found.
constexpr std::array searched_for{"type =", "$text::", "//---", "@include"};

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

// Gold's fonts have one byte for each character. Text that is not UTF-8, or does not fit, is left as it is.
std::string as_latin1(std::string_view text) {
    std::string narrow;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto lead = static_cast<unsigned char>(text[i]);
        if (lead < 0x80) {
            narrow += text[i];
        } else if ((lead & 0xFE) == 0xC2 && i + 1 < text.size() && (text[i + 1] & 0xC0) == 0x80) {
            narrow += static_cast<char>(lead << 6 | (text[++i] & 0x3F));
        } else {
            return std::string(text);
        }
    }
    return narrow;
}

std::string quoted(std::string_view text) {
    const std::string folded = lower(text);
    std::string out = "\"";
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto c = static_cast<unsigned char>(text[i]);
        const std::string_view so_far = std::string_view(folded).substr(0, i + 1);
        const bool is_searched_for =
            std::ranges::any_of(searched_for, [&](const char* words) { return so_far.ends_with(words); });
        // The web port takes a quote after two backslashes for an escaped one.
        const bool is_last_backslash = c == '\\' && i + 1 == text.size();
        if (c == '\t' || c == '\n') {
            out += c == '\t' ? "\\t" : "\\n";
        } else if (c < ' ' || c > '~' || is_searched_for || is_last_backslash) {
            out += fmt::format("\\x{:02X}", c);
        } else {
            if (c == '"' || c == '\'' || c == '\\') out += '\\';
            out += text[i];
        }
    }
    return out + '"';
}

// The menus find MissionInfo by its exact first and last lines, so this layout must stay.
void write_object(const ScriptObject& object, Game game, std::size_t depth, std::string& out) {
    const std::string indent(3 * depth, ' ');
    out += fmt::format("{}new {}({}) {{\n", indent, object.game_class, object.name);
    for (const Field& field : object.fields.list) {
        out += fmt::format("{}   {} = {}{};\n", indent, field.key, field.after_mod ? "$usermods @ " : "",
                           quoted(game == Game::gold ? as_latin1(field.value) : field.value));
    }
    for (const ScriptObject& child : object.children) write_object(child, game, depth + 1, out);
    out += indent + "};\n";
}

}  // namespace

std::string_view Fields::operator[](std::string_view key) const {
    for (const Field& field : list) {
        if (equal_ignoring_case(field.key, key)) return field.value;
    }
    return {};
}

void Fields::set(std::string_view key, std::string value) {
    const auto found =
        std::ranges::find_if(list, [&](const Field& field) { return equal_ignoring_case(field.key, key); });
    (found != list.end() ? *found : list.emplace_back()) = {std::string(key), std::move(value)};
}

void Fields::set_if_absent(std::string_view key, std::string value) {
    if ((*this)[key].empty()) set(key, std::move(value));
}

bool is_word(std::string_view text) {
    const std::string folded = lower(text);
    const auto fits = [](char c) { return (c >= 'a' && c <= 'z') || is_digit(c) || c == '_'; };
    return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(folded, fits) &&
           std::ranges::find(keywords, folded) == keywords.end();
}

bool is_field_name(std::string_view text) {
    const std::size_t open = text.find('[');
    if (open == std::string_view::npos) return is_word(text);
    const std::string_view index = text.substr(open + 1, text.size() - open - 2);
    return text.ends_with(']') && !index.empty() && std::ranges::all_of(index, is_digit) &&
           is_word(text.substr(0, open));
}

std::string number_text(double number) {
    std::string text = fmt::format("{:.6f}", number);
    text.erase(text.find_last_not_of('0') + 1);
    if (text.ends_with('.')) text.pop_back();
    return text == "-0" ? "0" : text;
}

std::string vector_text(const geometry::Vec3& vector) {
    return fmt::format("{} {} {}", number_text(vector.x), number_text(vector.y), number_text(vector.z));
}

std::string write_script(const ScriptObject& root, Game game) {
    std::string out = fmt::format("{}\n", mission::begin_marker);
    write_object(root, game, 0, out);
    return fmt::format("{}{}\n", out, mission::end_marker);
}

}  // namespace difbuild::compile::marble
