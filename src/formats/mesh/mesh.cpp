#include "formats/mesh/mesh.h"

#include <fmt/core.h>

namespace difbuild::mesh {
namespace {

// The axis that has these values at the corners, and is constant along the normal.
map::Axis axis_through(const std::array<Vec3, 3>& corners, const std::array<double, 3>& values) {
    const Vec3 a = corners[1] - corners[0], b = corners[2] - corners[0], normal = cross(a, b);
    const double size = length_squared(normal);
    if (!(size > 1e-20)) return {{}, values[0]};
    const Vec3 direction =
        (cross(b, normal) * (values[1] - values[0]) + cross(normal, a) * (values[2] - values[0])) / size;
    return {direction, values[0] - dot(direction, corners[0])};
}

}  // namespace

Error too_many_triangles(int line) {
    return Error(
        fmt::format("this mesh is over the limit of {} triangles; decimate it, or export it in parts",
                    max_triangles),
        {}, line);
}

void Mesh::add(const Triangle& triangle, std::array<Vec3, 3> its_normals) {
    // Past this, the file's floats could not tell one repeat from the next.
    constexpr double most_repeats = 1 << 23;
    if (triangles.size() == max_triangles) throw too_many_triangles(triangle.line);
    for (const Uv& uv : triangle.uvs.value_or(std::array<Uv, 3>{})) {
        if (std::abs(uv.u) <= most_repeats && std::abs(uv.v) <= most_repeats) continue;
        throw Error("a face has a texture coordinate that is enormous or no number; unwrap it again", {},
                    triangle.line);
    }
    triangles.push_back(triangle);

    // Exporters round normals to a few digits, so one within half a degree is the triangle's own.
    constexpr double flat_cosine = 0.99996;
    const auto& [a, b, c] = triangle.corners;
    const Vec3 own = normalized(cross(b - a, c - a));
    for (Vec3& normal : its_normals) {
        normal = normalized(normal);
        const double cosine = dot(normal, own);
        if (!(cosine > 0 && cosine < flat_cosine)) normal = {};
    }
    if (its_normals == std::array<Vec3, 3>{}) return;
    normals.resize(triangles.size());
    normals.back() = its_normals;
}

map::Brush brush_of(const Mesh& mesh, std::span<const std::string> textures, const Placing& placing) {
    const auto placed = [&](const Vec3& point) {
        return (placing.y_up ? Vec3{point.x, -point.z, point.y} : point) * placing.scale;
    };
    map::Brush brush{.two_sided = placing.two_sided};
    brush.faces.reserve(mesh.triangles.size());
    brush.rings.reserve(mesh.triangles.size());
    for (const Triangle& triangle : mesh.triangles) {
        const auto& [a, b, c] = triangle.corners;
        map::Face face{.points = {placed(a), placed(c), placed(b)},
                       .texture = textures[triangle.material],
                       .line = triangle.line};
        if (triangle.uvs) {
            const auto& [at_a, at_b, at_c] = *triangle.uvs;
            face.u = axis_through(face.points, {at_a.u, at_c.u, at_b.u});
            face.v = axis_through(face.points, {at_a.v, at_c.v, at_b.v});
            face.in_repeats = true;
        } else {
            map::set_default_axes(face);
        }
        brush.rings.emplace_back(face.points.begin(), face.points.end());
        brush.faces.push_back(std::move(face));
    }
    for (const auto& [a, b, c] : mesh.normals) brush.normals.push_back({placed(a), placed(c), placed(b)});
    if (!brush.normals.empty()) brush.normals.resize(brush.rings.size());
    if (!brush.faces.empty()) brush.line = brush.faces[0].line;
    return brush;
}

}  // namespace difbuild::mesh
