#include "compiled.h"

#include <map>

#include "compile/units.h"
#include "formats/dif/queries.h"
#include "in_memory.h"

namespace difbuild::test {

using namespace compile;

namespace {

Vec3 in_map_units(const dif::Vec& point) {
    return Vec3{point[0], point[1], point[2]} * 32;
}

// Where a point of a surface is on its sheet, in lumels.
struct SheetPlace {
    SheetPlace(const dif::Interior& level, const dif::Surface& surface, const Vec3& point, bool alarm)
        : sheet(
              image::read(level.lighting.sheets.at(alarm ? surface.alarm_sheet : surface.normal_sheet).png)) {
        const dif::Texgen texgen = dif::lightmap_texgen(level, surface).value_or(dif::Texgen{});
        x = dif::distance(texgen.u, to_world(point, 32)) * static_cast<float>(sheet.width);
        y = dif::distance(texgen.v, to_world(point, 32)) * static_cast<float>(sheet.height);
    }

    int red(double right, double down) const {
        return sheet.pixels.at(
            3 * (static_cast<std::size_t>(y + down) * sheet.width + static_cast<std::size_t>(x + right)));
    }

    image::Image sheet;
    double x = 0;
    double y = 0;
};

}  // namespace

Compiled::Compiled(const std::vector<std::string>& maps, const Overrides& choices) {
    const DirectRun run = compile_in_memory(maps, choices);
    failed = run.failed;
    for (const Diagnostic& diagnostic : run.diagnostics) messages += to_string(diagnostic) + "\n";
    for (const DirectRun::Output& output : run.outputs) {
        if (output.path == "a.dif") file = dif::read(output.bytes);
        if (output.path == "a.pts") point_file = output.bytes;
    }
}

bool Compiled::is_solid(const Vec3& point) const {
    return dif::is_solid(level(), to_world(point, 32));
}

int Compiled::zone_at(const Vec3& point) const {
    return is_solid(point) ? -1
                           : static_cast<int>(dif::leaf_at(level(), to_world(point, 32)) & ~dif::leaf_bit);
}

std::vector<Vec3> Compiled::ring_of(const dif::Surface& surface) const {
    std::vector<Vec3> ring;
    std::uint32_t mask = surface.fan_mask;
    for (const dif::Vec& point : dif::ring_of(level(), surface)) {
        if ((mask & 1) != 0) ring.push_back(in_map_units(point));
        mask >>= 1;
    }
    return ring;
}

const dif::Surface* Compiled::surface_at(const Vec3& point) const {
    const std::vector<bool> drawn = dif::drawn_surfaces(level());
    for (std::size_t i = 0; i < drawn.size(); ++i) {
        const dif::Surface& surface = level().surfaces[i];
        const dif::Plane stored = dif::plane_of(level(), surface.plane);
        const Plane plane{{stored[0], stored[1], stored[2]}, stored[3] * 32};
        if (drawn[i] && std::abs(plane.distance(point)) < 0.05 &&
            length(geometry::nearest_point(ring_of(surface), plane, point) - point) < 0.05)
            return &surface;
    }
    return nullptr;
}

std::string Compiled::material_at(const Vec3& point) const {
    const dif::Surface* surface = surface_at(point);
    return surface != nullptr ? level().materials[surface->material] : "";
}

int Compiled::light_at(const Vec3& point, bool alarm) const {
    const dif::Surface* surface = surface_at(point);
    if (surface == nullptr) return -1;
    const SheetPlace place(level(), *surface, point, alarm);
    return place.red(0, 0);
}

double Compiled::shown_at(const Vec3& point) const {
    const dif::Surface* surface = surface_at(point);
    if (surface == nullptr) return -1;
    const SheetPlace place(level(), *surface, point, false);
    const double across = place.x + 0.5 - std::floor(place.x + 0.5);
    const double down = place.y + 0.5 - std::floor(place.y + 0.5);
    return std::lerp(std::lerp(place.red(-0.5, -0.5), place.red(0.5, -0.5), across),
                     std::lerp(place.red(-0.5, 0.5), place.red(0.5, 0.5), across), down);
}

double Compiled::drawn_area() const {
    const std::vector<bool> drawn = dif::drawn_surfaces(level());
    double sum = 0;
    for (std::size_t i = 0; i < drawn.size(); ++i)
        sum += drawn[i] ? geometry::area(ring_of(level().surfaces[i])) : 0;
    return sum;
}

std::vector<Compiled::Edge> Compiled::open_edges() const {
    std::map<std::pair<dif::Vec, dif::Vec>, int> balance;
    const auto add = [&](const std::vector<dif::Vec>& ring) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const dif::Vec &from = ring[i], &to = ring[(i + 1) % ring.size()];
            balance[std::minmax(from, to)] += from < to ? 1 : -1;
        }
    };
    for (const dif::Surface& surface : level().surfaces) add(dif::ring_of(level(), surface));
    for (const dif::NullSurface& surface : level().null_surfaces) add(dif::ring_of(level(), surface.winding));
    std::vector<Edge> open;
    for (const auto& [ends, count] : balance) {
        if (count != 0) open.push_back({in_map_units(ends.first), in_map_units(ends.second)});
    }
    return open;
}

}  // namespace difbuild::test
