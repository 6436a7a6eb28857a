// How full an interior is. Engines check almost none of these limits, and misread a file that passes one.
#pragma once

#include <string_view>

#include "formats/dif/dif.h"
#include "formats/dif/target.h"

namespace difbuild::dif {

constexpr std::uint32_t max_surface_points = 32;
constexpr std::uint32_t max_portal_points = 123;
constexpr std::uint32_t max_nodes = 32768;  // These two are version 0's.
constexpr std::uint32_t max_solid_leaves = 16384;
constexpr std::uint32_t max_zones = 256;
constexpr std::uint32_t max_hull_surfaces = 255;
constexpr std::uint32_t max_sheets = 255;  // Version 14 could count more, but its engines keep 8 bits.
constexpr std::uint32_t max_sheet_side = 256;

struct Usage {
    std::string_view key;       // For programs: "bsp-nodes".
    std::string_view quantity;  // For people, a plural: "BSP nodes".
    std::size_t count = 0;
    std::size_t limit = 0;
    std::string_view remedy;
    bool torque_3d_only = false;  // And OpenMBU; the other engines have no such limit.

    bool exceeded() const { return count > limit; }
};

// Every count of the interior against its limit in `version`; 14 has room for more of some.
std::vector<Usage> usage(const Interior& interior, std::uint32_t version);
// Those that the target has, in the interior's own version; and of these, the ones that it is past.
std::vector<Usage> usage(const Interior& interior, Target target);
std::vector<Usage> exceeded(const Interior& interior, Target target);
Usage usage(const VehicleCollision& vehicle);

// Whether it counts what the parts of a split map share among them, and not the size of one thing.
bool is_shared_by_parts(const Usage& usage);

// "40000 BSP nodes, over the limit of 32768; " and the remedy.
std::string to_string(const Usage& exceeded);

}  // namespace difbuild::dif
