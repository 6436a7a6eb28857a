// Projects for end-to-end tests to edit and build.
#pragma once

#include <doctest/doctest.h>

#include "support/paths.h"
#include "support/program.h"

namespace difbuild::test {

struct Example : Folder {
    Example() = default;
    // A copy of one of the examples, without what a build in the source tree has left in it.
    explicit Example(const std::string& name) {
        copy_from(source_path("examples/" + name));
        for (const std::string& file : files()) {
            if (file.starts_with(".difbuild/") || file.starts_with("dist/") || file.ends_with(".dif"))
                remove(file);
        }
    }

    void edit(const std::string& path, const std::string& from, const std::string& to) const {
        Bytes text = read(path);
        REQUIRE(text.find(from) != Bytes::npos);
        write(path, text.replace(text.find(from), from.size(), to));
    }
    // It must succeed, and say nothing.
    Run build(Words arguments = {}) const {
        Run result = difbuild_json(*this, std::move(arguments));
        CAPTURE(result.out);
        CHECK(result.status == 0);
        CHECK(result.events("diagnostic").empty());
        return result;
    }
};

inline void check_fails(const Run& result, const std::string& text, int status = 1) {
    CAPTURE(result.err);
    CHECK(result.status == status);
    CHECK(result.says(text));
}

}  // namespace difbuild::test
