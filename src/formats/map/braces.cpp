#include "formats/map/braces.h"

#include <cstdint>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "formats/map/braces.cpp"
#include "base/vectors/loops.h"

HWY_BEFORE_NAMESPACE();
namespace difbuild::map::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// As string_view's `find`, which in Windows' C library takes one byte at a time.
HWY_INLINE std::size_t find(std::string_view text, char wanted, std::size_t at) {
    const hn::ScalableTag<std::uint8_t> bytes;
    for (; at + hn::Lanes(bytes) <= text.size(); at += hn::Lanes(bytes)) {
        const auto some = hn::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(&text[at]));
        const std::ptrdiff_t lane = hn::FindFirstTrue(bytes, some == hn::Set(bytes, wanted));
        if (lane >= 0) return at + lane;
    }
    return text.find(wanted, at);
}

std::vector<std::string_view> find_all(std::string_view text, std::size_t most) {
    constexpr std::size_t none = std::string_view::npos;
    std::vector<std::string_view> brushes;
    for (std::size_t at = find(text, '{', 0); at != none && brushes.size() < most; at = find(text, '{', at)) {
        at = text.find_first_not_of(" \t\r\n", at + 1);
        if (at == none) break;
        if (text[at] != '(') continue;
        const std::size_t close = find(text, '}', at);
        if (close == none) break;
        brushes.push_back(text.substr(at, close + 1 - at));
        at = close;
    }
    return brushes;
}

}  // namespace
}  // namespace difbuild::map::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace difbuild::map {

std::vector<std::string_view> find_brush_texts(std::string_view text, std::size_t most, InstructionSet set) {
    return DIFBUILD_LOOP(set, find_all)(text, most);
}

}  // namespace difbuild::map
#endif
