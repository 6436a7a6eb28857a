// Prefabs as dependencies.
#include <doctest/doctest.h>

#include <algorithm>

#include "game.h"

namespace difbuild::test {
namespace {

TEST_CASE("a prefab is a dependency, and so is each place where it was not found") {
    const Folder project;
    project.write("difbuild.yaml", "version: 1\ninteriors:\n  - maps: data/maps/*.map\n");
    project.write("data/wood.png", png(16));
    project.write("data/maps/yard.map",
                  crate_map("wood") + entity_text("misc_external_map",
                                                  {"origin", "128 0 0", "_external_map", "Kit/Crate.map"}));
    CHECK(difbuild(project).says("there is no prefab Kit/Crate.map"));

    project.write("kit/crate.map", crate_map("wood"));
    CHECK(difbuild_json(project).outputs() == "data/maps/yard.dif");
    CHECK(difbuild(project, {"users", "kit/crate.map"}).says("data/maps/yard.dif"));
    const std::vector<Event> used =
        difbuild_json(project, {"deps", "data/maps/yard.dif"}).events("dependency");
    CHECK(std::ranges::count_if(used, [](const Event& one) {
              return one["kind"] == "prefab" && one["path"] == "kit/crate.map";
          }) == 1);

    project.write("kit/crate.map", "// A comment.\n" + crate_map("wood"));
    CHECK(difbuild_json(project).stages() == "parse");
    project.write("kit/crate.map", crate_map("wood", 48));
    CHECK(difbuild_json(project).outputs() == "data/maps/yard.dif");
    project.write("data/maps/kit/crate.map", crate_map("stone"));
    CHECK(difbuild(project).says("data/maps/kit/crate.map:"));
    project.write("data/stone.png", png(16));
    CHECK(difbuild_json(project).outputs() == "data/maps/yard.dif");
    check_equals_clean_build(project);
}

}  // namespace
}  // namespace difbuild::test
