// Separated values, quoted as in RFC 4180.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace difbuild::csv {

struct Row {
    int line = 0;                     // Where it begins, from 1.
    std::vector<std::string> fields;  // Trimmed.
};

// Calls `visit` for each row that has any text, while it returns true. Throws Error if a quote is left open.
void for_each_row(std::string_view text, char separator, const std::function<bool(const Row&)>& visit);

}  // namespace difbuild::csv
