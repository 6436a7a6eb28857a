#include "formats/materials/materials.h"

#include <doctest/doctest.h>

#include <algorithm>

#include "base/diagnostics/diagnostic.h"

namespace difbuild::materials {
namespace {

TEST_CASE("a script's materials are read as data, past comments, strings and other code") {
    const auto list = read("a/materials.cs",
                           "\xEF\xBB\xBF"
                           R"(
        // new Material(No) { mapTo = "comment"; };
        /* new Material(No) { mapTo = "block"; }; */
        echo("new Material(No) { mapTo = \"string\"; };");
        new ShaderData(No) { mapTo = "other class"; };
        NEW material(Wall) { baseTex[0] = "./set/wall"; bumpTex[0] = "./bump"; cubemap = "Sky"; };
        singleton Material(Glass : Wall) { MapTo = "pane"; diffuseMap[0] = $folder @ "/glass"; };
        new Material(Template) { friction = 2; };
        new Material(CutOff) { mapTo = "last)");
    REQUIRE(list.size() == 2);
    CHECK(list[0].map_to == "wall");
    CHECK(list[0].base_texture == "./set/wall");
    CHECK(list[0].other_images == std::vector<std::string>{"./bump"});
    CHECK(list[1].map_to == "pane");
    CHECK(list[1].base_texture.empty());
}

TEST_CASE("a name stays text in both kinds of file") {
    const std::vector<Material> list{{R"(a"; quit(); \)", R"(./b"})"}, {"a b", "c/d"}, {"a_b", "c/e"}};
    for (const char* path : {"materials.cs", "Level.MAT.json"}) {
        const auto again = read(path, write(path, "my \"pack\"", list));
        REQUIRE(again.size() == list.size());
        for (const Material& material : list) {
            const auto found = std::ranges::find(again, material.map_to, &Material::map_to);
            REQUIRE(found != again.end());
            CHECK(found->base_texture == material.base_texture);
        }
    }
    CHECK(write("materials.cs", "x", std::vector<Material>{{"a\nb", "c"}}).find(R"("a\x0ab")") !=
          Bytes::npos);
}

TEST_CASE("JSON of another form, and a huge file, are errors") {
    for (const char* text : {"", "{", "[]", R"({"materials": 3})"})
        CHECK_THROWS_AS(read("a.mat.json", text), Error);
    CHECK(read("a.mat.json", R"({"materials": {"a": 1, "b": {"mapTo": 2}}})").empty());
    const std::string deep = std::string(99, '[') + std::string(99, ']');
    CHECK_THROWS_AS(read("a.mat.json", R"({"materials": {"a": )" + deep + "}}"), Error);
    CHECK_THROWS_AS(read("materials.cs", std::string(max_file_size + 1, ' ')), Error);
}

}  // namespace
}  // namespace difbuild::materials
