#include "support/scenes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace difbuild::test {
namespace {

// Through the first three corners, to the six digits that Constructor writes.
std::string plane_text(const Point& a, const Point& b, const Point& c) {
    Point normal{};
    for (int i = 0; i < 3; ++i) {
        const int j = (i + 1) % 3, k = (i + 2) % 3;
        normal[i] = (a[j] - b[j]) * (c[k] - b[k]) - (a[k] - b[k]) * (c[j] - b[j]);
    }
    const double size = std::sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
    for (double& part : normal) part /= size;
    return fmt::format("{:g} {:g}", fmt::join(normal, " "),
                       -(normal[0] * b[0] + normal[1] * b[1] + normal[2] * b[2]));
}

}  // namespace

std::string SceneBrush::text() const {
    std::string text = fmt::format("<Brush id=\"7\" owner=\"{}\" type=\"{}\" transform=\"{}\">\n<Vertices>\n",
                                   owner, type, transform);
    for (const Point& vertex : vertices)
        text += fmt::format("<Vertex pos=\"{:g}\" />\n", fmt::join(vertex, " "));
    text += "</Vertices>\n";
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const std::vector<int>& ring = faces[i];
        text += fmt::format(
            "<Face id=\"{}\" plane=\"{}\" material=\"{}\" texgens=\"{}\" texDiv=\"{}\">\n<Indices indices=\" "
            "{}\" />\n</Face>\n",
            i, plane_text(vertices[ring[0]], vertices[ring[1]], vertices[ring[2]]),
            materials[std::min(i, materials.size() - 1)], texgens, tex_div, fmt::join(ring, " "));
    }
    return text + "</Brush>\n";
}

SceneBrush scene_box(const Point& min, const Point& max, int owner, int type) {
    SceneBrush brush{
        .faces = {{0, 2, 6, 4}, {1, 5, 7, 3}, {0, 4, 5, 1}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 6, 7, 5}},
        .owner = owner,
        .type = type};
    for (int i = 0; i < 8; ++i)
        brush.vertices.push_back(
            {(i & 1) != 0 ? max[0] : min[0], (i & 2) != 0 ? max[1] : min[1], (i & 4) != 0 ? max[2] : min[2]});
    return brush;
}

std::string scene_entity(int id, const std::string& class_name, const std::string& properties,
                         const std::string& origin) {
    return fmt::format(
        "<Entity id=\"{}\" classname=\"{}\" isPointEntity=\"{}\"{}>\n<Properties {} />\n</Entity>\n", id,
        class_name, origin.empty() ? 0 : 1, origin.empty() ? "" : " origin=\"" + origin + '"', properties);
}

std::string scene_level(const std::string& brushes, const std::string& entities, int min_pixels) {
    return fmt::format(
        "<DetailLevel minPixelSize=\"{}\">\n<InteriorMap brushScale=\"32\" lightScale=\"8\" ambientColor=\"0 "
        "0 0\">\n"
        "<Entities>\n{}{}</Entities>\n<Brushes>\n{}</Brushes>\n</InteriorMap>\n</DetailLevel>\n",
        min_pixels, scene_entity(0, "worldspawn", R"(min_pixels="250" light_geometry_scale="32.0")"),
        entities, brushes);
}

std::string scene_text(const std::string& levels) {
    return "<?xml version=\"1.0\" encoding=\"utf-8\" ?>\n<ConstructorScene version=\"4\">\n<DetailLevels>\n" +
           levels + "</DetailLevels>\n</ConstructorScene>\n";
}

}  // namespace difbuild::test
