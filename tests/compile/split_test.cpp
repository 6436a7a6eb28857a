// A map in parts is the same place as the map in one piece.
#include "compile/split/split.h"

#include <fmt/core.h>

#include <map>

#include "base/data/random.h"
#include "compile/light/light.h"
#include "compile/units.h"
#include "compiled.h"
#include "formats/dif/queries.h"

namespace difbuild::test {
namespace {

using namespace compile;

// The detail levels of one interior, compiled up to linking, so that tests can put seams where they like.
class Uncut {
public:
    explicit Uncut(const std::vector<std::string>& maps) {
        for (const std::string& map : maps) {
            Source source = parse(map, {}, diagnostics_);
            CompiledLevel& level = levels_.emplace_back(CompiledLevel{block_of(source.world),
                                                                      {},
                                                                      source.collision,
                                                                      source.entities,
                                                                      source.textures,
                                                                      {},
                                                                      &diagnostics_});
            for (const Model& door : source.parts) level.parts.push_back(block_of(door));
            level.sizes.entries.items.resize(source.textures.names.size());
        }
    }

    Compiled whole() const { return reread({link(levels_, {}).file})[0]; }
    std::vector<Compiled> cut(const Region& space, Target target = Target::tge) const {
        return reread(link_cut_at(levels_, space, {.target = target, .may_split = true}));
    }
    std::vector<Compiled> as_needed() const {
        Parts parts = link_in_parts(levels_, {.may_split = true});
        parts.others.insert(parts.others.begin(), parts.first.file);
        return reread(parts.others);
    }

private:
    Block block_of(const Model& model) {
        const Surfaces surfaces =
            build_surfaces(model.solids, build_bsp(model.solids, {}, diagnostics_), model.shading);
        return {model.solids, model.texturing, surfaces,
                light(model.solids, model.shading, surfaces, model.lights, {})};
    }

    std::vector<Compiled> reread(const std::vector<dif::File>& files) const {
        REQUIRE(!diagnostics_.failed());
        std::vector<Compiled> parts;
        parts.reserve(files.size());
        for (const dif::File& file : files) parts.emplace_back(dif::read(dif::write(file)));
        return parts;
    }

    Diagnostics diagnostics_;
    std::vector<CompiledLevel> levels_;
};

Region seam(int axis, double map_units, const Region& below = {}, const Region& above = {}) {
    return {axis, map_units / 32, {below, above}};
}

std::string ground() {
    return box_text({-320, -320, -32}, {320, 320, -16});
}

// A room behind a portal, on a ground that it shares with a leaning column. A lamp in the room shines out.
std::string yard() {
    std::string column = "{\n";
    const auto rim = [](int i, double z) {
        return Point{220 + 60 * std::cos(i * 0.8976) + z / 5, -200 + 60 * std::sin(i * 0.8976), z};
    };
    for (int i = 0; i < 7; ++i) column += face_text(rim(i, 100), rim(i, -20), rim(i + 1, -20));
    column +=
        face_text(rim(2, -20), rim(1, -20), rim(0, -20)) + face_text(rim(0, 100), rim(1, 100), rim(2, 100));
    return portalled_room({"ambient_color", "20 20 20"}, ground() + column + "}\n") +
           entity_text("detail", {}, box_text({-40, -30, 0}, {50, 20, 40})) +
           entity_text("light_omni", {"origin", "10 -70 80", "falloff2", "400"}) +
           entity_text("light_omni", {"origin", "-60 60 90", "falloff2", "200", "alarm_type", "1"});
}

// Every third seam is on the map's grid, where it lies on faces. The others leave room for the probes.
Region random_seams(Random& random, int depth, geometry::Box box = {{-250, -250, -30}, {280, 250, 140}}) {
    if (depth == 0) return {};
    const int axis = static_cast<int>(random.below(3));
    double at = std::floor(random.between(box.min[axis], box.max[axis])) + random.between(0.2, 0.8);
    if (random.below(3) == 0) at = 16 * std::round(at / 16);
    if (at < box.min[axis] + 8 || at > box.max[axis] - 8) return {};
    geometry::Box below = box, above = box;
    below.max[axis] = above.min[axis] = at;
    const Region lower = random_seams(random, depth - 1, below);
    return seam(axis, at, lower, random_seams(random, depth - 1, above));
}

void each_cut_yard(const std::function<void(const Compiled&, const std::vector<Compiled>&, Random&)>& check) {
    const Uncut map({yard()});
    const Compiled whole = map.whole();
    const char* more = std::getenv("DIFBUILD_SEEDS");
    for (std::uint64_t seed = 1; seed <= (more != nullptr ? std::stoull(more) : 6); ++seed) {
        INFO("seed ", seed);
        Random random(seed);
        check(whole, map.cut(random_seams(random, 3)), random);
    }
}

Vec3 in_map_units(const dif::Vec& point) {
    return Vec3{point[0], point[1], point[2]} * 32;
}

bool is_in_hull(const Compiled& compiled, const Vec3& point) {
    const dif::Interior& level = compiled.level();
    return std::ranges::any_of(level.collision.hulls, [&](const dif::Hull& hull) {
        return std::ranges::all_of(dif::faces_of(level.collision, hull, level.points), [&](const auto& face) {
            std::vector<Vec3> ring;
            std::ranges::transform(face, std::back_inserter(ring), in_map_units);
            return dot(geometry::area_vector(ring), point - ring[0]) < 0;
        });
    });
}

template <class Items>
bool lists(const Items& items, dif::Run run, std::size_t value) {
    return std::ranges::count(Slice{run.start, run.count}.of(items), value) > 0;
}

TEST_CASE("what is solid in the whole is solid in just one part, to rays and to bodies") {
    each_cut_yard([](const Compiled& whole, const std::vector<Compiled>& parts, Random& random) {
        int wrong = 0;
        for (int i = 0; i < 120; ++i) {
            const Vec3 point{random.between(-200, 330), random.between(-330, 200),
                             random.between(-40, i % 2 == 0 ? 20 : 160)};
            const int expected = whole.is_solid(point) ? 1 : 0;
            wrong +=
                std::ranges::count_if(parts, [&](auto& part) { return part.is_solid(point); }) != expected;
            wrong +=
                std::ranges::count_if(parts, [&](auto& part) { return is_in_hull(part, point); }) != expected;
        }
        CHECK(wrong == 0);
    });
}

// Those that no other surface of any part has, end for end, the opposite way.
std::size_t count_open_edges(const std::vector<Compiled>& parts) {
    std::map<std::pair<dif::Vec, dif::Vec>, int> balance;
    for (const Compiled& part : parts) {
        for (const dif::Surface& surface : part.level().surfaces) {
            if ((surface.flags & dif::surface_detail) != 0) continue;
            const std::vector<dif::Vec> ring = dif::ring_of(part.level(), surface);
            for (std::size_t i = 0; i < ring.size(); ++i) {
                const dif::Vec &from = ring[i], &to = ring[(i + 1) % ring.size()];
                balance[std::minmax(from, to)] += from < to ? 1 : -1;
            }
        }
    }
    return std::ranges::count_if(balance, [](const auto& edge) { return edge.second != 0; });
}

TEST_CASE("the parts' surfaces cover the whole's once, and meet corner to corner") {
    each_cut_yard([](const Compiled& whole, const std::vector<Compiled>& parts, Random&) {
        double area = 0;
        for (const Compiled& part : parts) area += part.drawn_area();
        CHECK(area == doctest::Approx(whole.drawn_area()).epsilon(1e-6));
        CHECK(count_open_edges(parts) == 0);
    });
}

TEST_CASE("each surface of a part is lit as in the whole, and its zone, its leaf and one hull list it") {
    each_cut_yard([](const Compiled& whole, const std::vector<Compiled>& parts, Random& random) {
        int differently_lit = 0, unlisted = 0;
        for (const Compiled& part : parts) {
            const dif::Interior& level = part.level();
            for (std::size_t i = 0; i < level.surfaces.size(); ++i) {
                unlisted += std::ranges::count(level.collision.surfaces, i) != 1;
                const std::vector<Vec3> ring = part.ring_of(level.surfaces[i]);
                if (geometry::width(ring) < 2) continue;
                const Vec3 middle = geometry::centre(ring),
                           step = normalized(geometry::area_vector(ring)) / 8;
                const Vec3 point = middle * 0.6 + ring[0] * 0.2731 + ring[1] * 0.1269;
                if (random.below(4) == 0) {
                    const bool alarm = random.below(2) == 0;
                    differently_lit += part.light_at(point, alarm) != whole.light_at(point, alarm);
                }
                const std::uint32_t behind = dif::leaf_at(level, to_world(point - step, 32));
                unlisted += !part.is_solid(point - step) ||
                            !lists(level.leaf_surfaces, level.solid_leaves.at(behind & 0xFFFF), i);
                if (const int zone = part.zone_at(point + step); zone >= 0)
                    unlisted += !lists(level.zoning.surfaces, level.zoning.zones.at(zone).surfaces, i);
            }
        }
        CHECK(differently_lit == 0);
        CHECK(unlisted == 0);
    });
}

TEST_CASE("a room that a seam cuts is a zone in each part, and sees the other through a portal") {
    const std::vector<Compiled> parts = Uncut({portalled_room()}).cut(seam(1, 40));
    REQUIRE(parts.size() == 2);
    CHECK(parts[0].zone_at({0, 30, 64}) == 1);
    CHECK(parts[1].zone_at({0, 50, 64}) == 1);
    // The doorway is in the first.
    CHECK(parts[0].level().zoning.portals.size() == 2);
    REQUIRE(parts[1].level().zoning.portals.size() == 1);
    const dif::Interior& level = parts[1].level();
    const dif::Portal& portal = level.zoning.portals[0];
    CHECK(portal.zone_front == 0);
    CHECK(dif::plane_of(level, portal.plane)[1] == -1);
    geometry::Box opening;
    for (const dif::Vec& point : dif::ring_of(level, level.zoning.fans[0])) opening.add(in_map_units(point));
    CHECK(opening.size() == Vec3{256, 0, 128});
    for (const Compiled& part : parts) {
        // Neither part's box reaches the other's room.
        CHECK(part.zone_at({0, 39.5, 64}) == 0);
        CHECK(part.zone_at({0, 40.5, 64}) == 0);
    }
    CHECK(parts[0].level().bounds.max[1] == level.bounds.min[1]);
    CHECK((parts[1].surface_at({0, 41, 0})->flags & dif::surface_outside_visible) == 0);
}

TEST_CASE("an animated light plays on both sides of a seam") {
    const Uncut map({world(box_text({-96, 0, -16}, {96, 64, 0})) +
                     entity_text("light_strobe", {"name", "blink", "origin", "20 30 40"})});
    // What the light adds to the floor's lumel at this point, when it is on.
    const auto intensity = [](const Compiled& compiled, const Vec3& point) {
        const dif::Interior& level = compiled.level();
        const dif::Surface& floor = *compiled.surface_at(point);
        const dif::Texgen texgen = dif::lightmap_texgen(level, floor).value_or(dif::Texgen{});
        const image::Size sheet = image::read_size(level.lighting.sheets.at(floor.normal_sheet).png);
        const auto texel = [&](const dif::Plane& axis, std::uint32_t side) {
            return static_cast<std::size_t>(dif::distance(axis, to_world(point, 32)) *
                                            static_cast<float>(side));
        };
        const dif::StateData& on = level.lighting.state_data.at(level.lighting.states.at(1).data.start);
        REQUIRE(&level.surfaces.at(on.surface) == &floor);
        return static_cast<std::uint8_t>(level.lighting.intensity_maps.at(
            on.map_offset + (texel(texgen.v, sheet.height) - floor.rectangle.y) * floor.rectangle.width +
            texel(texgen.u, sheet.width) - floor.rectangle.x));
    };
    const Compiled whole = map.whole();
    const std::vector<Compiled> parts = map.cut(seam(0, 50));
    for (const Vec3& point : {Vec3{-20, 10, 0}, Vec3{45, 50, 0}, Vec3{55, 50, 0}, Vec3{70, 10, 0}}) {
        CHECK(intensity(whole, point) > 0);
        CHECK(intensity(parts[point.x < 50 ? 0 : 1], point) == intensity(whole, point));
    }
    CHECK(parts[1].level().lighting.names == whole.level().lighting.names);
}

TEST_CASE("doors, triggers and entities stay in the first part, and a mirror goes with its face") {
    const std::vector<Compiled> parts =
        Uncut({portalled_room() + entity_text("door_elevator", {}, box_text({64, 0, 0}, {96, 8, 96})) +
               entity_text("trigger", {}, box_text({64, 0, 0}, {96, 64, 64}, "TRIGGER")) +
               entity_text("GemItem", {"game_class", "Item", "origin", "100 0 64"}) +
               entity_text("mirror_surface", {"origin", "100 128 64"})})
            .cut(seam(0, 0));
    for (std::size_t i = 0; i < parts.size(); ++i) {
        const dif::File& file = parts[i].file;
        for (const std::size_t count : {file.sub_objects.size(), file.path_followers.size(),
                                        file.triggers.size(), file.entities.size()})
            CHECK(count == (i == 0 ? 1 : 0));
        REQUIRE(file.levels[0].mirrors.size() == 1);
        CHECK(file.levels[0].mirrors[0].zone == 1);
        CHECK(file.levels[0].mirrors[0].centroid[1] == 4);
    }
}

TEST_CASE("collision brushes are cut too, and a part without one does not collide with its walls instead") {
    const std::string pad = box_text({-64, -64, 0}, {64, 64, 8});
    const std::vector<Compiled> parts = Uncut({world(ground()) + entity_text("collision", {}, pad) +
                                               entity_text("vehicle_collision", {}, pad)})
                                            .cut(seam(0, 0, {}, seam(0, 200)));
    CHECK(is_in_hull(parts[0], {-10, 0, 4}));
    CHECK(!is_in_hull(parts[0], {10, 0, 4}));
    CHECK(is_in_hull(parts[1], {10, 0, 4}));
    CHECK(parts[2].is_solid({250, 100, -20}));
    CHECK(!is_in_hull(parts[2], {250, 100, -20}));
    for (const Compiled& part : parts) CHECK(part.file.vehicle.collision.hulls.size() == 1);
}

TEST_CASE("detail levels are cut at the same seams, whatever their scale, and none is left empty") {
    const std::string tower = box_text({200, 200, -16}, {264, 264, 200});
    const std::vector<Compiled> parts = Uncut({world(box_text({-160, -160, -16}, {160, 160, -8}),
                                                     {"detail_number", "1", "geometry_scale", "16"}),
                                               world(ground() + tower, {"min_pixels", "400"})})
                                            .cut(seam(0, 64, {}, seam(2, 100)));
    REQUIRE(parts[0].file.levels.size() == 2);
    REQUIRE(parts[1].file.levels.size() == 2);
    CHECK(parts[2].file.levels.size() == 1);
    for (std::size_t level = 0; level < 2; ++level) {
        CHECK(parts[0].file.levels[level].bounds.max[0] == 2);
        CHECK(parts[1].file.levels[level].bounds.min[0] == 2);
        CHECK(parts[1].file.levels[level].collision.hulls.empty() == (level == 1));
    }
}

TEST_CASE("no part has just one surface, which some engines misread") {
    const std::string slab = box_text({0, 0, 0}, {256, 64, 8}, "NULL");
    const std::size_t top = slab.rfind("NULL");
    for (const Compiled& part :
         Uncut({world(std::string(slab).replace(top, 4, "wall"))}).cut(seam(0, 40), Target::mbg))
        CHECK(part.level().surfaces.size() == 2);
}

TEST_CASE("too many zones are split between the rooms, and each part switches levels where the whole would") {
    const std::vector<Compiled> parts =
        Uncut({row_of_rooms(dif::max_zones), world(box_text({0, 0, 0}, {256.0 * dif::max_zones, 128, 128}),
                                                   {"detail_number", "1", "min_pixels", "100"})})
            .as_needed();
    REQUIRE(parts.size() == 2);
    const dif::Interior &first = parts[0].level(), &second = parts[1].level();
    CHECK(first.zoning.zones.size() + second.zoning.zones.size() == dif::max_zones + 2);
    CHECK(first.zoning.portals.size() + second.zoning.portals.size() == dif::max_zones);
    CHECK(first.min_pixels == doctest::Approx(250 / 2.0).epsilon(0.1));
    CHECK(parts[0].file.levels.at(1).min_pixels == doctest::Approx(100 / 2.0).epsilon(0.1));
}

}  // namespace
}  // namespace difbuild::test
