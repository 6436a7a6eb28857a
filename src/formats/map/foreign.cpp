#include "formats/map/foreign.h"

#include <algorithm>
#include <array>
#include <string>

#include "base/text/lines.h"
#include "formats/map/cursor.h"

namespace difbuild::map {
namespace {

// The headings that the linkers of GNU, Microsoft, Apple and Borland write.
constexpr std::array<std::string_view, 7> linker_headings{
    "archive member included", "discarded input sections", "memory configuration", "linker script",
    "preferred load address",  "# object files:",          "publics by "};

// A line or two of nonsense is more likely a map that something has spoiled than another program's file.
constexpr int least_foreign_lines = 3;

bool holds(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

bool is_face(std::string_view line) {
    Cursor cursor(line);
    return cursor.accept('(') && cursor.number() && cursor.number();
}

// After an opening brace, a colon tells these two from an entity.
std::optional<std::string_view> kind_in_braces(Cursor cursor) {
    if (cursor.peek_ahead() != '"') {
        const std::string_view word = cursor.word();
        if (word.starts_with("global:") || word.starts_with("local:")) return "a linker's script";
    } else if (cursor.quoted() && cursor.accept(':')) {
        return "JSON, such as a script's source map";
    }
    return std::nullopt;
}

}  // namespace

bool is_lfs_pointer(std::string_view bytes) {
    return bytes.starts_with("version https://git-lfs");
}

std::optional<std::string_view> foreign_kind(std::string_view bytes) {
    bytes = without_bom(bytes.substr(0, telling_bytes));
    if (bytes.starts_with(std::string_view("\0\5\26\7", 4))) return "what macOS notes about another file";
    if (bytes.starts_with(")]}")) return "a script's source map";
    if (is_lfs_pointer(bytes)) return std::nullopt;
    if (Cursor cursor(bytes); cursor.peek_ahead() == '{' && cursor.accept('{')) return kind_in_braces(cursor);

    // Without its NUL bytes a map in UTF-16 can be recognised, and one that a crash has zeroed is empty.
    std::string text = lower(bytes);
    const bool is_binary = std::erase(text, '\0') > 0;
    const bool is_utf16 = text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF");
    if (is_utf16) text.erase(0, 2);
    const char first = Cursor(text).peek_ahead();
    const bool only_comments = first == '\n' || first == '/';
    if (only_comments || holds(text, "\"classname\"") || holds(text, "worldspawn")) return std::nullopt;
    int lines = 0;
    bool has_face = false;
    for_each_line(text, [&](int, std::string_view line) {
        lines += line.starts_with("//") ? 0 : 1;
        has_face = has_face || is_face(line);
    });
    if (has_face) return std::nullopt;
    if (std::ranges::any_of(linker_headings, [&](std::string_view heading) { return holds(text, heading); }))
        return "a linker's map";
    if (is_binary && !is_utf16) return "another program's binary file";
    if (text.starts_with("<?xml")) return "XML";
    if (lines >= least_foreign_lines) return "another program's text";
    return std::nullopt;
}

}  // namespace difbuild::map
