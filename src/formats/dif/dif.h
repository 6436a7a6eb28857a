// A Torque interior file in memory. The fields are the file's, widened to the largest layout; lengths are in
// world units (map units divided by geometry_scale). Every polygon runs clockwise seen from its front.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "base/data/bytes.h"

namespace difbuild::dif {

using Vec = std::array<float, 3>;
using Plane = std::array<float, 4>;  // a x + b y + c z + d, positive in front.
using Colour = std::array<std::uint8_t, 4>;

// An index into `planes`; the flip bit negates the plane.
using PlaneRef = std::uint16_t;
constexpr PlaneRef plane_flip = 0x8000;

// An index into `surfaces` or, with this bit, into `null_surfaces`.
using SurfaceRef = std::uint32_t;
constexpr SurfaceRef null_surface_bit = 0x80000000;
constexpr SurfaceRef vehicle_surface_bits = 0xC0000000;

// A node's child is a node, leaf_bit + zone, or leaf_bit + solid_bit + solid leaf. These are the bits in
// memory; the reader and the writer translate to those of each layout.
constexpr std::uint32_t leaf_bit = 0x80000000;
constexpr std::uint32_t solid_bit = 0x40000000;
constexpr std::uint32_t dead_zone = 0x0FFF;  // A sealed cavity that was discarded.

constexpr std::uint8_t surface_detail = 0x01;
constexpr std::uint8_t surface_outside_visible = 0x10;
constexpr std::uint16_t zone_inside = 1;
constexpr std::uint32_t no_intensity_map = 0xFFFFFFFF;

struct Run {
    std::uint32_t start = 0;
    std::uint32_t count = 0;
};

struct Bounds {
    Vec min{};
    Vec max{};
    Vec centre{};
    float radius = 0;
};

struct PlaneRecord {
    std::uint32_t normal = 0;
    float d = 0;
};

struct Texgen {
    Plane u{};
    Plane v{};
};

struct Node {
    std::uint32_t plane = 0;  // Never flipped.
    std::uint32_t front = 0;
    std::uint32_t back = 0;
};

struct Zone {
    Run portals;
    Run surfaces;
    std::uint16_t flags = 0;
};

struct Portal {
    PlaneRef plane = 0;
    Run fans;
    std::uint16_t zone_front = 0;
    std::uint16_t zone_back = 0;
};

struct Rectangle {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    std::uint32_t width = 0;
    std::uint32_t height = 0;
};

struct Surface {
    Run winding;  // In strip order.
    PlaneRef plane = 0;
    std::uint16_t material = 0;
    std::uint32_t texgen = 0;
    std::uint32_t fan_mask = 0;  // The ring positions that are true corners.
    std::uint16_t flags = 0;
    std::uint16_t lightmap_word = 0;
    float lightmap_offset_s = 0;
    float lightmap_offset_t = 0;
    Run light_slots;
    Rectangle rectangle;
    std::uint32_t normal_sheet = 0;
    std::uint32_t alarm_sheet = 0xFF;
};

struct NullSurface {
    Run winding;  // In ring order.
    PlaneRef plane = 0;
    std::uint16_t flags = 0;
};

struct Sheet {
    Bytes png;
    bool keep = false;
};

struct AnimatedLight {
    std::uint32_t name_offset = 0;
    Run states;
    std::uint32_t flags = 0;
    std::uint32_t duration_ms = 0;
};

struct LightState {
    std::array<std::uint8_t, 3> colour{};
    std::uint32_t start_ms = 0;
    Run data;
};

struct StateData {
    std::uint32_t surface = 0;
    std::uint32_t map_offset = 0;
    std::uint32_t slot = 0;
};

struct Lighting {
    bool has_alarm = false;
    Colour ambient{0, 0, 0, 255};
    Colour alarm_ambient{0, 0, 0, 255};
    std::uint32_t border = 0;  // 0 is written as hasBorder 0.
    std::vector<Sheet> sheets;
    std::uint32_t slot_count = 0;
    std::vector<AnimatedLight> lights;
    std::vector<LightState> states;
    std::vector<StateData> state_data;
    Bytes intensity_maps;
    Bytes names;
};

struct Mirror {
    std::uint32_t detail_level = 0;
    std::uint32_t zone = 0;
    float alpha = 0;
    Run surfaces;
    Vec centroid{};
};

struct Hull {
    Run points;  // Of HullSet::points, and equally of emit_offsets.
    Vec min{};
    Vec max{};
    Run surfaces;
    std::uint32_t plane_start = 0;
    std::uint32_t poly_plane_start = 0;
    std::uint32_t poly_point_start = 0;
    std::uint32_t poly_string_start = 0;
};

struct HullSet {
    std::vector<Hull> hulls;
    Bytes emit_strings;
    std::vector<std::uint32_t> points;
    std::vector<PlaneRef> planes;
    std::vector<std::uint32_t> emit_offsets;
    std::vector<SurfaceRef> surfaces;
    std::vector<PlaneRef> poly_planes;
    std::vector<std::uint32_t> poly_points;
    Bytes poly_strings;
};

// 16 x 16 cells over the box in x and y; x is the major index.
struct Bins {
    std::array<Run, 256> cells{};
    std::vector<std::uint16_t> hulls;
};

struct Zoning {
    std::vector<Zone> zones;
    std::vector<std::uint16_t> surfaces;
    std::vector<std::uint16_t> zone_portals;
    std::vector<Portal> portals;
    std::vector<Run> fans;
};

// One detail level or moving part.
struct Interior {
    std::uint32_t version = 0;  // The writer takes 0 and 14.
    std::uint32_t detail_level = 0;
    std::uint32_t min_pixels = 0;
    Bounds bounds;
    std::vector<Vec> normals;
    std::vector<PlaneRecord> planes;
    std::vector<Vec> points;
    std::vector<Texgen> texgens;
    std::vector<std::string> materials;
    std::vector<std::uint32_t> windings;
    std::vector<Node> nodes;
    std::vector<Run> solid_leaves;
    std::vector<SurfaceRef> leaf_surfaces;
    std::vector<Surface> surfaces;
    std::vector<NullSurface> null_surfaces;
    Zoning zoning;
    std::vector<Mirror> mirrors;
    Lighting lighting;
    HullSet collision;
    Bins bins;
    bool tgea_layout = false;  // Set by the reader for version 0 with TGEA's light direction maps.
};

struct Property {
    std::string key;
    std::string value;
};

struct Trigger {
    std::string name;
    std::string datablock;
    std::vector<Property> properties;
    std::vector<Vec> points;
    std::vector<Plane> planes;
    std::vector<std::array<std::uint32_t, 4>> edges;  // Two faces, then two points.
    Vec offset{};
};

struct Waypoint {
    Vec position{};
    std::uint32_t ms_to_next = 0;
    std::uint32_t smoothing = 0;
};

struct PathFollower {
    std::string name;
    std::string datablock;
    std::uint32_t sub_object = 0;
    Vec offset{};
    std::vector<Property> properties;
    std::vector<std::uint32_t> triggers;
    std::vector<Waypoint> waypoints;
    std::uint32_t total_ms = 0;
};

struct ForceField {
    std::string name;
    std::vector<std::string> triggers;
    Colour colour{};
    // Only its bounds, normals, planes, points, windings, BSP and surfaces (winding, plane, flags, fan mask).
    Interior shape;
};

struct AiNode {
    std::string name;
    Vec position{};
};

struct VehicleCollision {
    HullSet collision;
    std::vector<NullSurface> null_surfaces;
    std::vector<Vec> points;
    std::vector<Plane> planes;
    std::vector<std::uint32_t> windings;
    // Tribes 2 and Marble Blast Gold read a winding's count as one byte, later engines as four.
    bool byte_counts = false;
};

struct GameEntity {
    std::string datablock;
    std::string game_class;
    Vec position{};
    std::vector<Property> properties;
};

// How the records after the blocks are laid out. Tribes 2's have no game entities, no properties, datablocks
// or smoothing, and its doors name their triggers; each door is a path follower here.
enum class Resource : std::uint8_t { torque, tribes2 };

struct File {
    Bytes preview_png;  // Empty if there is none.
    std::vector<Interior> levels;
    std::vector<Interior> sub_objects;
    std::vector<Trigger> triggers;
    std::vector<PathFollower> path_followers;
    std::vector<ForceField> force_fields;
    std::vector<AiNode> ai_nodes;
    VehicleCollision vehicle;
    std::vector<GameEntity> entities;
    Resource resource = Resource::torque;
};

// The file must be within the limits of its layout; see limits.h. Throws Error if a value does not fit.
Bytes write(const File& file);
// Reads every layout in real use, and checks that indices are in range. Throws Error.
File read(ByteView bytes);

}  // namespace difbuild::dif
