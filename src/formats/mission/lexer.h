// The tokens of TorqueScript, as far as they must be told apart to find a mission's objects.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace difbuild::mission {

struct Token {
    // A word is a name, a number or a variable. A sign is a comparison, or any other single character.
    enum class Kind : std::uint8_t { end, word, string, sign };
    Kind kind = Kind::end;
    std::string_view text;  // As written; a string's includes its quotes.
    int line = 0;

    bool is(char sign) const { return kind == Kind::sign && text.size() == 1 && text.front() == sign; }
};

class Lexer {
public:
    // Is told the text after each `//`, and its line.
    using CommentListener = std::function<void(std::string_view, int)>;

    explicit Lexer(std::string_view text, CommentListener on_comment = {})
        : text_(text), on_comment_(std::move(on_comment)) {}

    // Throws Error for a string or a comment without an end.
    Token next();

private:
    void skip_blanks_and_comments();
    void skip_character();
    void skip_string();
    void skip_word();

    std::string_view text_;
    CommentListener on_comment_;
    std::size_t at_ = 0;
    int line_ = 1;
};

// The text that a string token stands for. Colour codes are dropped.
std::string unescape(std::string_view quoted);

}  // namespace difbuild::mission
