// Collision hulls. Each brush is described three times, for three kinds of query: by its surfaces, by the
// same polygons packed into a string, and by a string for each corner with the faces that meet there.
#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "base/data/recall.h"
#include "compile/link/tables.h"

namespace difbuild::compile {

// A surface or null surface of a hull.
struct HullPolygon {
    dif::SurfaceRef surface = 0;
    dif::PlaneRef plane = 0;
    Slice corners;  // Of the point indices that come with it.
};

// A brush with its corners welded. It has none of the level's numbers, so an edit elsewhere leaves it the
// same.
struct HullShell {
    struct Face {
        std::uint32_t side = 0;  // Among the brush's own.
        Slice ring;
    };
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> rings;
    std::vector<Face> faces;
    Box box;
};

class HullWriter {
public:
    using PointIndex = std::function<std::uint32_t(const Vec3&)>;
    using PlaneIndex = std::function<dif::PlaneRef(PlaneId)>;

    HullWriter(const Solids& solids, double scale, PointIndex point, PlaneIndex plane, dif::HullSet& set,
               Recall<HullShell>* known = nullptr);

    // Polygons beyond a hull's limit go to further hulls of the same shape. False if the brush has more
    // corners, or more edges around one corner, than the file can count.
    bool add(BrushId brush, std::span<const HullPolygon> polygons, const std::vector<std::uint32_t>& corners);

private:
    void trace_shell(BrushId brush);
    void take_shell(BrushId brush);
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
    Recall<HullShell>* known_;

    const HullShell* shell_ = nullptr;  // Of the brush in hand: one of the next two.
    HullShell traced_;
    std::shared_ptr<const HullShell> recalled_;
    // Room for work.
    std::vector<Vec3> welded_;
    std::vector<std::uint32_t> used_;
    Bytes topology_;
    Bytes records_;
};

dif::Bins bin_hulls(const std::vector<dif::Hull>& hulls, const dif::Bounds& bounds);

}  // namespace difbuild::compile
