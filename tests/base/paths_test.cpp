#include "base/text/paths.h"

#include <doctest/doctest.h>

namespace difbuild {
namespace {

TEST_CASE("a path comes apart and goes together again") {
    for (const char* path : {"a/b.v2.map", "b", "/b", "/a/.hidden"}) {
        CHECK(join_path(folder_of(path), std::string(stem_of(path)).append(extension_of(path))) == path);
    }
    CHECK(stem_of("a.x/b.v2.map") == "b.v2");
    CHECK(extension_of("a.x/b").empty());
}

TEST_CASE("on Windows a path may start with a drive or a share" * doctest::skip(!on_windows)) {
    CHECK(normal_path(R"(c:\a\..\..\b)") == "C:/b");
    CHECK(normal_path(R"(\\?\C:\a)") == "C:/a");
    CHECK(normal_path(R"(\\nas\maps\a\..\..\b)") == "//nas/maps/b");
    CHECK(normal_path(R"(\\?\UNC\nas\maps)") == "//nas/maps/");
    for (const std::string root : {"C:/", "//nas/maps/", "/"}) {
        CHECK(root_of(root + "a/b") == root);
        CHECK(folder_of(root + "a/b") == root + "a");
        CHECK(folder_of(root + "a") == root);
        CHECK(folder_of(root) == root);
        CHECK(name_of(root).empty());
        CHECK(is_top(root));
        CHECK(is_within(root + "a", root));
    }
    CHECK_FALSE(is_absolute("a/b"));
}

TEST_CASE("a normal path shows whether it leaves the root") {
    CHECK(normal_path(".\\a//b/../c/") == "a/c");
    CHECK(normal_path("/../a") == "/a");
    for (const char* path : {"a/../../b", "..", "\\a", "C:\\a"}) CHECK(leaves_root(normal_path(path)));
    for (const char* path : {"a/../b", "..a", "."}) CHECK(!leaves_root(normal_path(path)));
    CHECK(is_within("a/b", "a"));
    CHECK(!is_within("ab/c", "a"));
}

TEST_CASE("one star stays within a name, and two cross folders") {
    CHECK(matches_pattern("data/**/*.map", "data/A.MAP"));
    CHECK(matches_pattern("data/**/*_?.map", "data/x/y/a_b_0.map"));
    CHECK(matches_pattern("data/**", "data/x/y"));
    CHECK(!matches_pattern("data/*.map", "data/x/a.map"));
    CHECK(!matches_pattern("**/*.map", "a.map.bak"));
}

}  // namespace
}  // namespace difbuild
