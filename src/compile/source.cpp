#include "compile/source.h"

#include "base/text/text.h"

namespace difbuild::compile {

bool is_invisible(std::string_view texture) {
    return equal_ignoring_case(texture, "NULL") || equal_ignoring_case(texture, "ORIGIN") ||
           equal_ignoring_case(texture, "TRIGGER");
}

bool needs_image(std::string_view texture) {
    return !texture.empty() && !is_invisible(texture) && !equal_ignoring_case(texture, "FORCEFIELD");
}

}  // namespace difbuild::compile
