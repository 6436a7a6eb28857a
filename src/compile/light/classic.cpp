// map2dif's lighting: falloff at the lumel's centre, times the share of the lumel that sees the light.
#include <bit>

#include "compile/light/direct.h"
#include "compile/light/shadow_projector.h"

namespace difbuild::compile {
namespace {

// In map units, off the surface.
constexpr double lift = 0.02;

class ShadowSampler {
public:
    ShadowSampler(const Casters& casters, const Receiver& receiver)
        : casters_(casters), projector_(casters), receiver_(receiver), grid_(receiver.grid) {
        const Vec3 origin = grid_.point(receiver.plane, 0, 0);
        surface_ = {origin, grid_.point(receiver.plane, 1, 0) - origin,
                    grid_.point(receiver.plane, 0, 1) - origin};
        above_ = surface_;
        above_.origin += receiver.plane.normal * lift;
    }

    bool shine(const Emitter& emitter, std::vector<double>& shares) {
        const LumelRange range = within_reach(emitter);
        projector_.aim(above_, range, emitter.origin);
        if (projector_.is_dark()) return false;
        projector_.draw(grid_.width, grid_.height, shadowed_);
        shares.assign(grid_.size(), 0);
        bool reached = false;
        for (std::uint32_t t = range.first_t; t < range.end_t; ++t) {
            for (std::uint32_t s = range.first_s; s < range.end_s; ++s) {
                double& share = shares[t * grid_.width + s];
                const Vec3 middle = surface_.point(s + 0.5, t + 0.5);
                share = strength(emitter, middle);
                if (emitter.by_incidence)
                    share *= receiver_.plane.distance(emitter.origin) / length(emitter.origin - middle);
                if (share > 0) share *= visible_share(s, t);
                reached = reached || share > 0;
            }
        }
        return reached;
    }

private:
    LumelRange within_reach(const Emitter& emitter) const {
        const double height = receiver_.plane.distance(emitter.origin);
        const double radius = std::sqrt(emitter.falloff2 * emitter.falloff2 - height * height);
        const Vec3 foot = emitter.origin - receiver_.plane.normal * height - surface_.origin;
        const auto cell = [&](int axis, double offset, std::uint32_t count) {
            return static_cast<std::uint32_t>(
                std::clamp<double>((foot[axis] + offset) / grid_.lumel, 0, count));
        };
        return {cell(grid_.axis_s, -radius, grid_.width), cell(grid_.axis_t, -radius, grid_.height),
                cell(grid_.axis_s, radius + grid_.lumel, grid_.width),
                cell(grid_.axis_t, radius + grid_.lumel, grid_.height)};
    }

    // The samples that the polygon's middle cannot see.
    Samples walled_off(std::uint32_t lumel) {
        if (walled_off_.empty()) {
            ShadowProjector walls(casters_);
            walls.aim(above_, {0, 0, grid_.width, grid_.height},
                      receiver_.middle + receiver_.plane.normal * lift);
            walls.draw(grid_.width, grid_.height, walled_off_);
        }
        return walled_off_[lumel];
    }

    bool edge_is_lit(double s, double t) {
        const auto edge = receiver_.edge_near(above_.point(s, t), lift);
        if (!edge) return false;
        const Vec3 offset = *edge - above_.origin;
        return !projector_.in_shadow(offset[grid_.axis_s] / grid_.lumel, offset[grid_.axis_t] / grid_.lumel);
    }

    // A lightmap reaches past its polygon, often into a wall, and the filter would drag that darkness into
    // view. So a sample there sees what the polygon's edge sees.
    double visible_share(std::uint32_t s, std::uint32_t t) {
        const std::uint32_t lumel = t * grid_.width + s;
        const Samples shadowed = shadowed_[lumel];
        if (shadowed == 0) return 1;
        int lit = sample_count - std::popcount(shadowed);
        if (const unsigned buried = shadowed & walled_off(lumel); buried != 0) {
            const auto sees = [&](int i) {
                return edge_is_lit(s + sample_points[i].s, t + sample_points[i].t);
            };
            const bool first_sees = sees(std::countr_zero(buried));
            if (first_sees == sees(std::bit_width(buried) - 1)) {
                lit += first_sees ? std::popcount(buried) : 0;
            } else {
                for (unsigned rest = buried; rest != 0; rest &= rest - 1)
                    lit += sees(std::countr_zero(rest)) ? 1 : 0;
            }
        }
        return static_cast<double>(lit) / sample_count;
    }

    const Casters& casters_;
    ShadowProjector projector_;
    const Receiver& receiver_;
    const LumelGrid& grid_;
    LumelFrame surface_;
    LumelFrame above_;
    std::vector<Samples> shadowed_;
    std::vector<Samples> walled_off_;
};

}  // namespace

Table<SurfaceId, Lightmap> bake_classic(const Level& level) {
    const Lamps lamps(level.lights);
    std::optional<Casters> casters;
    if (lamps.size() > 0) casters.emplace(level.solids, level.surfaces);
    Table<SurfaceId, Lightmap> lightmaps{std::vector<Lightmap>(level.surfaces.items.size())};
    each_receiver(level, [&](const Receiver& receiver) {
        Direct direct;
        if (casters) {
            ShadowSampler sampler(*casters, receiver);
            direct = lamps.sum(receiver, Box::around(receiver.ring),
                               [&](std::uint32_t lamp, std::vector<double>& shares) {
                                   const Emitter& emitter = lamps.emitter(lamp);
                                   const Vec3 nearest =
                                       geometry::nearest_point(receiver.ring, receiver.plane, emitter.origin);
                                   return length(nearest - emitter.origin) <= emitter.falloff2 &&
                                          sampler.shine(emitter, shares);
                               });
        }
        lightmaps[receiver.id] = finish(level, receiver, std::move(direct), {});
    });
    return lightmaps;
}

}  // namespace difbuild::compile
