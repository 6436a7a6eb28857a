#include "base/text/invisible.h"

#include <array>
#include <optional>

namespace difbuild {
namespace {

struct Invisible {
    std::string_view first;  // In UTF-8. This begins a range of characters, which ends with `last`.
    std::string_view last;
    std::string_view name;
};

constexpr std::array<Invisible, 13> invisibles{{
    {"\xC2\xA0", "\xC2\xA0", "no-break space"},
    {"\xC2\xAD", "\xC2\xAD", "soft hyphen"},
    {"\xE2\x80\x80", "\xE2\x80\x8A", "typographic space"},
    {"\xE2\x80\x8B", "\xE2\x80\x8B", "zero-width space"},
    {"\xE2\x80\x8C", "\xE2\x80\x8D", "zero-width joining mark"},
    {"\xE2\x80\x8E", "\xE2\x80\x8F", "text direction mark"},
    {"\xE2\x80\xA8", "\xE2\x80\xA9", "line separator"},
    {"\xE2\x80\xAA", "\xE2\x80\xAE", "text direction mark"},
    {"\xE2\x80\xAF", "\xE2\x80\xAF", "narrow no-break space"},
    {"\xE2\x81\xA0", "\xE2\x81\xA0", "word joiner"},
    {"\xE2\x81\xA6", "\xE2\x81\xA9", "text direction mark"},
    {"\xE3\x80\x80", "\xE3\x80\x80", "ideographic space"},
    {"\xEF\xBB\xBF", "\xEF\xBB\xBF", "byte-order mark"},
}};

struct Found {
    std::size_t at = 0;
    std::size_t size = 0;
    std::string_view name;
};

std::optional<Found> find_invisible(std::string_view text, std::size_t from = 0) {
    const auto is_ascii = [&](std::size_t at) { return static_cast<unsigned char>(text[at]) < 0x80; };
    for (std::size_t at = from; at < text.size(); ++at) {
        if (is_ascii(at)) continue;
        // Windows' western code page has the no-break space as one byte, which cannot follow ASCII in UTF-8.
        if (text[at] == '\xA0' && (at == from || is_ascii(at - 1))) return Found{at, 1, invisibles[0].name};
        for (const auto& [first, last, name] : invisibles) {
            const std::string_view here = text.substr(at, first.size());
            if (here >= first && here <= last) return Found{at, first.size(), name};
        }
    }
    return std::nullopt;
}

}  // namespace

bool has_invisible(std::string_view text) {
    return find_invisible(text).has_value();
}

bool starts_or_ends_invisibly(std::string_view text) {
    for (auto found = find_invisible(text); found; found = find_invisible(text, found->at + found->size)) {
        if (found->at == 0 || found->at + found->size == text.size()) return true;
    }
    return false;
}

std::string name_invisibles(std::string message) {
    std::string named;
    std::size_t copied = 0;
    while (const auto found = find_invisible(message, copied)) {
        named.append(message, copied, found->at - copied).append("<").append(found->name).append(">");
        copied = found->at + found->size;
    }
    if (copied == 0) return message;
    return named.append(message, copied) +
           " [what stands in <> is an invisible character: delete it, or type a plain blank in its place]";
}

}  // namespace difbuild
