#include "compile/link/hulls.h"

#include "formats/dif/limits.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

constexpr std::size_t max_byte = 255;
constexpr int bins_along = 16;

// The position of `value` from `first` on, where it is appended if it is new.
template <class Items, class T>
inline std::size_t position_in(Items& items, std::size_t first, T value) {
    const auto start = items.begin() + static_cast<std::ptrdiff_t>(first);
    const std::size_t at = std::find(start, items.end(), value) - start;
    if (first + at == items.size()) items.push_back(value);
    return at;
}

void put(Bytes& out, std::size_t value) {
    out.push_back(static_cast<char>(value));
}

void put_wide(Bytes& out, std::size_t value) {
    put(out, value >> 8);
    put(out, value & 0xFF);
}

}  // namespace

HullWriter::HullWriter(const Solids& solids, double scale, PointIndex point, PlaneIndex plane,
                       dif::HullSet& set, Recall<HullShell>* known)
    : solids_(solids),
      scale_(scale),
      point_(std::move(point)),
      plane_(std::move(plane)),
      set_(set),
      known_(known) {}

void HullWriter::trace_shell(BrushId brush) {
    constexpr double reach = geometry::tolerance::point_weld;
    auto& [vertices, rings, faces, box] = traced_;
    rings.clear();
    faces.clear();
    welded_.clear();
    for (const SideId side : solids_.sides_of(brush)) {
        const std::uint32_t first = size_of(rings);
        for (const Vec3& corner : solids_.ring(side)) {
            const auto near = [&](const Vec3& other) {
                return length_squared(other - corner) <= reach * reach;
            };
            const std::uint32_t vertex = std::find_if(welded_.begin(), welded_.end(), near) - welded_.begin();
            if (vertex == welded_.size()) welded_.push_back(corner);
            position_in(rings, first, vertex);
        }
        if (rings.size() - first < 3) rings.resize(first);
        if (rings.size() > first)
            faces.push_back(
                {index_of(side) - solids_.brushes[brush].sides.start, {first, size_of(rings) - first}});
    }
    // Welding can take all of a vertex's faces away.
    used_.clear();
    for (std::uint32_t& vertex : rings) vertex = position_in(used_, 0, vertex);
    vertices.clear();
    for (const std::uint32_t vertex : used_) vertices.push_back(welded_[vertex]);
    box = Box::around(solids_.corners_of(brush));
}

void HullWriter::take_shell(BrushId brush) {
    shell_ = &traced_;
    if (known_ == nullptr) return trace_shell(brush);
    Digest digest;
    digest.add_all(solids_.corners_of(brush));
    for (const SideId side : solids_.sides_of(brush)) digest.add(solids_.sides[side].corners.count);
    const auto make = [&] {
        trace_shell(brush);
        return traced_;
    };
    recalled_ = known_->get(digest.finish(), make);
    shell_ = recalled_.get();
}

std::optional<std::uint32_t> HullWriter::emit_string(std::uint32_t vertex) {
    Bytes points, faces;
    std::u16string edges;
    std::size_t face_count = 0;
    for (std::size_t f = 0; f < shell_->faces.size(); ++f) {
        const auto ring = shell_->faces[f].ring.of(shell_->rings);
        if (std::find(ring.begin(), ring.end(), vertex) == ring.end()) continue;
        ++face_count;
        put(faces, ring.size());
        put(faces, f);
        std::size_t from = position_in(points, 0, static_cast<char>(ring.back()));
        for (const std::uint32_t corner : ring) {
            const std::size_t to = position_in(points, 0, static_cast<char>(corner));
            put(faces, to);
            position_in(edges, 0, static_cast<char16_t>(std::min(from, to) << 8 | std::max(from, to)));
            from = to;
        }
    }
    if (edges.size() > max_byte) return std::nullopt;
    Bytes string;
    string.reserve(3 + points.size() + 2 * edges.size() + faces.size());
    put(string, points.size());
    string += points;
    put(string, edges.size());
    for (const char16_t edge : edges) put_wide(string, edge);
    put(string, face_count);
    string += faces;
    const auto [entry, is_new] = emit_offsets_.try_emplace(std::move(string), size_of(set_.emit_strings));
    if (is_new) set_.emit_strings += entry->first;
    return entry->second;
}

// They depend only on how the faces are joined, and a map's brushes are joined in few ways.
bool HullWriter::add_emit_strings() {
    topology_.resize(shell_->rings.size() + shell_->faces.size() + 1);
    char* out = std::copy(shell_->rings.begin(), shell_->rings.end(), topology_.data());
    for (const auto& [side, ring] : shell_->faces) *out++ = static_cast<char>(ring.count);
    *out = static_cast<char>(shell_->faces.size());
    std::vector<std::uint32_t>& offsets = offsets_by_topology_[topology_];
    while (offsets.size() < shell_->vertices.size()) {
        const auto offset = emit_string(size_of(offsets));
        if (!offset) return false;
        offsets.push_back(*offset);
    }
    append_slice(set_.emit_offsets, offsets);
    return true;
}

void HullWriter::add_poly_list(std::span<const HullPolygon> polygons,
                               const std::vector<std::uint32_t>& corners, dif::Hull& hull) {
    hull.surfaces = {size_of(set_.surfaces), size_of(polygons)};
    hull.poly_plane_start = size_of(set_.poly_planes);
    hull.poly_point_start = size_of(set_.poly_points);
    hull.poly_string_start = size_of(set_.poly_strings);
    const auto mask_of = [](std::size_t plane) { return std::size_t{1} << plane % 8; };
    std::size_t corner_count = 0;
    for (const HullPolygon& polygon : polygons) corner_count += polygon.corners.count;
    // A mask for each point, of which there are no more than corners, and then a record for each polygon.
    records_.assign(3 * (corner_count + polygons.size()), '\0');
    char* const point_masks = records_.data();
    char* record = point_masks + corner_count;
    for (const HullPolygon& polygon : polygons) {
        set_.surfaces.push_back(polygon.surface);
        const std::size_t plane = position_in(set_.poly_planes, hull.poly_plane_start, polygon.plane);
        for (const std::size_t byte : {std::size_t{polygon.corners.count}, mask_of(plane), plane})
            *record++ = static_cast<char>(byte);
        for (const std::uint32_t corner : polygon.corners.of(corners)) {
            const std::size_t point = position_in(set_.poly_points, hull.poly_point_start, corner);
            point_masks[point] = static_cast<char>(point_masks[point] | mask_of(plane));
            *record++ = static_cast<char>(point >> 8);
            *record++ = static_cast<char>(point);
        }
    }
    Bytes& out = set_.poly_strings;
    const std::size_t planes = set_.poly_planes.size() - hull.poly_plane_start;
    put(out, planes);
    for (std::size_t plane = 0; plane < planes; ++plane) put(out, mask_of(plane));
    const std::size_t points = set_.poly_points.size() - hull.poly_point_start;
    put_wide(out, points);
    out.append(point_masks, points);
    put(out, polygons.size());
    out.append(records_, corner_count);
}

bool HullWriter::add(BrushId brush, std::span<const HullPolygon> polygons,
                     const std::vector<std::uint32_t>& corners) {
    take_shell(brush);
    if (shell_->vertices.size() > max_byte || shell_->faces.size() > max_byte) return false;
    if (shell_->vertices.empty()) return true;

    const Box& box = shell_->box;
    dif::Hull hull{{size_of(set_.points), size_of(shell_->vertices)},
                   to_world(box.min, scale_),
                   to_world(box.max, scale_)};
    hull.plane_start = size_of(set_.planes);
    if (!add_emit_strings()) return false;
    for (const Vec3& vertex : shell_->vertices) set_.points.push_back(point_(vertex));
    const auto sides = solids_.brushes[brush].sides.of(solids_.sides.items);
    for (const HullShell::Face& face : shell_->faces) set_.planes.push_back(plane_(sides[face.side].plane));
    do {
        const std::size_t count = std::min<std::size_t>(polygons.size(), dif::max_hull_surfaces);
        add_poly_list(polygons.first(count), corners, hull);
        set_.hulls.push_back(hull);
        polygons = polygons.subspan(count);
    } while (!polygons.empty());
    return true;
}

dif::Bins bin_hulls(const std::vector<dif::Hull>& hulls, const dif::Bounds& bounds) {
    // The engine works in single precision, so a hull that all but touches a bin is listed there too.
    constexpr double slack = 1e-3;
    const auto bin = [&](double value, int axis, double nudge) {
        const double size = static_cast<double>(bounds.max[axis]) - bounds.min[axis];
        return static_cast<int>(std::clamp<double>(
            size > 0 ? (value - bounds.min[axis]) / size * bins_along + nudge : 0, 0, bins_along - 1));
    };
    std::array<std::vector<std::uint16_t>, 256> lists;
    for (std::size_t i = 0; i < hulls.size(); ++i) {
        for (int x = bin(hulls[i].min[0], 0, -slack); x <= bin(hulls[i].max[0], 0, slack); ++x) {
            for (int y = bin(hulls[i].min[1], 1, -slack); y <= bin(hulls[i].max[1], 1, slack); ++y)
                lists[x * bins_along + y].push_back(static_cast<std::uint16_t>(i));
        }
    }
    dif::Bins bins;
    for (std::size_t i = 0; i < lists.size(); ++i)
        bins.cells[i] = {append_slice(bins.hulls, lists[i]).start, size_of(lists[i])};
    return bins;
}

}  // namespace difbuild::compile
