// The light stage gives the same bytes whatever its last run was, and on every instruction set.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "base/data/serial.h"
#include "base/text/text.h"
#include "compile/light/light.h"
#include "compile/light/packing.h"
#include "compile/parse/parse.h"
#include "seeds.h"
#include "support/maps.h"

namespace difbuild::test {
namespace {

using namespace compile;

Point point_of(const Vec3& point) {
    return {point.x, point.y, point.z};
}

// Keys and values, with | between them.
constexpr std::array world_controls{"", "_sunlight|90|_sunlight_mangle|20 -15 0", "_sunlight2|80|_bounce|0",
                                    "_dirt|1|_minlight|40|_dirtdepth|400",
                                    "_phong_angle|100|_sunlight|70|_sunlight_penumbra|9"};
constexpr std::array group_controls{"", "_shadow|-1", "_phong_angle|95", "_minlight|70|_dirt|-1",
                                    "_bounce|-1"};
constexpr std::array lamp_controls{
    "", "delay|2", "_deviance|40|_dirt|1", "_surface|tube", "delay|4|light|50", "mangle|30 -40 0|angle|100"};

std::vector<std::string> with(std::string_view controls, std::vector<std::string> keys) {
    for (const std::string_view word : split(controls, "|")) keys.emplace_back(word);
    return keys;
}

// Three yards with things and lights in them. The first two are within each other's reach, and the third is
// far off.
class Hamlet {
public:
    explicit Hamlet(std::uint64_t seed, bool is_steered = false) : random_(seed), is_steered_(is_steered) {
        for (int i = 0; i < 9; ++i) things_.push_back(new_thing());
        for (int i = 0; i < 6; ++i) lights_.push_back(new_light());
    }

    // Says what it did.
    std::string edit() {
        const auto any = [&](auto& items) {
            return items.begin() + static_cast<int>(random_.below(items.size()));
        };
        switch (random_.below(is_steered_ ? 16 : 12)) {
            case 0: things_.insert(any(things_), new_thing()); return "a brush added";
            case 1:
                if (things_.size() > 1) things_.erase(any(things_));
                return "a brush removed";
            case 2:
            case 3: any(things_)->place += step(); return "a brush moved";
            case 4: {
                std::string& texture = any(things_)->texture;
                texture = texture == "NULL" ? "wall" : "NULL";
                return "a brush hidden or shown";
            }
            case 5: any(things_)->glow += 40; return "a glow changed";
            case 6: lights_.insert(any(lights_), new_light()); return "a light added";
            case 7:
                if (lights_.size() > 1) lights_.erase(any(lights_));
                return "a light removed";
            case 8:
                std::reverse(lights_.begin(), lights_.end());
                std::reverse(things_.begin(), things_.end());
                return "the order reversed";
            case 9: ambient_ = static_cast<int>(random_.below(60)); return "the ambient colour changed";
            case 12:
                any(things_)->controls = random_.below(group_controls.size());
                return "a group's controls changed";
            case 13:
                any(lights_)->controls = random_.below(lamp_controls.size());
                return "a lamp's controls changed";
            case 14: controls_ = random_.below(world_controls.size()); return "the world's controls changed";
            case 15: any(things_)->texture = "tube"; return "a brush given the glowing texture";
            default: any(lights_)->place += step(); return "a light moved";
        }
    }

    std::string text() const {
        std::string brushes = room_text(point_of(room.min), point_of(room.max), true), entities;
        for (const Vec3& yard : yards)
            brushes += box_text(point_of(yard - Vec3{160, 160, 32}), point_of(yard + Vec3{160, 160, -16}));
        for (const Thing& thing : things_) {
            const std::string box =
                box_text(point_of(thing.place), point_of(thing.place + thing.size), thing.texture);
            if (thing.glow == 0 && thing.controls == 0) {
                brushes += box;
                continue;
            }
            entities += entity_text("sgLightingScaleEntity",
                                    with(group_controls.at(thing.controls),
                                         {"light_geometry_scale", "16", "self_illumination_color",
                                          fmt::format("{} 0 0", thing.glow)}),
                                    box);
        }
        for (const Light& light : lights_) {
            entities += entity_text(
                light.class_name,
                with(
                    lamp_controls.at(light.controls),
                    {"origin", fmt::format("{} {} {}", light.place.x, light.place.y, light.place.z),
                     "falloff2", std::to_string(light.reach), "color", light.colour, "alarm_type",
                     std::to_string(light.alarm_type), "direction", "0 1 -2", "theta", "0.6", "phi", "1.2"}));
        }
        return entity_text(
                   "worldspawn",
                   with(world_controls.at(controls_), {"ambient_color", fmt::format("{} 20 10", ambient_)}),
                   brushes) +
               entities + entity_text("portal", {}, doorway_text(point_of(room.min), point_of(room.max))) +
               // A ramp.
               entity_text("detail", {},
                           "{\n" + face_text({1100, 100, -16}, {1100, 0, -16}, {1200, 0, -16}) +
                               face_text({1200, 0, -16}, {1100, 0, -16}, {1100, 0, 30}) +
                               face_text({1100, 100, 30}, {1100, 100, -16}, {1200, 100, -16}) +
                               face_text({1100, 0, 30}, {1100, 0, -16}, {1100, 100, -16}) +
                               face_text({1200, 100, -16}, {1200, 0, -16}, {1100, 0, 30}) + "}\n");
    }

private:
    static constexpr std::array<Vec3, 3> yards{{{840, 0, 0}, {1180, 0, 0}, {3600, 200, 0}}};
    static constexpr Box room{{760, 0, 0}, {900, 120, 128}};

    struct Thing {
        Vec3 place;
        Vec3 size;
        std::string texture = "wall";
        int glow = 0;
        std::size_t controls = 0;
    };
    struct Light {
        Vec3 place;
        std::string class_name;
        int reach = 0;
        std::string colour;
        int alarm_type = 0;
        std::size_t controls = 0;
    };

    double between(int least, int most) { return least + static_cast<double>(random_.below(most - least)); }
    std::size_t any_of(std::span<const char* const> controls) {
        return is_steered_ ? random_.below(controls.size()) : 0;
    }
    Vec3 step() { return {between(-40, 40), between(-40, 40), between(0, 12)}; }
    Vec3 new_place() {
        return yards.at(random_.below(yards.size())) +
               Vec3{between(-150, 120), between(-150, 120), between(-16, 100)};
    }
    Thing new_thing() {
        return {
            new_place(), {between(2, 70), between(2, 70), between(2, 40)}, "wall", 0, any_of(group_controls)};
    }
    Light new_light() {
        constexpr std::array classes{"light_omni", "light_omni", "light_omni", "light_constructor",
                                     "light_pulse"};
        constexpr std::array reaches{120, 200, 300, 500, 4000};
        return {new_place(),
                classes.at(random_.below(classes.size())),
                reaches.at(random_.below(reaches.size())),
                fmt::format("{} 90 60", between(20, 200)),
                static_cast<int>(random_.below(3)),
                any_of(lamp_controls)};
    }

    Random random_;
    bool is_steered_;
    std::size_t controls_ = any_of(world_controls);
    std::vector<Thing> things_;
    std::vector<Light> lights_;
    int ambient_ = 30;
};

struct Unlit {
    Bytes lit(const LightSettings& settings) const {
        return encode(light(*shape.solids, *shape.shading, *shape.surfaces, lights, settings));
    }
    Bytes lit(const LightSettings& settings, std::shared_ptr<LightMemo>& memo) const {
        return encode(light(shape, lights, settings, memo));
    }

    LitShape shape;
    Lights lights;
};

// As in a watch, a shape that is equal to the last is the same object.
Unlit compiled(const std::string& text, const LitShape& last = {}) {
    Diagnostics diagnostics;
    const Model world = parse(text, {}, diagnostics).world;
    REQUIRE_FALSE(diagnostics.failed());
    if (last.solids && encode(*last.solids) == encode(world.solids) &&
        encode(*last.shading) == encode(world.shading))
        return {last, world.lights};
    const Bsp bsp = build_bsp(world.solids, {}, diagnostics);
    return {{std::make_shared<Solids>(world.solids), std::make_shared<Shading>(world.shading),
             std::make_shared<Surfaces>(build_surfaces(world.solids, bsp, world.shading))},
            world.lights};
}

void check_edits(const LightSettings& settings, int edits, bool is_steered = false, std::uint64_t first = 0) {
    for (std::uint64_t seed = first; seed < first + seed_count(2); ++seed) {
        Hamlet hamlet(seed, is_steered);
        Unlit level = compiled(hamlet.text());
        std::shared_ptr<LightMemo> memo;
        Bytes last = level.lit(settings, memo);
        int visible = 0;
        for (int step = 0; step < edits; ++step) {
            const std::string edit = hamlet.edit();
            INFO("seed ", seed, ", step ", step, ": ", edit);
            level = compiled(hamlet.text(), level.shape);
            const Bytes fresh = level.lit(settings);
            REQUIRE((level.lit(settings, memo) == fresh));
            visible += fresh != last ? 1 : 0;
            last = fresh;
        }
        CHECK(visible > edits / 3);
    }
}

// Reuse does not depend on the number of rays.
constexpr RayBudget few_rays{4, 2};

TEST_CASE("after random edits, classic lighting is that of a first run") {
    check_edits({}, 16);
}

TEST_CASE("after random edits, smooth lighting is that of a first run") {
    check_edits({LightingModel::smooth, few_rays, few_rays}, 8);
}

// In the first of these seeds, a lamp moves near a curve that is cut into several surfaces.
TEST_CASE("after random edits among the controls, smooth lighting is that of a first run") {
    check_edits({LightingModel::smooth, few_rays, few_rays}, 8, true, 27);
}

TEST_CASE("a memo of other settings is not taken for one of these") {
    const Unlit level = compiled(Hamlet(1).text());
    std::shared_ptr<LightMemo> memo;
    for (const LightingModel model : {LightingModel::none, LightingModel::smooth, LightingModel::classic}) {
        const LightSettings settings{model, few_rays, few_rays};
        CHECK((level.lit(settings, memo) == level.lit(settings)));
    }
}

TEST_CASE("every instruction set casts the same shadows") {
    for (std::uint64_t seed = 0; seed < seed_count(2); ++seed) {
        INFO("seed ", seed);
        // With lumels this small, a lightmap has many tiles.
        std::string text = Hamlet(seed).text();
        text.insert(text.find("\"ambient_color\""), "\"light_geometry_scale\" \"8\"\n");
        const Unlit level = compiled(text);
        const Bytes best = level.lit({});
        for (const InstructionSet set : {InstructionSet::scalar, InstructionSet::ssse3}) {
            if (set < best_instruction_set()) CHECK((level.lit({.instructions = set}) == best));
        }
    }
}

TEST_CASE("lightmaps are packed apart, and a new one disturbs only the sheets near it") {
    Random random(1);
    std::vector<dif::Rectangle> rectangles;
    std::vector<Vec3> places;
    for (int i = 0; i < 3000; ++i) {
        const auto height = static_cast<std::uint32_t>(2 + random.below(i % 100 == 0 ? 250 : 70));
        rectangles.push_back({0, 0, static_cast<std::uint32_t>(2 + random.below(height - 1)), height});
        places.push_back(random_vector(random, 4000));
    }
    const auto place = [&](std::uint32_t i) { return places[i]; };
    const std::vector<PackedSheet> before = pack_by_place(rectangles, place, 32);

    std::size_t packed = 0, faults = 0;
    for (const PackedSheet& sheet : before) {
        CHECK(sheet.size.width <= sheet.size.height);
        packed += sheet.rectangles.size();
        constexpr std::uint32_t border = lightmap_border;
        for (const std::uint32_t i : sheet.rectangles) {
            const dif::Rectangle& a = rectangles[i];
            faults += a.x < border || a.y < border || a.x + a.width + border >= sheet.size.width ||
                      a.y + a.height + border >= sheet.size.height;
            for (const std::uint32_t k : sheet.rectangles) {
                const dif::Rectangle& b = rectangles[k];
                faults += k != i && a.x < b.x + b.width + 2 * border && b.x < a.x + a.width + 2 * border &&
                          a.y < b.y + b.height + 2 * border && b.y < a.y + a.height + 2 * border;
            }
        }
    }
    CHECK(packed == rectangles.size());
    CHECK(faults == 0);

    rectangles.push_back({0, 0, 90, 90});
    places.push_back({100, 100, 100});
    std::size_t disturbed = 0;
    for (const PackedSheet& sheet : pack_by_place(rectangles, place, 32)) {
        const auto is_same = [&](const PackedSheet& other) { return other.rectangles == sheet.rectangles; };
        disturbed += std::none_of(before.begin(), before.end(), is_same) ? 1 : 0;
    }
    CHECK(before.size() > 50);
    CHECK(disturbed <= 12);
}

}  // namespace
}  // namespace difbuild::test
