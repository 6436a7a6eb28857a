#include "support/maps.h"

#include <fmt/core.h>

namespace difbuild::test {

std::string face_text(const Point& a, const Point& b, const Point& c, const std::string& texture) {
    std::string text;
    for (const Point& point : {a, b, c}) text += fmt::format("( {} {} {} ) ", point[0], point[1], point[2]);
    return text + texture + " 0 0 0 1 1\n";
}

std::string box_text(const Point& min, const Point& max, const std::string& texture) {
    std::string text = "{\n";
    for (int axis = 0; axis < 3; ++axis) {
        for (const bool high : {false, true}) {
            const Point corner = high ? max : min;
            Point a = corner, c = corner;
            a[(axis + (high ? 1 : 2)) % 3] += 16;
            c[(axis + (high ? 2 : 1)) % 3] += 16;
            text += face_text(a, corner, c, texture);
        }
    }
    return text + "}\n";
}

std::string entity_text(const std::string& class_name, const std::vector<std::string>& keys,
                        const std::string& brushes) {
    std::string text = fmt::format("{{\n\"classname\" \"{}\"\n", class_name);
    for (std::size_t i = 0; i + 1 < keys.size(); i += 2)
        text += fmt::format("\"{}\" \"{}\"\n", keys[i], keys[i + 1]);
    return text + brushes + "}\n";
}

std::string room_text(const Point& min, const Point& max, bool doorway, const std::string& texture) {
    const auto [x0, y0, z0] = min;
    const auto [x1, y1, z1] = max;
    const auto box = [&](const Point& from, const Point& to) { return box_text(from, to, texture); };
    const std::string text = box({x0 - 16, y0 - 16, z0 - 16}, {x1 + 16, y1 + 16, z0}) +
                             box({x0 - 16, y0 - 16, z1}, {x1 + 16, y1 + 16, z1 + 16}) +
                             box({x0 - 16, y0 - 16, z0}, {x0, y1 + 16, z1}) +
                             box({x1, y0 - 16, z0}, {x1 + 16, y1 + 16, z1}) +
                             box({x0, y1, z0}, {x1, y1 + 16, z1});
    if (!doorway) return text + box({x0, y0 - 16, z0}, {x1, y0, z1});
    const double middle = (x0 + x1) / 2;
    return text + box({x0, y0 - 16, z0}, {middle - 32, y0, z1}) +
           box({middle + 32, y0 - 16, z0}, {x1, y0, z1}) +
           box({middle - 32, y0 - 16, z0 + 96}, {middle + 32, y0, z1});
}

std::string doorway_text(const Point& min, const Point& max) {
    const double middle = (min[0] + max[0]) / 2;
    return box_text({middle - 32, min[1] - 10, min[2]}, {middle + 32, min[1] - 6, min[2] + 96}, "NULL");
}

std::string row_of_rooms(int count) {
    std::string rooms, portals;
    for (int i = 0; i < count; ++i) {
        const Point low{256.0 * i, 0, 0}, high{256.0 * i + 128, 128, 128};
        rooms += room_text(low, high, true);
        portals += entity_text("portal", {}, doorway_text(low, high));
    }
    return entity_text("worldspawn", {}, rooms) + portals;
}

}  // namespace difbuild::test
