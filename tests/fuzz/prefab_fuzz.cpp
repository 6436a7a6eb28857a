// Seeds: examples/prefabs/**/*.map
#include "../compile/sources.h"
#include "fuzz.h"

// The input as a prefab that is turned and mirrored, and as a map that places prefabs, itself among them.
void difbuild::fuzz(ByteView input) {
    const std::string text(input);
    const std::string host = R"({ "classname" "worldspawn" }
{ "classname" "misc_external_map" "_external_map" "b.map" "_external_map_angles" "10 20 30" "_external_map_scale" "-1 2 3" })";
    const std::string lamp = R"({ "classname" "light_omni" "origin" "1 2 3" })";
    for (const test::SourceFiles& files :
         {test::SourceFiles{{"a.map", host}, {"b.map", text}, {"kit/arch.map", lamp}},
          test::SourceFiles{{"a.map", text}, {"kit/arch.map", text}, {"kit/lamp.map", lamp}}}) {
        for (const Diagnostic& diagnostic : test::run_on_files(files).diagnostics)
            expect(!diagnostic.message.starts_with("internal error"));
    }
}
