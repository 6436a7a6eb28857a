#pragma once

#include <algorithm>
#include <string_view>

#include "base/text/text.h"

namespace difbuild {

// Calls visit(number, line) for each line that is not blank, trimmed, with numbers from 1. Any line end will
// do, and a byte-order mark is dropped.
template <class Visit>
void for_each_line(std::string_view text, const Visit& visit) {
    text = without_bom(text);
    for (int number = 1; !text.empty(); ++number) {
        const auto end =
            std::find_if(text.begin(), text.end(), [](char c) { return c == '\n' || c == '\r'; });
        const std::string_view line = trim(text.substr(0, end - text.begin()));
        text.remove_prefix(end - text.begin());
        text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(text.size(), 1));
        if (!line.empty()) visit(number, line);
    }
}

}  // namespace difbuild
