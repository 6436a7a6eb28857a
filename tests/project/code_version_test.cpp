// A stage's code version must change with anything that can change its results, or a new difbuild would trust
// those of an old one. It should change with nothing else, or a team would share fewer results than it could.
#include <doctest/doctest.h>

#include <algorithm>

#include "base/text/text.h"
#include "stages/registry.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/program.h"

namespace difbuild::test {
namespace {

// A miniature of src/ with the stages `lit` and `other`, compiled by the real compiler through the build's
// own scripts. `lit` calls into lamp.cpp, which calls into wick.cpp without any header between the two.
class Miniature : public Folder {
public:
    Miniature() {
        write("src/stages/table.txt", "lit lit.cpp\nother other.cpp\n");
        write("src/stages/lit.cpp", "#include \"light/lamp.h\"\n" + stage("lit", "shine();"));
        write("src/stages/other.cpp", stage("other", ""));
        write("src/light/lamp.h", "int lamp();\ninline int shine() { return lamp(); }\n");
        write("src/light/lamp.cpp", "int wick(), now();\nint lamp() { return wick() + now(); }\n");
        write("src/light/wick.cpp",
              "#define TABLE \"light/a table.inc\"\n#include <rays.h>\n#include TABLE\n"
              "int wick() { return height; }\n");
        write("src/light/a table.inc", "const int height = 1;\n");
        write("src/platform/clock.cpp", "int now() { return 1; }\n");
        write("system/rays.h", "");
        write("libraries.txt", "rays 3.0 /rays.h\n");
        for (const char* source :
             {"stages/lit", "stages/other", "light/lamp", "light/wick", "platform/clock"})
            compile(source);
    }

    static std::string stage(const std::string& name, const std::string& body) {
        return "namespace difbuild { class Stage; namespace stages { void " + name + "(Stage&) {" + body +
               "} } }";
    }

    void compile(const std::string& source, const Words& flags = {}) {
        const std::string object = "src/" + source + ".o";
        Words words{"cmake",    "-DSOURCE=src", "-DGENERATED=generated",
                    "-DNM=nm",  "-P",           source_path("src/stages/registry/compile_and_record.cmake"),
                    "--",       "c++",          "-Isrc",
                    "-isystem", "system",       "-MD",
                    "-MF",      "inputs.d",     "-o",
                    object,     "-c",           "src/" + source + ".cpp"};
        words.insert(words.end(), flags.begin(), flags.end());
        const Run result = run({path(), words});
        REQUIRE_MESSAGE(result.status == 0, result.err);
        if (std::ranges::count(objects_, object) == 0) objects_.push_back(object);
    }

    Run write_registry() const {
        write("objects.txt", join(objects_, "\n"));
        return run(
            {path(),
             {"cmake", "-DTABLE=src/stages/table.txt", "-DOBJECTS=objects.txt", "-DLIBRARIES=libraries.txt",
              "-DOUTPUT=.", "-P", source_path("src/stages/registry/write_registry.cmake")}});
    }

    // Those of `lit` and `other`.
    Words versions() const {
        const Run result = write_registry();
        REQUIRE_MESSAGE(result.status == 0, result.err);
        Words found;
        const Bytes report = read("code_versions.txt");
        for (const std::string_view line : split(report, "\r\n")) {
            if (!line.starts_with(' ')) found.emplace_back(line);
        }
        REQUIRE(found.size() == 2);
        return found;
    }

private:
    Words objects_;
};

TEST_CASE_FIXTURE(Miniature, "a code version follows all that is compiled and linked into the stage") {
    Words before = versions();
    const auto check_renewed = [&](const char* change) {
        CAPTURE(std::string(change));
        const Words after = versions();
        CHECK(after[0] != before[0]);
        CHECK(after[1] == before[1]);
        before = after;
    };
    write("src/light/wick.cpp", read("src/light/wick.cpp") + "int spare;\n");
    compile("light/wick");
    check_renewed("a source that no header leads to");

    write("src/light/a table.inc", "const int height = 2;\n");
    compile("light/wick");
    check_renewed("a file that a macro names");

    for (const char* flag : {"-ffast-math", "-DEXPERIMENT=1"}) {
        compile("light/wick", {flag});
        check_renewed(flag);
    }
    write("libraries.txt", "rays 4.0 /rays.h\n");
    check_renewed("a library");

    write("src/light/lamp.cpp",
          "struct Glass { virtual int tint(); };\nint lamp() { Glass* volatile g = new Glass; return "
          "g->tint(); }");
    compile("light/lamp");
    for (const std::string tint : {"1", "2"}) {
        write("src/light/glass.cpp",
              "struct Glass { virtual int tint(); };\nint Glass::tint() { return " + tint + "; }");
        compile("light/glass");
        check_renewed("a virtual function");
    }
}

TEST_CASE_FIXTURE(Miniature, "a code version is the same for another system, optimiser or folder") {
    const Words before = versions();
    write("src/platform/clock.cpp", "int now() { return 2; }\n");
    compile("platform/clock");
    write("system/rays.h", "// Another system's.\n");
    compile("light/wick", {"-DRAYS_STATIC", "-D_WIN32_WINNT=0x0A00"});
    compile("stages/lit", {"-O2", "-g", "-Wall"});
    write("src/light/unused.cpp", "#include \"light/lamp.h\"\nint unused() { return shine(); }\n");
    compile("light/unused");
    CHECK(versions() == before);
    CHECK(Miniature().versions() == before);
}

TEST_CASE_FIXTURE(Miniature, "the table may not name a file that lacks the stage") {
    write("src/stages/table.txt", "lit other.cpp\n");
    CHECK(write_registry().status != 0);
}

TEST_CASE("the lighting code is in the version of the light stage, and not in those before it") {
    const Bytes report = read_file(program_path("src/stages/code_versions.txt"));
    std::map<std::string_view, bool> has_lighting;
    std::string_view stage;
    for (const std::string_view line : split(report, "\r\n")) {
        if (!line.starts_with(' ')) {
            stage = split(line, " ").at(0);
            const auto built_in = std::ranges::find(built_in_stages(), stage, &BuiltInStage::name);
            REQUIRE(built_in != built_in_stages().end());
            CHECK(line.ends_with(built_in->code_version));
        }
        has_lighting[stage] |= line.starts_with("  compile/light/classic.cpp=");
    }
    CHECK(has_lighting.at("interior_light"));
    for (const char* earlier : {"interior_parse", "interior_bsp", "interior_surfaces"})
        CHECK_FALSE(has_lighting.at(earlier));
}

}  // namespace
}  // namespace difbuild::test
