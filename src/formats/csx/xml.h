// The elements of an XML file whose data is all in attributes.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace difbuild::csx {

struct Element {
    std::string_view name;
    std::string_view parent;  // Empty for the root.
    std::vector<std::pair<std::string, std::string>> attributes;
    int line = 0;

    // Empty if there is no such attribute.
    std::string_view operator[](std::string_view key) const;
};

// Calls `open` at the start of each element and `close` at its end. Text is passed through as bytes, whatever
// encoding the file declares, since scenes that say UTF-8 hold paths in Windows' code page. Throws Error.
void each_element(std::string_view text, const std::function<void(const Element&)>& open,
                  const std::function<void(std::string_view name)>& close);

}  // namespace difbuild::csx
