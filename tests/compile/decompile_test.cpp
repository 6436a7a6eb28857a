// Maps are compiled, decompiled and compiled again, and the two files must answer alike.
#include "assets/decompile/decompile.h"

#include <fmt/core.h>

#include "base/data/random.h"
#include "compiled.h"
#include "formats/dif/queries.h"
#include "support/files.h"
#include "support/paths.h"

namespace difbuild::test {
namespace {

struct Decompiled {
    explicit Decompiled(const dif::File& file, const Overrides& overrides = {}) {
        const auto size = [&](const std::string& name) {
            return overrides.has_image(name) ? std::optional(image::Size{64, 64}) : std::nullopt;
        };
        Diagnostics diagnostics;
        result = decompile::decompile(file, {size}, diagnostics);
        for (const Diagnostic& diagnostic : diagnostics.list()) messages += diagnostic.message + "\n";
        for (const map::Map& map : result.levels) texts.push_back(decompile::to_text(map));
    }

    Compiled again(const Overrides& overrides = {}) const {
        Compiled compiled(texts, overrides);
        REQUIRE_MESSAGE(!compiled.failed, compiled.messages);
        return compiled;
    }
    std::size_t brushes(std::string_view class_name, std::size_t level = 0) const {
        std::size_t count = 0;
        for (const map::Entity& entity : result.levels.at(level).entities)
            count += entity.value("classname") == class_name ? entity.brushes.size() : 0;
        return count;
    }
    bool says(const std::string& text) const { return messages.find(text) != std::string::npos; }

    decompile::Result result;
    std::vector<std::string> texts;
    std::string messages;
};

Compiled block(const dif::Interior& interior) {
    return Compiled(dif::File{.levels = {interior}});
}

// Every surface of each is found in the other, with its texture and alignment. Unless `with_roles`, detail
// may have become structural, which hides the faces under it.
void check_same_look(const Compiled& before, const Compiled& after, bool with_roles = true) {
    if (with_roles) CHECK(after.drawn_area() == doctest::Approx(before.drawn_area()).epsilon(0.001));
    for (const auto& [from, to] : {std::pair(&before, &after), {&after, &before}}) {
        for (const dif::Surface& surface : from->level().surfaces) {
            const std::vector<Vec3> ring = from->ring_of(surface);
            if (geometry::width(ring) < 1) continue;
            // Off centre, where no edge of a symmetrical scene lies.
            const Vec3 point = geometry::centre(ring) * 0.87 + ring[0] * 0.1 + ring[1] * 0.03;
            const dif::Surface *own = from->surface_at(point), *other = to->surface_at(point);
            CAPTURE(fmt::format("{} {} {}", point.x, point.y, point.z));
            const dif::Plane plane = dif::plane_of(from->level(), surface.plane);
            if (own != &surface || from->is_solid(point + Vec3{plane[0], plane[1], plane[2]} * 0.5)) continue;
            REQUIRE(other != nullptr);
            CHECK(to->material_at(point) == from->material_at(point));
            if (with_roles) CHECK(other->flags == own->flags);
            const dif::Vec at{static_cast<float>(point.x / 32), static_cast<float>(point.y / 32),
                              static_cast<float>(point.z / 32)};
            const dif::Texgen &a = from->level().texgens[own->texgen],
                              &b = to->level().texgens[other->texgen];
            CHECK(std::abs(std::remainder(dif::distance(a.u, at) - dif::distance(b.u, at), 1.0)) < 0.001);
            CHECK(std::abs(std::remainder(dif::distance(a.v, at) - dif::distance(b.v, at), 1.0)) < 0.001);
        }
    }
}

// Boxes on a coarse grid, so that many faces overlap, and some slanted brushes.
std::string heap_of_brushes(std::uint64_t seed) {
    Random random(seed);
    std::array<std::string, 2> brushes;
    for (int i = 0; i < 14; ++i) {
        Point min, max;
        for (int axis = 0; axis < 3; ++axis) {
            min[axis] = 32.0 * static_cast<double>(random.below(5));
            max[axis] = min[axis] + 32.0 * static_cast<double>(1 + random.below(3));
        }
        const std::string texture = fmt::format("t{}", random.below(4));
        std::string text = box_text(min, max, texture);
        if (random.below(3) == 0) {
            text.insert(text.rfind('}'),
                        face_text({max[0], max[1] - 21, max[2]}, {max[0] - 13, max[1], max[2]},
                                  {max[0], max[1], max[2] - 17}, "bevel_" + texture));
        }
        brushes[random.below(4) == 0 ? 1 : 0] += text;
    }
    return world(brushes[0]) + entity_text("detail", {}, brushes[1]);
}

void drop_hulls(dif::Interior& level) {
    level.collision = {};
    level.bins = {};
}

void spoil_tree(dif::Interior& level) {
    level.nodes = {{0, dif::leaf_bit, dif::leaf_bit | dif::solid_bit}};
}

const std::string slab = box_text({-64, -64, -16}, {64, 64, 0}, "floor");

TEST_CASE("decompiling gives the designer's brushes back, with the numbers that were typed") {
    std::string text =
        world(slab, {"min_pixels", "77", "light_geometry_scale", "8", "ambient_color", "1 20 30"});
    const std::size_t mapping = text.rfind("floor ") + 6;
    text.replace(mapping, text.find('\n', mapping) - mapping,
                 "[ 0.6 0.8 0 12.5 ] [ 0.8 -0.6 0 -7 ] 0 0.25 1.3");
    const Compiled before(text);
    const Decompiled maps(before.file);
    CHECK(maps.brushes("worldspawn") == 1);
    CHECK(maps.texts[0].starts_with("// Game: Torque\n// Format: Valve\n"));
    CHECK(maps.texts[0].find("floor [ 0.6 0.8 0 12.5 ] [ 0.8 -0.6 0 -7 ] 0 0.25 1.3") != std::string::npos);
    const map::Entity& worldspawn = maps.result.levels[0].entities[0];
    CHECK(worldspawn.value("min_pixels") == "77");
    CHECK(worldspawn.value("light_geometry_scale") == "8");
    CHECK(worldspawn.value("ambient_color") == "1 20 30");
    for (const map::Face& face : worldspawn.brushes[0].faces) {
        for (const Vec3& point : face.points) CHECK((std::abs(point.x) == 64 && std::abs(point.y) == 64));
    }
    CHECK(maps.says("no lights"));
    check_same_look(before, maps.again());
}

TEST_CASE("a heap of overlapping brushes looks the same again, from whatever the file still has") {
    for (std::uint64_t seed = 1; seed <= 8; ++seed) {
        CAPTURE(seed);
        const Compiled before(heap_of_brushes(seed));
        dif::File file = before.file;
        const Decompiled from_hulls(file);
        CHECK(from_hulls.brushes("worldspawn") + from_hulls.brushes("detail") == 14);
        check_same_look(before, from_hulls.again());

        // As Constructor writes them.
        std::ranges::fill(file.levels[0].collision.planes, 0);
        const Decompiled from_points(file);
        CHECK(from_points.brushes("worldspawn") + from_points.brushes("detail") == 14);
        check_same_look(before, from_points.again());

        drop_hulls(file.levels[0]);
        const Decompiled from_leaves(file);
        CHECK(from_leaves.says("from its BSP"));
        CHECK_FALSE(from_leaves.says("plate"));
        const Compiled after = from_leaves.again();
        check_same_look(before, after, false);
        Random random(seed);
        for (int i = 0; i < 200; ++i) {
            const auto along = [&] { return static_cast<double>(random.below(224)) + 0.37; };
            const Vec3 point{along(), along(), along()};
            CHECK(after.is_solid(point) == before.is_solid(point));
        }
    }
}

TEST_CASE("the face that won an overlap wins again, whatever the order of the hulls") {
    const Compiled before(world(slab + box_text({-16, -16, -8}, {16, 96, 0}, "rug")));
    dif::File file = before.file;
    std::ranges::reverse(file.levels[0].collision.hulls);
    const Decompiled maps(file);
    CHECK(maps.brushes("worldspawn") == 2);
    CHECK(maps.again().material_at({1, 2, 0}) == "rug");
    check_same_look(before, maps.again());
}

TEST_CASE("a coarser level comes from its BSP, or from the planes that the original compiler leaves in it") {
    const std::string cross =
        box_text({-64, -8, 0}, {64, 8, 16}, "beam") + box_text({-8, -64, 0}, {8, 64, 32});
    const Compiled coarse(world(cross));
    dif::File file =
        Compiled({world(slab), world(cross, {"detail_number", "1", "min_pixels", "20"})}, {}).file;
    const Decompiled from_leaves(file);
    REQUIRE(from_leaves.texts.size() == 2);
    CHECK(from_leaves.says("level 1 has no hulls"));
    CHECK(from_leaves.again().file.levels.at(1).min_pixels == 20);
    check_same_look(coarse, block(from_leaves.again().file.levels.at(1)));

    file.levels[1] = coarse.level();
    drop_hulls(file.levels[1]);
    file.levels[1].collision.planes = coarse.level().collision.planes;
    const Decompiled from_planes(file);
    CHECK_FALSE(from_planes.says("BSP"));
    CHECK(from_planes.brushes("worldspawn", 1) == 2);
    check_same_look(coarse, block(from_planes.again().file.levels.at(1)));
}

TEST_CASE("surfaces with neither hulls nor a true BSP behind them become plates") {
    const Compiled before(world(room_text({-128, -128, 0}, {128, 128, 128}, true)));
    dif::File file = before.file;
    dif::Interior& level = file.levels[0];
    spoil_tree(level);
    SUBCASE("no hulls") {
        drop_hulls(level);
    }
    SUBCASE("flat hulls") {
        for (dif::Hull& hull : level.collision.hulls) hull.points.count = 3;
    }
    SUBCASE("one hull for all") {
        level.collision.hulls.resize(1);
        level.collision.hulls[0].points.count = level.collision.points.size();
        level.collision.hulls[0].surfaces.count = level.collision.surfaces.size();
    }
    for (dif::Surface& surface : level.surfaces) surface.flags |= dif::surface_detail;
    const Decompiled maps(file);
    CHECK(maps.says("thin plates"));
    CHECK(maps.says("that no brush can be made of") == !level.collision.hulls.empty());
    check_same_look(block(level), maps.again());
}

TEST_CASE("the hull that Constructor makes of a portal does not wall up the doorway") {
    const Point min{-128, -128, 0}, max{128, 128, 128};
    const Compiled open(world(room_text(min, max, true)));
    dif::File file =
        Compiled(world(room_text(min, max, true) + box_text({-32, -144, 0}, {32, -128, 96}, "clip"))).file;
    file.levels[0].collision.hulls.back().surfaces.count = 0;
    file.levels[0].null_surfaces.assign(file.levels[0].null_surfaces.size(), {});
    const Decompiled maps(file);
    CHECK(maps.says("1 hull with no surfaces"));
    CHECK(maps.again().level().collision.hulls.size() == open.level().collision.hulls.size());
    check_same_look(open, maps.again());
}

TEST_CASE("both sides of a sheet are drawn again") {
    dif::File file = Compiled(world(slab)).file;
    dif::Interior& level = file.levels[0];
    for (dif::Vec& point : level.points) point[2] = 0;
    spoil_tree(level);
    drop_hulls(level);
    CHECK(Decompiled(file).again().drawn_area() == doctest::Approx(2 * 128 * 128));
}

TEST_CASE("portals, their ambient light and mirrors come back") {
    for (const char* passes : {"0", "1"}) {
        const Compiled before(
            world(room_text({-128, -128, 0}, {128, 128, 128}, true)) +
            entity_text("portal", {"ambient_light", passes}, doorway_text({-128, -128, 0}, {128, 128, 128})) +
            entity_text("mirror_surface", {"origin", "-128 0 64", "alpha_level", "2"}));
        const Decompiled maps(before.file);
        CHECK_FALSE(maps.says("sealed-rooms"));
        const Compiled after = maps.again();
        CHECK(after.messages.empty());
        for (int y = -150; y < -120; ++y)
            CHECK(after.zone_at({0, y + 0.5, 40}) == before.zone_at({0, y + 0.5, 40}));
        REQUIRE(after.level().mirrors.size() == 1);
        CHECK(after.level().mirrors[0].alpha == before.level().mirrors[0].alpha);
        check_same_look(before, after);
    }
}

TEST_CASE("a sealed room that is drawn is pointed out, even in a file with no zones") {
    const std::string text = world(room_text({-128, -128, 0}, {128, 128, 128}, false));
    const Overrides keep{{{"sealed-rooms", "keep"}}};
    CHECK_FALSE(Decompiled(Compiled(text).file).says("sealed-rooms"));
    CHECK_FALSE(
        Decompiled(Compiled(world(room_text({0, 0, 0}, {128, 128, 128}, true))).file).says("sealed-rooms"));
    const Compiled before(text, keep);
    dif::File file = before.file;
    CHECK(Decompiled(file).says("sealed-rooms"));
    check_same_look(before, Decompiled(file).again(keep));
    file.levels[0].zoning.zones.resize(1);
    CHECK(Decompiled(file).says("sealed-rooms"));
}

TEST_CASE("collision, clip and vehicle brushes stay unseen, for every target") {
    const std::string step = box_text({0, 0, 0}, {32, 32, 8}, "NULL");
    for (const char* target : {"tge", "mbu", "tribes2"}) {
        CAPTURE(target);
        const Overrides options{{{"target", target}}};
        const Compiled clipped(world(slab + box_text({-32, -32, -4}, {0, 0, 64}, "clip")), options);
        const Compiled after = Decompiled(clipped.file).again(options);
        CHECK(after.level().collision.hulls.size() == 2);
        CHECK_FALSE(after.is_solid({-16, -16, 32}));

        const Compiled replaced(
            world(slab) + entity_text("collision", {}, step) + entity_text("vehicle_collision", {}, step),
            options);
        const Decompiled maps(replaced.file);
        CHECK(maps.brushes("collision") == 1);
        CHECK(maps.brushes("vehicle_collision") == 1);
        CHECK(maps.brushes("worldspawn") == 1);
        CHECK(maps.again(options).level().collision.hulls.at(0).max == dif::Vec{1, 1, 0.25});
        CHECK(maps.again(options).material_at({16, 16, 0}) == "floor");
    }
}

std::string door(const std::string& name, double x, const std::vector<std::string>& keys = {}) {
    std::vector<std::string> all{"name", name, "datablock", "PathedDefault"};
    all.insert(all.end(), keys.begin(), keys.end());
    return entity_text("door_elevator", all,
                       box_text({x, 0, 8}, {x + 32, 32, 16}, "lift") +
                           box_text({x, 0, 8}, {x + 4, 4, 12}, "ORIGIN")) +
           entity_text("path_node",
                       {"origin", fmt::format("{} 0 0.1", x), "next_time", "1500", "smoothing", "2"}) +
           entity_text("path_node", {"origin", "0 0 96", "next_time", "0"});
}

std::string trigger(const std::string& name) {
    return entity_text("trigger", {"name", name, "datablock", "Goto", "targetTime", "5"},
                       box_text({0, 0, 0}, {16, 24, 40}, "TRIGGER"));
}

TEST_CASE("doors, paths, triggers, force fields and entities are stored again byte for byte") {
    const std::string text =
        world(slab) +
        entity_text("Gem", {"origin", "1.5 2 3", "game_class", "Item", "Text", "say \\\"hi\\\" {}"}) +
        entity_text("ai_special_node", {"origin", "8 8 8", "name", "chute"}) +
        entity_text("force_field", {"name", "gate", "color", "9 8 7", "trigger0_name", "free"},
                    box_text({0, 0, 0}, {4, 64, 64})) +
        trigger("free") + door("a", 100, {"trigger0_name", "both"}) + trigger("both") + trigger("own") +
        door("b", 200, {"trigger0_name", "both", "initialPosition", "7"});
    for (const char* target : {"tge", "tribes2"}) {
        CAPTURE(target);
        const Overrides options{{{"target", target}}};
        dif::File before = Compiled(text, options).file, after = Decompiled(before).again(options).file;
        REQUIRE(before.path_followers.size() == 2);
        REQUIRE(after.sub_objects.size() == 2);
        REQUIRE(after.force_fields.size() == 1);
        check_same_look(block(before.sub_objects[1]), block(after.sub_objects[1]));
        CHECK(after.force_fields[0].shape.bounds.max == before.force_fields[0].shape.bounds.max);
        after.levels = before.levels;
        after.sub_objects = before.sub_objects;
        after.force_fields[0].shape = before.force_fields[0].shape;
        CHECK((dif::write(after) == dif::write(before)));
    }
}

TEST_CASE("text from the file stays text, and what a map cannot hold is reported") {
    dif::File file = Compiled(world(slab)).file;
    file.levels[0].materials.back() = "..\\art\\two \"words\"\n}";
    file.entities = {{"Sign", "Shape", {}, {{"text", "a\"\n}\n{"}, {"origin", "9 9 9"}, {"kept", "// yes"}}},
                     {"worldspawn", "junk"}};
    file.triggers = {{"shapeless"}};
    const Decompiled maps(file);
    CHECK(maps.says("cannot hold the property 'text'"));
    CHECK(maps.says("left out 1 game entity"));
    CHECK(maps.says("the trigger 'shapeless' is no box"));
    const Compiled after = maps.again();
    CHECK(after.material_at({1, 2, 0}) == "art/two _words__}");
    REQUIRE(after.file.entities.size() == 1);
    CHECK(after.file.entities[0].position == dif::Vec{});
    CHECK(after.file.entities[0].properties.size() == 1);
}

TEST_CASE("a missing image is named once, and too much work is refused") {
    const Compiled before(world(slab + box_text({0, 0, 0}, {8, 8, 8})));
    const Overrides no_floor{.has_image = [](std::string_view name) { return name != "floor"; }};
    CHECK(Decompiled(before.file, no_floor).result.missing_images == std::vector<std::string>{"floor"});
    Diagnostics diagnostics;
    CHECK_THROWS_WITH_AS(decompile::decompile(before.file, {.max_steps = 50}, diagnostics),
                         doctest::Contains("limit of 50 steps"), Error);
}

TEST_CASE("whatever the reader accepts of a damaged file becomes a map that reads back") {
    const Bytes whole = read_file(source_path("tests/fuzz/seeds/entities.dif"));
    Random random(1);
    int accepted = 0;
    for (int i = 0; i < 300; ++i) {
        Bytes bytes = whole;
        for (int k = 0; k < 4; ++k) bytes[random.below(bytes.size())] = static_cast<char>(random.below(256));
        dif::File file;
        try {
            file = dif::read(bytes);
        } catch (const Error&) {
            continue;
        }
        ++accepted;
        for (const std::string& text : Decompiled(file).texts) {
            Diagnostics diagnostics;
            map::read(text, diagnostics);
            CHECK_FALSE(diagnostics.failed());
        }
    }
    CHECK(accepted > 10);
}

}  // namespace
}  // namespace difbuild::test
