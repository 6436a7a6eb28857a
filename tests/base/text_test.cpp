#include "base/text/text.h"

#include <doctest/doctest.h>

#include "base/diagnostics/diagnostic.h"

namespace difbuild {
namespace {

TEST_CASE("a number must be the whole text, and finite") {
    CHECK(parse_number("-1.5e2") == -150.0);
    CHECK(parse_number("+.5") == 0.5);
    for (const char* text : {"-19x2", "", "nan", "inf", "1e999", "1,5", "+-1"}) CHECK(!parse_number(text));
}

TEST_CASE("a near miss finds its word, and a far one does not") {
    const std::vector<std::string> words{"detail_number", "min_pixels", "wad"};
    CHECK(nearest_word("detail_numer", words) == "detail_number");
    CHECK(nearest_word("Min_Pixles", words) == "min_pixels");
    CHECK(!nearest_word("message", words));
}

TEST_CASE("repeats are counted, not listed") {
    Diagnostics diagnostics;
    for (int line = 1; line <= 1000; ++line) diagnostics.warning(line, "no name");
    const std::vector<Diagnostic> list = diagnostics.list();
    CHECK(list.size() == 5);
    CHECK(list.back().message == "no name [and 995 more like it]");
    CHECK(!diagnostics.failed());
}

TEST_CASE("an anchor becomes a line, an entity and a brush") {
    Diagnostic diagnostic{.message = "too thin", .file = "a.map", .anchor = anchor("solid", 1)};
    locate(diagnostic, {{{"solid", {{3, 0, 0}, {12, 2, 5}}}}});
    CHECK(to_string(diagnostic) == "a.map:12: error: too thin (entity 2, brush 5)");
}

}  // namespace
}  // namespace difbuild
