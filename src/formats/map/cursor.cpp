#include "formats/map/cursor.h"

namespace difbuild::map {
namespace {

constexpr std::size_t none = std::string_view::npos;

std::size_t first_unescaped_quote(std::string_view text) {
    std::size_t at = text.find('"');
    while (at != none && at > 0 && text[at - 1] == '\\') at = text.find('"', at + 1);
    return at;
}

}  // namespace

bool Cursor::skip_block_comment() {
    if (lacks_comment_end_ || !rest().starts_with("/*")) return false;
    const std::size_t size = rest().find("*/", 2);
    lacks_comment_end_ = size == none;
    if (lacks_comment_end_) return false;
    for (const char* end = at_ + size + 2; at_ != end; ++at_)
        line_ += *at_ == '\n' || (*at_ == '\r' && at_[1] != '\n') ? 1 : 0;
    return true;
}

std::optional<double> Cursor::any_number() {
    if (peek() == '\n') return std::nullopt;
    if (double value = 0; short_decimal(value)) return value;
    const char* c = at_;
    while (!ends_number(c)) ++c;
    const auto value = parse_number({at_, c});
    if (value) at_ = c;
    return value;
}

std::string Cursor::take_quoted(std::size_t size) {
    std::string text;
    for (const char* end = at_ + size; at_ != end;) {
        if (*at_ == '\r' || *at_ == '\n') {
            skip_line();
            text += '\n';
            continue;
        }
        if (*at_ == '\\' && at_ + 1 != end && at_[1] == '"') ++at_;
        text += *at_++;
    }
    ++at_;
    return text;
}

std::optional<std::string> Cursor::quoted() {
    if (!accept('"')) return std::nullopt;
    std::size_t close = none;
    for (const char* c = at_; c != end_ && *c != '\n' && *c != '\r'; ++c) {
        if (*c != '"') continue;
        close = c - at_;
        if (c[-1] != '\\') break;
    }
    return close != none ? std::optional(take_quoted(close)) : std::nullopt;
}

std::optional<std::string> Cursor::quoted_lines() {
    if (Cursor inside = *this; inside.accept('"')) {
        // Where a closing quote was merely forgotten, the next one opens a key and so ends no line.
        const std::string_view text = inside.rest();
        const std::size_t close = first_unescaped_quote(text);
        const std::size_t after = close != none ? text.find_first_not_of(" \t", close + 1) : none;
        if (close != none && (after == none || is_blank(text[after]))) {
            *this = inside;
            return take_quoted(close);
        }
    }
    return quoted();
}

}  // namespace difbuild::map
