#pragma once

#include <algorithm>
#include <cstdint>

namespace difbuild::image {

// The nearest value that a channel can hold. Inline, and free of library calls, for loops over pixels.
template <class Real>
std::uint8_t to_byte(Real value) {
    return static_cast<std::uint8_t>(std::clamp<Real>(value + Real{0.5}, 0, 255));
}

}  // namespace difbuild::image
