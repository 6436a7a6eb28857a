#include "formats/dif/dif.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>

#include "base/data/random.h"
#include "base/data/serial.h"
#include "base/diagnostics/diagnostic.h"
#include "formats/dif/limits.h"
#include "formats/dif/queries.h"
#include "formats/image/image.h"
#include "support/files.h"
#include "support/paths.h"

namespace difbuild::dif {
namespace {

// Solid below z = 0, with one square on top, and one of every other record.
File floor_tile(std::uint32_t version) {
    Interior it{.version = version, .min_pixels = 250};
    it.normals = {{0, 0, 1}};
    it.planes = {{0, 0}};
    it.points = {{0, 0, 0}, {0, 1, 0}, {1, 1, 0}, {1, 0, 0}};
    it.texgens = {{{1, 0, 0, 0}, {0, 1, 0, 0}}};
    it.materials = {"stone/NULL", "stone/Floor", "FLOOR"};
    it.windings = {0, 1, 3, 2};
    it.nodes = {{0, leaf_bit, leaf_bit | solid_bit}};
    it.solid_leaves = {{0, 1}};
    it.leaf_surfaces = {0};
    it.surfaces = {{.winding = {0, 4}, .fan_mask = 15}};
    const Interior shape{.normals = it.normals,
                         .planes = it.planes,
                         .points = it.points,
                         .windings = it.windings,
                         .surfaces = it.surfaces};
    it.surfaces[0].material = 1;
    it.surfaces[0].rectangle = {2, 2, 3, 3};
    it.zoning.zones = {{.surfaces = {0, 1}}};
    it.zoning.surfaces = {0};
    it.lighting.border = 2;
    it.lighting.sheets = {{image::write_png({8, 8, 3, std::vector<std::uint8_t>(192)}), true}};
    return {.preview_png = it.lighting.sheets[0].png,
            .levels = {it},
            .sub_objects = {it},
            .triggers = {{"gate", "Switch", {{"a", "b"}}}},
            .path_followers = {{.name = "lift", .triggers = {0}, .waypoints = {{{1, 2, 3}, 500, 1}}}},
            .force_fields = {{"field", {"gate"}, {1, 2, 3, 4}, shape}},
            .ai_nodes = {{"guard", {4, 5, 6}}},
            .vehicle = {.null_surfaces = {{{0, 4}}}, .points = it.points, .byte_counts = version == 0},
            .entities = {{"Gem", "Item", {7, 8, 9}, {{"skin", "red"}}}}};
}

TEST_CASE("what is written is read back, in both versions") {
    for (const std::uint32_t version : {0, 14}) {
        const File file = floor_tile(version);
        CHECK(encode(read(write(file))) == encode(file));
    }
}

TEST_CASE("Tribes 2's records are told from the later ones, and read back") {
    File file = floor_tile(0);
    file.resource = Resource::tribes2;
    file.entities.clear();
    file.triggers = {{"other"}, {"gate"}, {"GATE"}};
    file.path_followers[0].triggers = {1, 2};
    file.path_followers[0].waypoints[0].smoothing = 0;
    CHECK(encode(read(write(file))) == encode(file));

    const File bare{.levels = file.levels, .resource = Resource::tribes2};
    Bytes empty_records(88, '\0');
    empty_records[20] = 1;
    CHECK(write(bare).ends_with(empty_records));
    CHECK(read(write(bare)).resource == Resource::tribes2);
    CHECK(read(write({.levels = file.levels})).resource == Resource::torque);
    CHECK(read(write({.levels = file.levels}) + "trailing").resource == Resource::torque);
}

TEST_CASE("Tribes 2's own files keep their vehicle hulls") {
    const auto folder = test::shared_path("corpus/tribes2");
    if (!folder) return;
    const File rig = read(read_file(*folder + "/dox_bb_rig_x2.dif"));
    CHECK(rig.resource == Resource::tribes2);
    CHECK(rig.vehicle.collision.hulls.size() == 24);
    CHECK(read(read_file(*folder + "/RDTower.dif")).resource == Resource::torque);
}

TEST_CASE("only the engines with one vertex buffer limit what is drawn") {
    Interior it = floor_tile(0).levels[0];
    it.zoning.surfaces.resize(16385);
    for (const Target target : {Target::tge, Target::tribes2, Target::mbg})
        CHECK(exceeded(it, target).empty());
    for (const Target target : {Target::mbu, Target::t3d})
        CHECK(to_string(exceeded(it, target).at(0)).starts_with("65540 drawn vertices"));
    it.zoning.surfaces.resize(1);
    it.windings[0] = 65536;
    CHECK(exceeded(it, Target::t3d).at(0).key == "drawn-points");
}

TEST_CASE("a cut-off .dif is an error, and a damaged one is an error or safe to use") {
    const Bytes bytes = write(floor_tile(0));
    for (std::size_t size = 0; size < bytes.size(); size += 7)
        CHECK_THROWS_AS(read(bytes.substr(0, size)), Error);
    Random random(1);
    int refused = 0;
    for (int round = 0; round < 500; ++round) {
        Bytes damaged = bytes;
        damaged[random.below(500)] = static_cast<char>(random.next());
        try {
            for (const Interior& level : read(damaged).levels) {
                for (const Surface& surface : level.surfaces) ring_of(level, surface);
                is_solid(level, {0, 0, 0});
                usage(level, 0);
            }
        } catch (const Error&) {
            ++refused;
        }
    }
    CHECK(refused > 50);
}

TEST_CASE("a value too large for its field is refused, not cut") {
    File file = floor_tile(0);
    file.levels[0].nodes[0].front = 40000;
    CHECK_THROWS_AS(write(file), Error);
    file.levels[0].version = 14;
    CHECK_NOTHROW(write(file));
}

TEST_CASE("rings, planes, solids and image names") {
    const File file = floor_tile(0);
    const Interior& it = file.levels[0];
    CHECK(ring_of(it, it.surfaces[0]) == it.points);
    CHECK(plane_of(it, plane_flip)[2] == -1);
    CHECK(is_solid(it, {0, 0, -1}));
    CHECK(!is_solid(it, {0, 0, 1}));
    CHECK(image_names(file) == std::vector<std::string>{"Floor"});
}

TEST_CASE("version 14 has room for a tree that version 0 has not") {
    Interior it = floor_tile(0).levels[0];
    it.nodes.resize(40000);
    const auto narrow = usage(it, 0);
    const auto over = std::ranges::find_if(narrow, &Usage::exceeded);
    REQUIRE(over != narrow.end());
    CHECK(to_string(*over).starts_with("40000 BSP nodes, over the limit of 32768; "));
    CHECK(std::ranges::none_of(usage(it, 14), &Usage::exceeded));
}

TEST_CASE("the original compilers' files are read, and written again to the same effect") {
    const auto folder = test::shared_path("corpus/torque/reference");
    if (!folder) return;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(*folder)) {
        if (entry.path().extension() != ".dif") continue;
        CAPTURE(entry.path().string());
        const File file = read(read_file(entry.path().generic_string()));
        REQUIRE(!file.levels.empty());
        CHECK(encode(read(write(file))) == encode(file));
    }
}

}  // namespace
}  // namespace difbuild::dif
