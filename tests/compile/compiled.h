// Compiles a map's text, writes the .dif, reads it back and answers questions about it, in map units.
#pragma once

#include <doctest/doctest.h>

#include "compile/link/link.h"
#include "compile/parse/parse.h"
#include "overrides.h"
#include "support/maps.h"

namespace difbuild::test {

using compile::Vec3;

class Compiled {
public:
    explicit Compiled(const std::string& map, const Overrides& choices = {})
        : Compiled(std::vector{map}, choices) {}
    Compiled(const std::vector<std::string>& maps, const Overrides& choices);
    explicit Compiled(dif::File written) : file(std::move(written)) {}

    const dif::Interior& level() const { return file.levels.at(0); }
    bool is_solid(const Vec3& point) const;
    // -1 in solid.
    int zone_at(const Vec3& point) const;
    // The first drawn surface through the point, or null.
    const dif::Surface* surface_at(const Vec3& point) const;
    std::string material_at(const Vec3& point) const;
    // The red of the lumel that holds the point.
    int light_at(const Vec3& point, bool alarm = false) const;
    // The red that the game shows there, which is blended from the four nearest lumels.
    double shown_at(const Vec3& point) const;
    // Its true corners.
    std::vector<Vec3> ring_of(const dif::Surface& surface) const;
    double drawn_area() const;
    // Edges that no other surface has, end for end, the opposite way: T-junctions and the rims of holes.
    using Edge = std::array<Vec3, 2>;
    std::vector<Edge> open_edges() const;
    bool says(const std::string& text) const { return messages.find(text) != std::string::npos; }

    dif::File file;  // Empty if it failed.
    bool failed = false;
    std::string messages;  // A line each, starting "a.map:LINE:" for the first map.
    std::string point_file;
};

inline std::string world(const std::string& brushes, const std::vector<std::string>& keys = {}) {
    return entity_text("worldspawn", keys, brushes);
}

// A room from (-128, -128, 0) to (128, 128, 128), behind a portal.
inline std::string portalled_room(const std::vector<std::string>& keys = {}, const std::string& more = "") {
    return world(room_text({-128, -128, 0}, {128, 128, 128}, true) + more, keys) +
           entity_text("portal", {}, doorway_text({-128, -128, 0}, {128, 128, 128}));
}

}  // namespace difbuild::test
