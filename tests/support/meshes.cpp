#include "support/meshes.h"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>

#include "base/data/elementary.h"
#include "base/data/random.h"

namespace difbuild::test {
namespace {

using elementary::cos;
using elementary::sin;
using std::numbers::pi;

std::string obj_quad(const Point& a, const Point& b, const Point& c, const Point& d) {
    return obj_face({a, b, c}) + obj_face({a, c, d});
}

std::string obj_pillar(const Point& foot, double radius, double turn) {
    constexpr int sides = 16;
    std::vector<Point> low, high;
    for (int i = 0; i < sides; ++i) {
        const double x = radius * sin(turn + 2 * pi * i / sides), z = radius * cos(turn + 2 * pi * i / sides);
        low.push_back({foot[0] + x, foot[1], foot[2] + z});
        high.push_back({foot[0] + 0.8 * x, foot[1] + 2.5, foot[2] + 0.8 * z});
    }
    std::string text;
    for (int i = 0; i < sides; ++i)
        text += obj_quad(low[i], low[(i + 1) % sides], high[(i + 1) % sides], high[i]);
    std::ranges::reverse(low);
    return text + obj_face(low) + obj_face(high);
}

std::string obj_hall(const Point& middle, Random& random) {
    constexpr int facets = 15, bays = 10;
    const double start = random.between(0, 2 * pi), bend = random.between(9, 12),
                 width = random.between(3, 4);
    const auto at = [&](double bay, double out, double up) {
        const double angle = start + bay * 0.25;
        return Point{middle[0] + (bend + out) * sin(angle), middle[1] + up,
                     middle[2] + (bend + out) * cos(angle)};
    };
    const auto rib = [&](int bay, int facet) {
        return at(bay, width * cos(pi * facet / facets), width * sin(pi * facet / facets));
    };
    std::string text;
    for (int bay = 0; bay < bays; ++bay) {
        for (int i = 0; i <= facets; ++i) {
            const int next = (i + 1) % (facets + 1);
            text += obj_quad(rib(bay, i), rib(bay, next), rib(bay + 1, next), rib(bay + 1, i));
        }
    }
    for (const int bay : {2, 5, 8})
        text +=
            obj_pillar(at(bay, random.between(-1, 1), -0.1), random.between(0.3, 0.5), random.between(0, 1));
    return text;
}

}  // namespace

std::string obj_face(const std::vector<Point>& corners) {
    std::string text, face = "f";
    for (std::size_t i = 0; i < corners.size(); ++i) {
        text += fmt::format("v {:.6f} {:.6f} {:.6f}\n", corners[i][0], corners[i][1], corners[i][2]);
        face += fmt::format(" -{}", corners.size() - i);
    }
    return text + face + '\n';
}

std::string obj_box(const Point& low, const Point& high, bool inward) {
    std::string text;
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool is_high : {false, true}) {
            std::vector<Point> corners(4, is_high ? high : low);
            for (int i = 0; i < 4; ++i) {
                corners[i][(axis + 1) % 3] = (i == 1 || i == 2 ? high : low)[(axis + 1) % 3];
                corners[i][(axis + 2) % 3] = (i >= 2 ? high : low)[(axis + 2) % 3];
            }
            if (is_high == inward) std::ranges::reverse(corners);
            text += obj_face(corners);
        }
    }
    return text;
}

std::string obj_halls(int count) {
    Random random(1);
    int columns = 1;
    while (columns * columns < count) ++columns;
    std::string text = "usemtl stone\n";
    for (int i = 0; i < count; ++i) {
        const int row = i / columns;
        text += obj_hall({34.0 * (i % columns), random.between(0, 8), 34.0 * row}, random);
    }
    return text;
}

Bytes square_buffer() {
    Bytes buffer;
    append(buffer, std::array<float, 12>{0, 0, 0, 1, 0, 0, 1, 0, -1, 0, 0, -1});
    append(buffer, std::array<float, 8>{0, 0, 1, 0, 1, 1, 0, 1});
    append(buffer, std::array<std::uint16_t, 6>{0, 1, 2, 0, 2, 3});
    return buffer;
}

std::string square_gltf(const std::string& more, std::size_t image_size) {
    return R"({"asset": {"version": "2.0"},
"accessors": [{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
              {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 4, "type": "VEC2"},
              {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}],
"bufferViews": [{"buffer": 0, "byteLength": 80}, {"buffer": 0, "byteOffset": 80, "byteLength": 12},
                {"buffer": 0, "byteOffset": 92, "byteLength": )" +
           std::to_string(image_size) + R"(}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1}, "indices": 2, "material": 0}]}],
"materials": [{"name": "Paint", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
"textures": [{"source": 0}],
)" + more + "}\n";
}

Bytes glb_of(std::string json, Bytes buffer) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    buffer.resize((buffer.size() + 3) / 4 * 4);
    Bytes file = "glTF";
    append(file, std::array{2U, static_cast<std::uint32_t>(28 + json.size() + buffer.size())});
    append(file, static_cast<std::uint32_t>(json.size()));
    file += "JSON" + json;
    append(file, static_cast<std::uint32_t>(buffer.size()));
    return file + Bytes("BIN\0", 4) + buffer;
}

Bytes square_glb(ByteView image, const std::string& nodes) {
    const Bytes buffer = square_buffer().append(image);
    const std::string more =
        R"("images": [{"name": "Red Tiles", "bufferView": 2, "mimeType": "image/png"}], "nodes": )" + nodes +
        R"(, "buffers": [{"byteLength": )" + std::to_string(buffer.size()) + "}]";
    return glb_of(square_gltf(more, image.size()), buffer);
}

}  // namespace difbuild::test
