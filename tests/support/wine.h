#pragma once

#include <doctest/doctest.h>

#include "base/text/paths.h"

namespace difbuild::test {

// TEST_CASE("..." * NotUnderWine{"the reason"}) is skipped in the Windows build.
struct NotUnderWine {
    const char* reason;

    void fill(doctest::detail::TestCase& test) const {
        test.m_skip = on_windows;
        test.m_description = reason;
    }
};

}  // namespace difbuild::test
