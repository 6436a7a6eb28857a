#include "viewer/source_index.h"

#include <algorithm>
#include <utility>

#include "base/diagnostics/included_files.h"
#include "base/text/text.h"
#include "formats/dif/queries.h"
#include "viewer/pose.h"

namespace difbuild::viewer {
namespace {

using geometry::Plane;
using geometry::Winding;
using Index = SourceIndex;

// How far a surface may lie from its face, in map units. The compiler welds planes, and the file rounds them.
constexpr double brush_tolerance = 0.25;
// A mesh's face may be warped, and is then drawn as flat pieces.
constexpr double mesh_tolerance = 4;
constexpr double least_alignment = 0.99;
// No brush reaches farther than this from the origin.
constexpr double world_reach = 1 << 22;

// An empty run at the end of the list, which then grows with it.
Slice end_of(const auto& list) {
    return {static_cast<std::uint32_t>(list.size()), 0};
}

class Indexer {
public:
    Indexer(const std::string& path, const Places& prefabs) : prefabs_(prefabs) { index_.files = {path}; }

    Index run(const map::Map& map) {
        for (const map::Entity& entity : map.entities) add_entity(entity);
        return std::move(index_);
    }

private:
    Index::Lines lines_from(int line) {
        if (prefabs_.lists.empty()) return {0, line, line};
        Diagnostic place{.line = line};
        resolve_included_lines(place, prefabs_);
        return {place.file.empty() ? 0 : number_in(index_.files, file_numbers_, place.file), place.line,
                place.line};
    }

    static std::uint32_t number_in(std::vector<std::string>& list,
                                   std::unordered_map<std::string, std::uint32_t>& numbers,
                                   const std::string& text) {
        const auto [known, is_new] = numbers.try_emplace(text, list.size());
        if (is_new) list.push_back(text);
        return known->second;
    }

    void add_entity(const map::Entity& entity) {
        Index::Entity made{std::string(entity.value("classname")), std::string(entity.value("name")),
                           parse_vector(entity.value("origin")), end_of(index_.brushes),
                           lines_from(entity.line)};
        for (const map::Property& property : entity.properties)
            made.lines.last = std::max(made.lines.last, lines_from(property.line).last);
        for (const map::Brush& brush : entity.brushes) add_brush(brush);
        made.brushes.count = entity.brushes.size();
        if (equal_ignoring_case(made.class_name, "worldspawn") && !std::exchange(has_world_, true)) {
            const double scale = parse_number(entity.value("geometry_scale")).value_or(0);
            if (scale > 0) index_.geometry_scale = scale;
            index_.detail_number = parse_integer(entity.value("detail_number")).value_or(0);
        }
        index_.entities.push_back(std::move(made));
    }

    void add_brush(const map::Brush& brush) {
        Index::Brush made{end_of(index_.faces), lines_from(brush.line), brush.number, !brush.rings.empty()};
        for (std::size_t i = 0; i < brush.faces.size(); ++i) {
            const map::Face& face = brush.faces[i];
            const auto plane = Plane::through(face.points[0], face.points[1], face.points[2]);
            if (!plane) continue;
            const Slice ring = made.is_mesh ? append_slice(index_.corners, brush.rings[i])
                                            : append_slice(index_.corners, std::array{face.points[0]});
            const Index::Lines lines = lines_from(face.line);
            made.lines = {lines.file, made.lines.first, std::max(made.lines.last, lines.last)};
            index_.faces.push_back(
                {*plane, ring, number_in(index_.textures, texture_numbers_, face.texture), lines.first});
        }
        made.faces.count = index_.faces.size() - made.faces.start;
        index_.brushes.push_back(made);
    }

    const Places& prefabs_;
    Index index_;
    std::unordered_map<std::string, std::uint32_t> file_numbers_;
    std::unordered_map<std::string, std::uint32_t> texture_numbers_;
    bool has_world_ = false;
};

// Seen along the normal's major axis. The ring may be concave.
bool encloses(geometry::Ring ring, const Vec3& normal, const Vec3& point) {
    const int s = (geometry::major_axis(normal) + 1) % 3, t = (s + 1) % 3;
    bool inside = false;
    for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec3 &a = ring[i], &b = ring[(i + 1) % ring.size()];
        if ((a[t] > point[t]) != (b[t] > point[t]) &&
            point[s] < a[s] + (b[s] - a[s]) * (point[t] - a[t]) / (b[t] - a[t]))
            inside = !inside;
    }
    return inside;
}

// How far the point is from the face, if it may lie on it.
std::optional<double> gap_to(const Index& index, const Index::Brush& brush, const Index::Face& face,
                             const Vec3& point, const Vec3& normal) {
    const double gap = std::abs(face.plane.distance(point));
    if (brush.is_mesh) {
        const bool on_it =
            gap <= mesh_tolerance && encloses(face.ring.of(index.corners), face.plane.normal, point);
        return on_it ? std::optional(gap) : std::nullopt;
    }
    const auto leaves_out = [&](const Index::Face& side) {
        return side.plane.distance(point) > brush_tolerance;
    };
    const bool on_it = gap <= brush_tolerance && dot(face.plane.normal, normal) >= least_alignment &&
                       std::ranges::none_of(brush.faces.of(index.faces), leaves_out);
    return on_it ? std::optional(gap) : std::nullopt;
}

bool is_drawn(const Index::Entity& entity) {
    const std::string name = lower(entity.class_name);
    return !is_trigger(entity) && name != "portal" && !name.ends_with("collision") && name != "force_field";
}

// In map units.
void add_outlines(const Index& index, const Index::Brush& brush, std::vector<Winding>& outlines) {
    const auto faces = brush.faces.of(index.faces);
    for (const Index::Face& face : faces) {
        Winding outline = brush.is_mesh ? Winding(face.ring.of(index.corners))
                                        : Winding::on(face.plane, Box{{}, {}}.grown(world_reach));
        for (std::size_t i = 0; !brush.is_mesh && i < faces.size(); ++i) {
            if (&faces[i] != &face) outline.clip(faces[i].plane, 1e-3);
        }
        if (outline.size() >= 3) outlines.push_back(outline);
    }
}

// A brush that encloses no space, or is open on one side, is placed by the points that define its faces.
Box box_of(const Index& index, const Index::Brush& brush) {
    std::vector<Winding> outlines;
    add_outlines(index, brush, outlines);
    Box box;
    for (const Winding& outline : outlines) box.add(Box::around(outline));
    if (!box.empty() && length(box.size()) < world_reach / 2) return box;
    box = {};
    for (const Index::Face& face : brush.faces.of(index.faces))
        box.add(Box::around(face.ring.of(index.corners)));
    return box;
}

Box box_in_map(const Index& index, std::uint32_t file, int line) {
    const auto holds = [&](const Index::Lines& lines) {
        return lines.file == file && lines.first <= line && line <= lines.last;
    };
    for (const Index::Brush& brush : index.brushes) {
        if (!holds(brush.lines)) continue;
        if (!brush.is_mesh) return box_of(index, brush);
        for (const Index::Face& face : brush.faces.of(index.faces)) {
            if (face.line == line) return Box::around(face.ring.of(index.corners));
        }
    }
    Box box;
    for (const Index::Entity& entity : index.entities) {
        if (!holds(entity.lines) || equal_ignoring_case(entity.class_name, "worldspawn")) continue;
        for (const Index::Brush& brush : entity.brushes.of(index.brushes)) box.add(box_of(index, brush));
        if (box.empty() && entity.origin) box.add(*entity.origin);
        break;
    }
    return box;
}

}  // namespace

SourceIndex index_source(const map::Map& map, const std::string& path, const Places& prefabs) {
    return Indexer(path, prefabs).run(map);
}

std::optional<SourceFace> face_at(const Index& index, const Vec3& point, const Vec3& normal,
                                  std::string_view material) {
    std::optional<SourceFace> best;
    double least = Box::far;
    for (const Index::Entity& entity : index.entities) {
        if (!is_drawn(entity)) continue;
        for (const Index::Brush& brush : entity.brushes.of(index.brushes)) {
            for (const Index::Face& face : brush.faces.of(index.faces)) {
                const std::optional<double> gap =
                    gap_to(index, brush, face, point * index.geometry_scale, normal);
                if (!gap) continue;
                // A placeholder has another name than its face's texture, so that only counts against it.
                const std::string& texture = index.textures[face.texture];
                const double doubt =
                    (*gap < 0.02 ? 0 : *gap) +
                    (equal_ignoring_case(dif::image_name(texture), material) ? 0 : mesh_tolerance);
                if (doubt > least) continue;
                least = doubt;
                best = {{index.files[brush.lines.file], face.line},
                        static_cast<std::size_t>(&entity - index.entities.data()),
                        brush.is_mesh ? std::nullopt : std::optional(brush.number),
                        texture};
            }
        }
    }
    return best;
}

std::optional<Box> box_at(const Index& index, const SourceLine& place) {
    const auto file = std::ranges::find(index.files, place.file);
    if (file == index.files.end() || place.line <= 0) return std::nullopt;
    const Box box = box_in_map(index, file - index.files.begin(), place.line);
    if (box.empty()) return std::nullopt;
    return Box{box.min / index.geometry_scale, box.max / index.geometry_scale};
}

std::vector<Winding> outlines_of(const Index& index, const Index::Entity& entity) {
    std::vector<Winding> outlines;
    for (const Index::Brush& brush : entity.brushes.of(index.brushes)) add_outlines(index, brush, outlines);
    for (Winding& outline : outlines) {
        Winding scaled;
        for (const Vec3& corner : outline) scaled.push_back(corner / index.geometry_scale);
        outline = scaled;
    }
    return outlines;
}

bool is_trigger(const Index::Entity& entity) {
    return entity.brushes.count > 0 && lower(entity.class_name).find("trigger") != std::string::npos;
}

}  // namespace difbuild::viewer
