// Collision hulls. Each brush is described three times, for three kinds of query: by its surfaces, by the
// same polygons packed into a string, and by a string for each corner with the faces that meet there.
#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "compile/link/tables.h"

namespace difbuild::compile {

// A surface or null surface of a hull.
struct HullPolygon {
    dif::SurfaceRef surface = 0;
    dif::PlaneRef plane = 0;
    Slice corners;  // Of the point indices that come with it.
};

class HullWriter {
public:
    using PointIndex = std::function<std::uint32_t(const Vec3&)>;
    using PlaneIndex = std::function<dif::PlaneRef(PlaneId)>;

    HullWriter(const Solids& solids, double scale, PointIndex point, PlaneIndex plane, dif::HullSet& set);

    // Polygons beyond a hull's limit go to further hulls of the same shape. False if the brush has more
    // corners, or more edges around one corner, than the file can count.
    bool add(BrushId brush, std::span<const HullPolygon> polygons, const std::vector<std::uint32_t>& corners);

private:
    void trace_shell(BrushId brush);
    std::optional<std::uint32_t> emit_string(std::uint32_t vertex);
    bool add_emit_strings();
    void add_poly_list(std::span<const HullPolygon> polygons, const std::vector<std::uint32_t>& corners,
                       dif::Hull& hull);

    const Solids& solids_;
    double scale_;
    PointIndex point_;
    PlaneIndex plane_;
    dif::HullSet& set_;
    std::unordered_map<std::string, std::uint32_t> emit_offsets_;
    std::unordered_map<Bytes, std::vector<std::uint32_t>> offsets_by_topology_;

    // The brush in hand, as a closed shell.
    std::vector<Vec3> welded_;
    std::vector<std::uint32_t> vertices_;  // Those of `welded_` that a face still has.
    std::vector<std::uint32_t> rings_;
    std::vector<std::pair<PlaneId, Slice>> faces_;
    // Room for work.
    Bytes topology_;
    Bytes records_;
};

dif::Bins bin_hulls(const std::vector<dif::Hull>& hulls, const dif::Bounds& bounds);

}  // namespace difbuild::compile
