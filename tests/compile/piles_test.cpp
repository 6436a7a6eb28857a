// Many brushes in one place: exact copies, and piles of near ones.
#include "compiled.h"
#include "seeds.h"

namespace difbuild::test {
namespace {

std::string cube(const std::string& texture = "wall") {
    return box_text({0, 0, 0}, {64, 64, 64}, texture);
}

TEST_CASE("copies of a brush get one warning, and the last is drawn") {
    std::string copies;
    for (int i = 0; i < 499; ++i) copies += cube();
    const Compiled compiled(world(copies + cube("last")));
    CHECK(compiled.says("a.map:3: warning: this brush is a duplicate: 500 have the same shape and place"));
    CHECK(compiled.says("delete all but the one at line 3995"));
    CHECK(std::count(compiled.messages.begin(), compiled.messages.end(), '\n') == 1);
    CHECK(compiled.level().surfaces.size() == 6);
    CHECK(compiled.material_at({32, 32, 64}) == "last");
}

TEST_CASE("a structural brush shows rather than its detail copy, wherever that is in the file") {
    const Compiled compiled(world(cube("stone")) + entity_text("detail", {}, cube()));
    CHECK(compiled.says("duplicate"));
    CHECK(compiled.level().surfaces.size() == 6);
    CHECK(compiled.material_at({32, 32, 64}) == "stone");
}

TEST_CASE("a portal in the shape of a pane is no copy of it") {
    const std::string pane = doorway_text({-128, -128, 0}, {128, 128, 128});
    CHECK(!Compiled(portalled_room() + entity_text("detail", {}, pane)).says("duplicate"));
}

TEST_CASE("a pile of boxes has the surface of their union") {
    // Boxes on a grid of cells, so that the union's surface can be counted.
    constexpr int cell = 8, cells = 16;
    for (std::uint64_t seed = 1; seed <= seed_count(2); ++seed) {
        INFO("seed ", seed);
        Random random(seed);
        std::vector<std::array<int, 6>> boxes(400);
        std::string text;
        for (auto& box : boxes) {
            Point min, max;
            for (int axis = 0; axis < 3; ++axis) {
                box[axis] = static_cast<int>(random.below(7));
                box[3 + axis] = box[axis] + 8 + static_cast<int>(random.below(2));
                min[axis] = box[axis] * cell;
                max[axis] = box[3 + axis] * cell;
            }
            text += box_text(min, max);
        }
        std::vector<int> filled(cells * cells * cells);
        for (const auto& [x0, y0, z0, x1, y1, z1] : boxes) {
            for (int row = 0; row < (y1 - y0) * (z1 - z0); ++row)
                std::fill_n(&filled[((z0 + row / (y1 - y0)) * cells + y0 + row % (y1 - y0)) * cells + x0],
                            x1 - x0, 1);
        }
        // The last cell along each axis stays empty, so a step that wraps around finds the outside.
        int faces = 0;
        for (std::size_t i = 0; i < filled.size(); ++i) {
            for (const std::size_t step : {1, cells, cells * cells})
                faces += filled[i] != filled[(i + step) % filled.size()] ? 1 : 0;
        }
        const Compiled compiled(seed % 2 == 0 ? world("") + entity_text("detail", {}, text) : world(text));
        CHECK(compiled.drawn_area() == doctest::Approx(faces * cell * cell));
        CHECK(compiled.open_edges().empty());
    }
}

}  // namespace
}  // namespace difbuild::test
