// The characters of a .map: blanks, comments, words, quoted text and numbers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/text/text.h"

namespace difbuild::map {

class Cursor {
public:
    explicit Cursor(std::string_view text) : at_(text.data()), end_(text.data() + text.size()) {}

    int line() const { return line_; }
    bool at_end() const { return at_ == end_; }
    const char* position() const { return at_; }
    // Moves past text that has been read some other way.
    void skip(std::size_t size, int line_breaks) {
        at_ += size;
        line_ += line_breaks;
    }

    // The next character of this line that is not blank; a line feed where the line or its content ends.
    char peek() {
        while (at_ != end_ && (*at_ == ' ' || *at_ == '\t')) ++at_;
        if (at_ == end_ || *at_ == '\r' || (*at_ == '/' && at_ + 1 != end_ && at_[1] == '/')) return '\n';
        return *at_;
    }

    // The same, but looking past line ends and comments. Between a map's statements, QuArK and the editors
    // of Heretic II start a comment with a semicolon, and Radiant allows /* */.
    char peek_ahead() {
        for (char next = peek(); !at_end(); next = peek()) {
            if (next == '\n' || next == ';') {
                skip_line();
            } else if (!skip_block_comment()) {
                return next;
            }
        }
        return '\n';
    }

    // Whether only blanks or a comment are left of this line.
    bool at_line_end() { return peek() == '\n' || peek() == ';' || rest().starts_with("/*"); }

    std::string_view rest_of_line() const { return rest().substr(0, rest().find_first_of("\r\n")); }

    void skip_line() {
        while (at_ != end_ && *at_ != '\n' && *at_ != '\r') ++at_;
        if (at_ == end_) return;
        if (*at_++ == '\r' && at_ != end_ && *at_ == '\n') ++at_;
        ++line_;
    }

    bool accept(char wanted) {
        if (peek() != wanted) return false;
        ++at_;
        return true;
    }

    // Up to the next blank; empty at the end of the line.
    std::string_view word() {
        if (peek() == '\n') return {};
        const char* start = at_;
        while (at_ != end_ && !is_blank(*at_)) ++at_;
        return {start, at_};
    }

    // The text between quotes, if this line closes them. Backslashes are literal, as Windows paths need, but
    // \" stands for a quote while another quote follows.
    std::optional<std::string> quoted();
    // The same for a property's value, which may go on for several lines if its last quote ends a line.
    std::optional<std::string> quoted_lines();

    // Stays put if what follows is not wholly a number.
    std::optional<double> number() {
        double value = 0;
        return short_decimal(value) ? value : any_number();
    }

private:
    std::string_view rest() const { return {at_, end_}; }
    bool skip_block_comment();
    std::optional<double> any_number();

    // Nearly all numbers are short decimals. Their digits and a power of ten are exact doubles, so one
    // division rounds just as a full conversion does. False, without moving, for anything else.
    bool short_decimal(double& value) {
        const char* c = at_;
        if (c != end_ && *c == ' ') ++c;
        if (c == end_) return false;
        const bool is_negative = *c == '-';
        c += is_negative ? 1 : 0;
        std::uint64_t digits = 0, divisor = 1;
        int count = 0;
        for (; c != end_ && is_digit(*c); ++c, ++count) digits = 10 * digits + (*c - '0');
        if (c != end_ && *c == '.') {
            for (++c; c != end_ && is_digit(*c); ++c, ++count, divisor *= 10)
                digits = 10 * digits + (*c - '0');
        }
        if (count < 1 || count > 15 || !ends_number(c)) return false;
        const auto whole = static_cast<std::int64_t>(digits);
        value = static_cast<double>(is_negative ? -whole : whole);
        if (divisor != 1) value /= static_cast<double>(static_cast<std::int64_t>(divisor));
        at_ = c;
        return true;
    }
    // Moves past the next `size` characters and the quote that follows them.
    std::string take_quoted(std::size_t size);

    static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }
    static bool is_digit(char c) { return c >= '0' && c <= '9'; }
    bool ends_number(const char* c) const {
        return c == end_ || is_blank(*c) || *c == ')' || *c == ']' || *c == '}' || *c == ';' ||
               (*c == '/' && c + 1 != end_ && c[1] == '/');
    }

    const char* at_;
    const char* end_;
    int line_ = 1;
    bool lacks_comment_end_ = false;  // Spares searching the rest of the file again.
};

}  // namespace difbuild::map
