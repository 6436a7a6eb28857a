// Constructor scenes. They are written in world units, and asked about in map units, of which 32 make one.
#include "support/scenes.h"

#include "base/data/random.h"
#include "compiled_files.h"
#include "formats/csx/csx.h"

namespace difbuild::test {
namespace {

using doctest::Approx;

Compiled from_text(const std::string& text) {
    return compiled_files({{"a.csx", text}});
}

Compiled scene(const std::string& brushes, const std::string& entities = "") {
    return from_text(scene_text(scene_level(brushes, entities)));
}

SceneBrush cube(int owner = 0, int type = 0) {
    return scene_box({-1, -1, -1}, {1, 1, 1}, owner, type);
}

std::string ground() {
    return scene_box({-8, -8, -3}, {8, 8, -2}).text();
}

std::string replaced(std::string text, const std::string& part, const std::string& with) {
    return text.replace(text.find(part), part.size(), with);
}

TEST_CASE("a scene's brush is placed by its transform, and its texture is mapped in its own frame") {
    SceneBrush brush = scene_box({0, 0, 0}, {4, 2, 1});
    brush.materials = {"NULL", "NULL", "NULL", "NULL", "NULL", "top"};
    brush.transform = "-4.37114e-008 -1 0 10 1 -4.37114e-008 0 20 0 0 1 2.67188 0 0 0 1";
    brush.texgens = "1 0 0 5 0 1 0 7 90 2 0.5";
    brush.tex_div = "128 16";
    const Compiled compiled = scene(brush.text());
    CHECK(compiled.messages == "");
    CHECK(compiled.drawn_area() == Approx(8 * 32 * 32));
    // The brush's own 3.3 0.4 1. Turned by 90 degrees, U is its y and V its -x.
    const Vec3 point = Vec3{10 - 0.4, 20 + 3.3, 3.671875} * 32;
    CHECK(compiled.material_at(point) == "top");
    CHECK(same_texel(uv_at(compiled, point), {(0.4 * 32 / 2 + 5) / 128, (-3.3 * 32 / 0.5 + 7) / 16}));
}

TEST_CASE("a transform may stretch and mirror") {
    SceneBrush brush = scene_box({0, 0, 0}, {1, 1, 1});
    const std::array<double, 2> before = uv_at(scene(brush.text()), {8, 12, 32});
    brush.transform = "-2 0 0 0 0 1 0 0 0 0 3 0 0 0 0 1";
    const Compiled compiled = scene(brush.text());
    CHECK(compiled.is_solid({-60, 16, 90}));
    CHECK(same_texel(uv_at(compiled, {-16, 12, 96}), before));
}

TEST_CASE("a scene's brushes hide each other's faces, and its types of brush are those of a map") {
    CHECK(scene(cube().text() + scene_box({1, -1, -1}, {3, 1, 1}).text()).drawn_area() ==
          Approx(40 * 32 * 32));
    for (const int owner : {0, 5}) {
        CAPTURE(owner);
        const auto with = [&](int type, const std::string& name) {
            return scene(ground() + cube(owner, type).text(), owner == 0 ? "" : scene_entity(5, name));
        };
        CHECK(with(1, "detail").material_at({0, 0, 32}) == "wall");
        CHECK(with(2, "collision").surface_at({0, 0, 32}) == nullptr);
        CHECK(with(2, "collision").level().collision.hulls.size() == 1);
        CHECK(with(3, "portal").says("portal"));
        CHECK(with(4, "trigger").file.triggers.at(0).datablock == "DefaultTrigger");
    }
    CHECK(scene(cube(9, 999).text()).says("the entity that owned this brush is gone"));
}

TEST_CASE("a moving platform takes the nodes and triggers after it") {
    SceneBrush wedge = scene_box({4, 0, 0}, {6, 2, 2}, 4, 4);
    wedge.vertices[5][2] = wedge.vertices[7][2] = 1;
    const Compiled compiled = scene(
        ground() + cube(1, 999).text() + wedge.text(),
        scene_entity(1, "Door_Elevator", R"(InitialTargetPosition="-1")") +
            scene_entity(2, "path_node", R"(next_time="1500" smoothing="2")", "0 0 0") +
            scene_entity(3, "path_node", "", "0 0 5.5") + scene_entity(4, "trigger", R"(TargetTime="1500")") +
            scene_entity(6, "Door_Elevator") + scene_entity(7, "path_node", "", "9 9 9"));
    REQUIRE(compiled.file.path_followers.size() == 1);
    const dif::PathFollower& door = compiled.file.path_followers[0];
    CHECK(door.datablock == "PathedDefault");
    CHECK(door.total_ms == 1500);
    REQUIRE(door.waypoints.size() == 2);
    CHECK(door.waypoints[1].position == dif::Vec{0, 0, 5.5});
    CHECK(door.triggers.size() == 1);
    CHECK(compiled.file.triggers.at(0).offset == dif::Vec{5, 1, 1});
    CHECK(compiled.says("the box around it is used"));
    CHECK(compiled.says("has no brush, and is left out with its path"));
}

TEST_CASE("a game entity is named by its datablock") {
    const Compiled compiled = scene(
        ground(),
        scene_entity(1, "Gem", R"(game_class="Item" datablock="GemItemRed" skin="a &amp; b")", "1 2 3"));
    const dif::GameEntity& gem = compiled.file.entities.at(0);
    CHECK(gem.datablock == "GemItemRed");
    CHECK(gem.game_class == "Item");
    CHECK(gem.position == dif::Vec{1, 2, 3});
    REQUIRE(gem.properties.size() == 1);
    CHECK(gem.properties[0].value == "a & b");
}

TEST_CASE("Constructor's lights fade with distance and with the angle of incidence") {
    const auto lit = [](const std::string& name, const std::string& keys) {
        return scene(ground(), scene_entity(1, name, keys, "0.125 0.125 1"));
    };
    const Vec3 below{4, 4, -64}, aside{4 + 4 * 32, 4, -64}, behind{4 - 4 * 32, 4, -64};
    const Compiled point = lit("light_point", R"(color="200 0 0" falloff_inner="1.0" falloff_outer="10.0")");
    CHECK(point.messages == "");
    CHECK(point.file.entities.empty());
    CHECK(point.light_at(below) == 200 * 7 / 9);
    CHECK(point.light_at(aside) == 200 * 5 * 3 / 9 / 5);
    CHECK(lit("light_point", R"(color="200 0 0" intensity="50")").light_at(below) == 100 * 7 / 9);

    const Compiled down = lit("light_spotlight", R"(pitch="90")");
    CHECK(down.light_at(below) == 255 * 7 / 9);
    CHECK(down.light_at(aside) == 0);
    const Compiled east = lit("light_spotlight", R"(heading="90" pitch="35")");
    CHECK(east.light_at(aside) == 255 * 5 * 3 / 9 / 5);
    CHECK(east.light_at(behind) == 0);
}

TEST_CASE("a scene's detail levels are those of one interior, in file order") {
    SceneBrush coarse = cube();
    coarse.materials = {"far"};
    const Compiled compiled =
        from_text(scene_text(scene_level(cube().text() + scene_box({0, 0, 1}, {1, 1, 1.25}).text()) +
                             scene_level(coarse.text(), "", 40) + scene_level("")));
    REQUIRE(compiled.file.levels.size() == 2);
    CHECK(compiled.file.levels[0].min_pixels == 250);
    CHECK(compiled.file.levels[1].min_pixels == 40);
    CHECK(compiled.file.levels[1].materials.back() == "far");
    CHECK(compiled.says("this detail level has no brush"));
}

TEST_CASE("a concave brush is kept as drawn, and is solid") {
    // The letter U, standing on z = 0.
    const std::vector<std::array<double, 2>> outline{{0, 0}, {0, 3}, {1, 3}, {1, 1},
                                                     {2, 1}, {2, 3}, {3, 3}, {3, 0}};
    SceneBrush brush{.faces = {{8, 9, 10, 11, 12, 13, 14, 15}, {7, 6, 5, 4, 3, 2, 1, 0}}};
    for (const double z : {0.0, 1.0}) {
        for (const auto& [x, y] : outline) brush.vertices.push_back({x, y, z});
    }
    for (int i = 0; i < 8; ++i) brush.faces.push_back({i, (i + 1) % 8, (i + 1) % 8 + 8, i + 8});
    const std::string text = scene_text(scene_level(brush.text()));
    const Compiled compiled = from_text(text);
    CHECK(compiled.says("a.csx:" + line_of(text, "<Brush ") + ": warning: this brush is not convex"));
    CHECK(compiled.drawn_area() == Approx((2 * 7 + 16) * 32 * 32));
    CHECK(compiled.open_edges().empty());
    CHECK(compiled.is_solid({16, 80, 16}));
    CHECK(compiled.is_solid({80, 80, 16}));
    CHECK(!compiled.is_solid({48, 80, 16}));
}

TEST_CASE("a warped brush keeps every corner, and its faces fold as engines fold them") {
    for (std::uint64_t seed = 0; seed < 40; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        SceneBrush brush = scene_box({0, 0, 0}, {4, 4, 2});
        const double reach = seed % 2 == 0 ? 0.6 : 0.03;
        for (Point& vertex : brush.vertices) {
            for (double& part : vertex) part += (static_cast<double>(random.below(201)) / 100 - 1) * reach;
        }
        const Compiled compiled = scene(brush.text());
        CHECK(compiled.says("has a face that is not flat; it is kept as drawn"));
        CHECK(std::ranges::count(compiled.messages, '\n') == 1);
        CHECK(compiled.is_solid({64, 64, 32}));
        double area = 0;
        for (const std::vector<int>& ring : brush.faces) {
            const auto corner = [&](int i) {
                const Point& p = brush.vertices[ring[i]];
                return Vec3{p[0], p[1], p[2]} * 32;
            };
            for (const int tip : {0, 2}) {
                area += length(cross(corner(1) - corner(tip), corner(3) - corner(tip))) / 2;
                CHECK(compiled.surface_at(corner(tip) * 0.5 + corner(1) * 0.23 + corner(3) * 0.27) !=
                      nullptr);
            }
        }
        CHECK(compiled.drawn_area() == Approx(area).epsilon(0.005));
    }
}

TEST_CASE("faces of one plane keep their own textures") {
    SceneBrush brush = cube();
    brush.faces.back() = {4, 6, 7};
    brush.faces.push_back({4, 7, 5});
    CHECK(scene(brush.text()).level().collision.hulls.size() == 1);
    brush.materials = {"wall", "wall", "wall", "wall", "wall", "left", "right"};
    const Compiled compiled = scene(brush.text());
    CHECK(compiled.messages == "");
    CHECK(compiled.material_at({-16, 16, 32}) == "left");
    CHECK(compiled.material_at({16, -16, 32}) == "right");
}

TEST_CASE("a brush that is open or inside out still shows its faces") {
    SceneBrush open = cube();
    open.faces.pop_back();
    const Compiled compiled = scene(open.text());
    CHECK(compiled.says("warning: this brush is flat, open or passes through itself"));
    CHECK(compiled.drawn_area() == Approx(20 * 32 * 32));

    SceneBrush inverted = cube();
    for (std::vector<int>& ring : inverted.faces) std::ranges::reverse(ring);
    CHECK(scene(inverted.text()).is_solid({0, 0, 0}));
}

TEST_CASE("a scene reads the same however it was saved") {
    const std::string text = scene_text(scene_level(cube().text()));
    const Bytes clean = dif::write(from_text(text).file);
    std::string crlf;
    for (const char c : text) crlf += c == '\n' ? "\r\n" : std::string(1, c);
    for (const std::string& variant :
         {crlf, "\xEF\xBB\xBF" + text, "\n" + text, replaced(text, "utf-8", "utf-88"),
          replaced(text, "owner=", "owner = "),
          replaced(
              text, "<DetailLevels>",
              "<SceneShapes><SceneShape type=\"0\" file=\"C:/Ren\xE9.dts\" /></SceneShapes><DetailLevels>"),
          replaced(text, "plane=\"-1", "plane=\"-1.#IND")}) {
        const Compiled compiled = from_text(variant);
        CHECK(compiled.messages == "");
        CHECK(dif::write(compiled.file) == clean);
    }
    SceneBrush named = cube();
    named.materials = {"m\xC3\xBCr\xE2\x82\xAC"};
    CHECK(scene(named.text()).material_at({0, 0, 32}) == named.materials[0]);
}

TEST_CASE("a mistake in a scene is reported at its line") {
    const std::string text = scene_text(scene_level(cube().text()));
    const auto check = [&](const std::string& part, const std::string& with, const std::string& message) {
        const Compiled compiled = from_text(replaced(text, part, with));
        CAPTURE(compiled.messages);
        CHECK(compiled.says("a.csx:" + line_of(text, part) + ": " + message));
    };
    check("pos=\"1 1 1\"", "pos=\"1 1,5 1\"",
          "error: pos of this Vertex is \"1 1,5 1\"; write decimal points");
    check("pos=\"1 1 1\"", "pos=\"1 1e30 1\"", "error: pos of this Vertex");
    check("indices=\" 0 2", "indices=\" 0 x", "error: 'x' is no index");
    check("</Vertices>", "</Vertex>", "error: the XML is damaged here");
    check("brushScale=\"32\"", "brushScale=\"0\"", "error: brushScale is 0");
    check("texgens=\"1", "texgens=\"1.#QNAN", "warning: a texture axis of this face has no length");
    check("<ConstructorScene", "<html", "error: this is not a Constructor scene");
    check("<ConstructorScene", "<!DOCTYPE a [<!ENTITY b \"c\">]><ConstructorScene",
          "error: a scene has no DOCTYPE");
    check("<DetailLevels>",
          "<SceneShapes><SceneShape type=\"2\" file=\"tree.dts\" /></SceneShapes><DetailLevels>",
          "warning: the static mesh \"tree.dts\" is left out");
    CHECK(from_text(replaced(text, "indices=\" 0 2", "indices=\" 0 8"))
              .says("names a vertex that its brush, which has 8, lacks"));

    for (std::size_t size = 0; size + 1 < text.size(); size += 7) {
        Diagnostics diagnostics;
        CHECK_THROWS_AS(csx::read(std::string_view(text).substr(0, size), diagnostics), Error);
    }
}

TEST_CASE("a scene past a limit is refused") {
    const auto times = [](const std::string& part, std::size_t count) {
        std::string text;
        for (std::size_t i = 0; i < count; ++i) text += part;
        return text;
    };
    CHECK(from_text(scene_text(times(scene_level(cube().text()), 11))).says("limit of 10 detail levels"));
    CHECK(from_text(scene_text(times("<a>", 70))).says("nested past the limit of 64"));
    CHECK(from_text(scene_text("<a b=\"" + std::string(2 << 20, 'c') + "\" />")).says("limit of 1 MiB"));
    SceneBrush brush = cube();
    brush.faces.resize(256, brush.faces[0]);
    CHECK(scene(brush.text()).says("limit of 255 faces in one brush"));
    brush = cube();
    brush.faces[0].resize(5000);
    CHECK(scene(brush.text()).says("limit of 4096 corners in one brush"));
}

}  // namespace
}  // namespace difbuild::test
