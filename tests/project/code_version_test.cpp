// A stage's code version is derived from #include lines. If it missed a source, a new difbuild would trust
// the results of an old one.
#include <doctest/doctest.h>

#include <filesystem>
#include <set>

#include "base/text/text.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/program.h"

namespace difbuild::test {
namespace {

struct Version {
    std::string digest;
    Words sources;
};

std::map<std::string, Version> versions_of(const std::string& source_folder) {
    const Folder out;
    REQUIRE(run({out.path(),
                 {"cmake", "-DSOURCE=" + source_folder, "-DOUTPUT=" + out / "table", "-P",
                  source_path("src/stages/registry.cmake")}})
                .status == 0);
    std::map<std::string, Version> versions;
    const Bytes table = out.read("table");
    for (const std::string_view line : split(table, "\n")) {
        const auto words = split(line, " (\"");
        if (line.starts_with("void "))
            versions[std::string(words[1])].sources = Words(words.begin() + 4, words.end());
        if (line.starts_with("    BuiltInStage{")) versions[std::string(words[1])].digest = words[4];
    }
    return versions;
}

TEST_CASE("a change to the lighting code gives a new version to that stage, and not to those before it") {
    const Folder copy;
    copy.copy_from(source_path("src"));
    const auto before = versions_of(source_path("src"));
    copy.write("compile/light/classic.cpp", copy.read("compile/light/classic.cpp") + "// new\n");
    const auto after = versions_of(copy.path());
    CHECK(after.at("interior_light").digest != before.at("interior_light").digest);
    for (const char* stage : {"interior_parse", "interior_bsp", "interior_surfaces", "tileset_solve"})
        CHECK(after.at(stage).digest == before.at(stage).digest);
}

TEST_CASE("a stage's version covers every source that the linker needs for it") {
    Words command{"nm", "--print-file-name", "--extern-only"};
    for (const auto& entry : std::filesystem::recursive_directory_iterator(program_path("src"))) {
        if (entry.path().string().ends_with(".cpp.o")) command.push_back(entry.path());
    }
    const std::string symbols = run({".", command}).out;
    std::map<std::string_view, std::string> definers;
    std::map<std::string, std::vector<std::string_view>> needs;
    for (const std::string_view line : split(symbols, "\n")) {
        // .../CMakeFiles/difbuild_LAYER.dir/PATH.o:ADDRESS KIND SYMBOL
        const std::size_t layer = line.rfind("/difbuild_"), path = line.find(".dir/", layer);
        if (path == std::string::npos) continue;
        const std::string source = std::string(line.substr(layer + 10, path - layer - 10)) +
                                   std::string(line.substr(path + 4, line.rfind(".o:") - path - 4));
        if (!std::filesystem::exists(source_path("src/" + source))) continue;
        const std::size_t name = line.rfind(' ') + 1;
        if (line[name - 2] == 'T') definers[line.substr(name)] = source;
        if (line[name - 2] == 'U') needs[source].push_back(line.substr(name));
    }
    REQUIRE(definers.size() > 100);

    std::set<std::string> missed;
    for (const auto& [stage, version] : versions_of(source_path("src"))) {
        const std::set<std::string> covered(version.sources.begin(), version.sources.end());
        REQUIRE(covered.size() > 5);
        for (const std::string& source : covered) {
            for (const std::string_view symbol : needs[source]) {
                const auto definer = definers.find(symbol);
                if (definer != definers.end() && !covered.contains(definer->second))
                    missed.insert(stage + ": " + definer->second);
            }
        }
    }
    CHECK_MESSAGE(missed.empty(), join(Words(missed.begin(), missed.end()), "\n"));
}

}  // namespace
}  // namespace difbuild::test
