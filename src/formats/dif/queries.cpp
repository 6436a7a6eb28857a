#include "formats/dif/queries.h"

#include <algorithm>
#include <cmath>
#include <unordered_set>

#include "base/diagnostics/diagnostic.h"
#include "base/text/text.h"

namespace difbuild::dif {
namespace {

// Adds the faces that meet at one of the hull's points. `seen` is by plane.
void add_emitted_faces(ByteReader in, const std::vector<Vec>& hull_points, std::array<bool, 256>& seen,
                       std::vector<std::vector<Vec>>& faces) {
    const auto list = [&](std::size_t item_size) { return in.take(in.read<std::uint8_t>() * item_size); };
    const ByteView points = list(1);
    list(2);  // Edges.
    for (int count = in.read<std::uint8_t>(); count > 0; --count) {
        const auto size = in.read<std::uint8_t>();
        const auto plane = in.read<std::uint8_t>();
        const ByteView corners = in.take(size);
        if (seen[plane]) continue;
        std::vector<Vec> face;
        for (const std::uint8_t corner : corners) {
            if (corner >= points.size()) break;
            const auto point = static_cast<std::uint8_t>(points[corner]);
            if (point < hull_points.size()) face.push_back(hull_points[point]);
        }
        if (face.size() != size) continue;
        seen[plane] = true;
        faces.push_back(std::move(face));
    }
}

}  // namespace

Plane plane_of(const Interior& interior, PlaneRef plane) {
    const PlaneRecord& record = interior.planes[plane & ~plane_flip];
    const Vec& n = interior.normals[record.normal];
    const float sign = (plane & plane_flip) != 0 ? -1 : 1;
    return {sign * n[0], sign * n[1], sign * n[2], sign * record.d};
}

std::vector<Vec> ring_of(const Interior& interior, const Surface& surface) {
    const auto [start, count] = surface.winding;
    std::vector<Vec> ring(count);
    for (std::uint32_t i = 0; i < count; ++i) {
        ring[i] = interior.points[interior.windings[start + strip_position(i, count)]];
    }
    return ring;
}

std::vector<Vec> ring_of(const Interior& interior, Run winding) {
    std::vector<Vec> ring(winding.count);
    for (std::uint32_t i = 0; i < winding.count; ++i)
        ring[i] = interior.points[interior.windings[winding.start + i]];
    return ring;
}

std::vector<std::vector<Vec>> faces_of(const HullSet& set, const Hull& hull, const std::vector<Vec>& points) {
    const std::size_t start = hull.points.start;
    const std::size_t end = start + hull.points.count;
    if (end > set.points.size() || end > set.emit_offsets.size()) return {};
    std::vector<Vec> hull_points;
    for (std::size_t i = start; i < end && set.points[i] < points.size(); ++i) {
        hull_points.push_back(points[set.points[i]]);
    }
    std::vector<std::vector<Vec>> faces;
    std::array<bool, 256> seen{};
    try {
        for (std::size_t i = start; i < end; ++i) {
            ByteReader in(set.emit_strings);
            in.seek(set.emit_offsets[i]);
            add_emitted_faces(in, hull_points, seen, faces);
        }
    } catch (const Error&) {
        return faces;  // A string runs past the end, as some of Constructor's do.
    }
    return faces;
}

std::optional<Texgen> lightmap_texgen(const Interior& interior, const Surface& surface) {
    constexpr std::array<std::array<int, 2>, 6> axes{{{0, 1}, {0, 2}, {1, 0}, {1, 2}, {2, 0}, {2, 1}}};
    const unsigned word = surface.lightmap_word;
    if (word >> 13 >= axes.size() || surface.normal_sheet >= interior.lighting.sheets.size())
        return std::nullopt;
    Texgen texgen{{0, 0, 0, surface.lightmap_offset_s}, {0, 0, 0, surface.lightmap_offset_t}};
    texgen.u[axes[word >> 13][0]] = std::ldexp(1.0F, -static_cast<int>(word >> 6 & 63));
    texgen.v[axes[word >> 13][1]] = std::ldexp(1.0F, -static_cast<int>(word & 63));
    return texgen;
}

std::uint32_t leaf_at(const Interior& interior, const Vec& point) {
    std::uint32_t at = 0;
    // Bounded, because a damaged tree may have a cycle.
    for (std::size_t depth = 0; depth < interior.nodes.size(); ++depth) {
        const Node& node = interior.nodes[at];
        at = distance(plane_of(interior, node.plane), point) >= 0 ? node.front : node.back;
        if ((at & leaf_bit) != 0) return at;
    }
    return leaf_bit;
}

bool is_solid(const Interior& interior, const Vec& point) {
    return (leaf_at(interior, point) & solid_bit) != 0;
}

std::vector<bool> drawn_surfaces(const Interior& interior) {
    std::vector<bool> drawn(interior.surfaces.size());
    for (const std::uint16_t surface : interior.zoning.surfaces) drawn[surface] = true;
    for (const Mirror& mirror : interior.mirrors) {
        for (std::uint32_t i = 0; i < mirror.surfaces.count; ++i) drawn[mirror.surfaces.start + i] = true;
    }
    return drawn;
}

std::string_view image_name(std::string_view material) {
    material = material.substr(0, material.find('\0'));
    material.remove_prefix(material.find_last_of("/\\") + 1);
    const bool special =
        material == "NULL" || material == "ORIGIN" || material == "TRIGGER" || material == "FORCEFIELD";
    return special ? std::string_view() : material;
}

std::string image_path(std::string_view material) {
    std::vector<std::string> parts;
    for (const std::string_view part : split(material.substr(0, material.find('\0')), "/\\")) {
        if (part != "." && part != ".." && !part.ends_with(':')) parts.emplace_back(part);
    }
    return parts.empty() ? "_" : join(parts, "/");  // An empty name derails the engines.
}

std::vector<std::string> image_names(const File& file) {
    std::vector<std::string> names;
    std::unordered_set<std::string> seen;
    for (const auto* interiors : {&file.levels, &file.sub_objects}) {
        for (const Interior& interior : *interiors) {
            for (const std::string& material : interior.materials) {
                const std::string_view name = image_name(material);
                if (!name.empty() && seen.insert(lower(name)).second) names.emplace_back(name);
            }
        }
    }
    return names;
}

}  // namespace difbuild::dif
