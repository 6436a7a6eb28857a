// Lighting with the angle of incidence, soft shadows, ambient occlusion and one bounce.
//
// A lumel's value depends only on its plane and its cell of the world's grid, and nothing is random, so two
// faces of one plane agree where they meet. Samples that are buried, wedged in a gap or behind a wall are not
// taken, and a lumel without any copies its neighbours, so hidden darkness does not bleed into view.
#include <tuple>

#include "compile/light/direct.h"
#include "compile/light/rays.h"

namespace difbuild::compile {
namespace {

// In map units.
constexpr double lift = 0.1;
constexpr double least_headroom = 2;
constexpr double lamp_radius = 8;
constexpr double occlusion_reach = 48;
constexpr double bounce_reach = 512;

constexpr double albedo = 0.5;
constexpr double deepest_occlusion = 0.75;
constexpr int lamp_points = 12;
constexpr int gather_rays = 48;

// Even over a sphere or, with `cosine`, over a hemisphere as a matt surface sees it.
std::vector<Vec3> spiral(int count, bool cosine) {
    // The golden angle, as a rotation, so that no library's sine is involved.
    constexpr double turn_cos = -0.7373688780783197, turn_sin = 0.6754902942615238;
    std::vector<Vec3> points;
    double x = 1, y = 0;
    for (int i = 0; i < count; ++i) {
        const double share = (i + 0.5) / count, z = cosine ? std::sqrt(1 - share) : 1 - 2 * share;
        const double radius = std::sqrt(1 - z * z);
        points.push_back({x * radius, y * radius, z});
        std::tie(x, y) = std::pair(x * turn_cos - y * turn_sin, x * turn_sin + y * turn_cos);
    }
    return points;
}

// The points at which a receiver's lumels are sampled.
struct Samples {
    std::vector<Vec3> points;
    std::vector<Slice> of_lumel;
};

// Gives each lumel without samples the mean of its neighbours that have a value, working outwards.
template <class T>
void dilate(std::vector<T>& values, const Samples& samples, const LumelGrid& grid) {
    if (values.empty() || samples.points.empty()) return;
    std::vector<std::uint8_t> known(values.size());
    std::vector<std::uint32_t> missing;
    for (std::uint32_t i = 0; i < values.size(); ++i) {
        known[i] = samples.of_lumel[i].count > 0;
        if (known[i] == 0) missing.push_back(i);
    }
    for (std::vector<std::uint32_t> filled; !missing.empty(); filled.clear()) {
        std::erase_if(missing, [&](std::uint32_t i) {
            const std::uint32_t s = i % grid.width, t = i / grid.width;
            T sum{};
            int count = 0;
            for (const std::uint32_t k :
                 {s > 0 ? i - 1 : i, s + 1 < grid.width ? i + 1 : i, t > 0 ? i - grid.width : i,
                  t + 1 < grid.height ? i + grid.width : i}) {
                if (known[k] != 0) sum += values[k];
                count += known[k];
            }
            if (count == 0) return false;
            values[i] = sum / count;
            filled.push_back(i);
            return true;
        });
        for (const std::uint32_t i : filled) known[i] = 1;
    }
}

class SmoothBaker {
public:
    explicit SmoothBaker(const Level& level)
        : level_(level), lamps_(level.lights), rays_(level.surfaces), lit_(level.surfaces.items.size()) {
        const std::vector<Vec3> sphere = spiral(lamp_points, false);
        for (std::uint32_t lamp = 0; lamp < lamps_.size(); ++lamp) {
            const Vec3& centre = lamps_.emitter(lamp).origin;
            std::vector<Vec3>& points = lamp_points_.emplace_back();
            // A lamp beside a wall must not reach through it.
            for (const Vec3& offset : sphere) {
                const auto wall = rays_.first_hit(centre, offset, lamp_radius);
                points.push_back(centre + offset * (wall ? wall->distance / 2 : lamp_radius));
            }
        }
    }

    void light_directly(const Receiver& receiver) {
        Lit& lit = lit_[index_of(receiver.id)];
        lit.grid = receiver.grid;
        const Box box = Box::around(receiver.ring).grown(3.0 * receiver.grid.lumel);
        std::optional<Samples> samples;
        lit.direct = lamps_.sum(receiver, box, [&](std::uint32_t lamp, std::vector<double>& shares) {
            if (!samples) samples = samples_of(receiver);
            return shine(receiver, *samples, lamp, shares);
        });
    }

    Lightmap gather(const Receiver& receiver) const {
        Direct direct = lit_[index_of(receiver.id)].direct;
        const Lights& lights = level_.lights;
        const bool has_ambient = !level_.surfaces.items[receiver.id].is(Surface::outside_lit) &&
                                 (lights.ambient != Colour{} || lights.alarm_ambient != Colour{});
        if (!has_ambient && lights.fixed.empty()) return finish(level_, receiver, std::move(direct), {});

        const Samples samples = samples_of(receiver);
        const std::size_t size = receiver.grid.size();
        std::vector<double> openness(size, 1);
        std::vector<Colour> normal(size), alarm(lights.has_alarm ? size : 0);
        const Vec3 &up = receiver.plane.normal, right = geometry::perpendicular(up), ahead = cross(up, right);
        const double reach = lights.fixed.empty() ? occlusion_reach : bounce_reach;
        for (std::size_t i = 0; i < size; ++i) {
            const auto points = samples.of_lumel[i].of(samples.points);
            for (std::size_t k = 0; k < hemisphere_.size() && !points.empty(); ++k) {
                const Vec3& from = points[k % points.size()];
                const Vec3 direction =
                    right * hemisphere_[k].x + ahead * hemisphere_[k].y + up * hemisphere_[k].z;
                const auto hit = rays_.first_hit(from, direction, reach);
                if (!hit) continue;
                openness[i] -=
                    deepest_occlusion * std::max(0.0, 1 - hit->distance / occlusion_reach) / gather_rays;
                if (dot(level_.solids.plane(level_.surfaces.items[hit->surface].side).normal, direction) > 0)
                    continue;
                const Lit& source = lit_[index_of(hit->surface)];
                const std::size_t lumel = lumel_at(source.grid, from + direction * hit->distance);
                if (!source.direct.normal.empty())
                    normal[i] += source.direct.normal[lumel] * (albedo / gather_rays);
                if (!source.direct.alarm.empty())
                    alarm[i] += source.direct.alarm[lumel] * (albedo / gather_rays);
            }
        }
        dilate(openness, samples, receiver.grid);
        for (const auto& [sum, bounced] :
             {std::pair(&direct.normal, &normal), std::pair(&direct.alarm, &alarm)}) {
            dilate(*bounced, samples, receiver.grid);
            sum->resize(bounced->size());
            for (std::size_t i = 0; i < sum->size(); ++i) (*sum)[i] += (*bounced)[i];
        }
        return finish(level_, receiver, std::move(direct), openness);
    }

private:
    struct Lit {
        LumelGrid grid;
        Direct direct;
    };

    static std::size_t lumel_at(const LumelGrid& grid, const Vec3& point) {
        const auto cell = [&](int axis, int first, std::uint32_t count) {
            return static_cast<std::size_t>(
                std::clamp<double>(point[axis] / grid.lumel - first, 0, count - 1));
        };
        return cell(grid.axis_t, grid.first_t, grid.height) * grid.width +
               cell(grid.axis_s, grid.first_s, grid.width);
    }

    bool is_usable(const Receiver& receiver, const Vec3& point) const {
        const Vec3& up = receiver.plane.normal;
        if (is_solid(Space{level_.surfaces.tree, level_.solids.planes}.leaf_at(point))) return false;
        if (rays_.first_hit(point, up, std::max(least_headroom, receiver.grid.lumel / 8.0))) return false;
        const auto edge = receiver.edge_near(point, lift);
        return !edge || !rays_.in_shadow(point, *edge);
    }

    Samples samples_of(const Receiver& receiver) const {
        const LumelGrid& grid = receiver.grid;
        const Vec3 raise = receiver.plane.normal * lift;
        Samples samples;
        for (std::uint32_t i = 0; i < grid.size(); ++i) {
            const std::uint32_t s = i % grid.width, t = i / grid.width;
            Slice& own =
                samples.of_lumel.emplace_back(Slice{static_cast<std::uint32_t>(samples.points.size()), 0});
            // A turned square, in the world's axes, so that it is the same if the lightmap is transposed.
            for (auto [a, b] : {std::pair(0.37, 0.13), {0.87, 0.37}, {0.63, 0.87}, {0.13, 0.63}}) {
                if (grid.axis_s > grid.axis_t) std::swap(a, b);
                const Vec3 point = grid.point(receiver.plane, s + a, t + b) + raise;
                if (!is_usable(receiver, point)) continue;
                samples.points.push_back(point);
                ++own.count;
            }
        }
        // A face in a recess that is smaller than a lumel still needs light.
        if (samples.points.empty()) {
            samples.points.push_back(receiver.middle + raise);
            samples.of_lumel[lumel_at(grid, samples.points[0])] = {0, 1};
        }
        return samples;
    }

    bool shine(const Receiver& receiver, const Samples& samples, std::uint32_t lamp,
               std::vector<double>& shares) const {
        const Emitter& emitter = lamps_.emitter(lamp);
        shares.assign(receiver.grid.size(), 0);
        bool reached = false;
        for (std::size_t i = 0; i < shares.size(); ++i) {
            const auto points = samples.of_lumel[i].of(samples.points);
            for (std::size_t k = 0; k < lamp_points && !points.empty(); ++k) {
                const Vec3& point = points[k % points.size()];
                const double share = strength(emitter, point);
                const Vec3 ray = lamp_points_[lamp][k] - point;
                const double facing = dot(ray, receiver.plane.normal);
                if (share <= 0 || facing <= 0 || rays_.in_shadow(point, lamp_points_[lamp][k])) continue;
                shares[i] += share * facing / length(ray) / lamp_points;
                reached = true;
            }
        }
        if (reached) dilate(shares, samples, receiver.grid);
        return reached;
    }

    const Level& level_;
    Lamps lamps_;
    Rays rays_;
    std::vector<std::vector<Vec3>> lamp_points_;
    std::vector<Vec3> hemisphere_ = spiral(gather_rays, true);
    std::vector<Lit> lit_;
};

}  // namespace

Table<SurfaceId, Lightmap> bake_smooth(const Level& level) {
    SmoothBaker baker(level);
    each_receiver(level, [&](const Receiver& receiver) { baker.light_directly(receiver); });
    Table<SurfaceId, Lightmap> lightmaps{std::vector<Lightmap>(level.surfaces.items.size())};
    each_receiver(level, [&](const Receiver& receiver) { lightmaps[receiver.id] = baker.gather(receiver); });
    return lightmaps;
}

}  // namespace difbuild::compile
