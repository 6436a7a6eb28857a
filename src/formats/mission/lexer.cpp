#include "formats/mission/lexer.h"

#include <algorithm>
#include <charconv>

#include "base/diagnostics/diagnostic.h"

namespace difbuild::mission {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_in_word(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '.';
}

bool is_line_end(char c) {
    return c == '\n' || c == '\r';
}

bool is_comparison(std::string_view pair) {
    return pair.size() == 2 && pair[1] == '=' &&
           std::string_view("=!<>$").find(pair[0]) != std::string_view::npos;
}

}  // namespace

void Lexer::skip_character() {
    const char c = text_[at_++];
    if (c == '\n' || (c == '\r' && !text_.substr(at_).starts_with('\n'))) ++line_;
}

void Lexer::skip_blanks_and_comments() {
    while (at_ < text_.size()) {
        const std::string_view rest = text_.substr(at_);
        if (static_cast<unsigned char>(rest.front()) <= ' ') {
            skip_character();
        } else if (rest.starts_with("//")) {
            const std::size_t length = std::ranges::find_if(rest, is_line_end) - rest.begin();
            if (on_comment_) on_comment_(rest.substr(2, length - 2), line_);
            at_ += length;
        } else if (rest.starts_with("/*")) {
            const std::size_t end = text_.find("*/", at_ + 2);
            if (end == std::string_view::npos)
                throw Error("this comment never ends; close it with */", {}, line_);
            while (at_ < end + 2) skip_character();
        } else {
            return;
        }
    }
}

void Lexer::skip_string() {
    const char quote = text_[at_++];
    for (bool escaped = false; at_ < text_.size() && !is_line_end(text_[at_]);) {
        const char c = text_[at_++];
        if (c == quote && !escaped) return;
        escaped = c == '\\' && !escaped;
    }
    throw Error("this text has no closing quote on its line; add one, and write a line break as \\n", {},
                line_);
}

void Lexer::skip_word() {
    const bool is_number = is_digit(text_[at_]);
    for (++at_; at_ < text_.size(); ++at_) {
        const char c = text_[at_];
        const bool signs_exponent = is_number && (c == '-' || c == '+') && (text_[at_ - 1] | 0x20) == 'e';
        if (c == ':' && text_.substr(at_).starts_with("::")) {
            ++at_;
        } else if (!is_in_word(c) && !signs_exponent) {
            return;
        }
    }
}

Token Lexer::next() {
    skip_blanks_and_comments();
    if (at_ == text_.size()) return {Token::Kind::end, {}, line_};
    const std::size_t start = at_;
    const char first = text_[at_];
    Token::Kind kind = Token::Kind::sign;
    if (first == '"' || first == '\'') {
        kind = Token::Kind::string;
        skip_string();
    } else if (is_comparison(text_.substr(at_, 2))) {
        at_ += 2;
    } else if (is_in_word(first) || first == '$' || first == '%') {
        kind = Token::Kind::word;
        skip_word();
    } else {
        ++at_;
    }
    return {kind, text_.substr(start, at_ - start), line_};
}

std::string unescape(std::string_view quoted) {
    std::string_view rest = quoted.substr(1, quoted.size() - 2);
    std::string text;
    for (std::size_t slash = rest.find('\\'); slash != std::string_view::npos; slash = rest.find('\\')) {
        text += rest.substr(0, slash);
        const char code = rest[slash + 1];
        rest.remove_prefix(slash + 2);
        if (code == 'x') {
            const char* digits = rest.data();
            unsigned char byte = 'x';
            const char* end = digits + std::min<std::size_t>(rest.size(), 2);
            rest.remove_prefix(std::from_chars(digits, end, byte, 16).ptr - digits);
            text += static_cast<char>(byte);
        } else if (code == 'c' && rest.substr(0, 1).find_first_of("0123456789rpo") == 0) {
            rest.remove_prefix(1);
        } else {
            text += code == 'n' ? '\n' : code == 'r' ? '\r' : code == 't' ? '\t' : code;
        }
    }
    return text += rest;
}

}  // namespace difbuild::mission
