// Characters that look like a blank or like nothing, such as the no-break space. They come with text that is
// pasted from a web page or a chat, and a message that merely repeats them leaves its reader baffled.
#pragma once

#include <string>
#include <string_view>

namespace difbuild {

bool has_invisible(std::string_view text);
bool starts_or_ends_invisibly(std::string_view text);

// Puts each such character's name in its place, as in "<no-break space>", and adds what to do about it. A
// message that has none is returned as it is.
std::string name_invisibles(std::string message);

}  // namespace difbuild
