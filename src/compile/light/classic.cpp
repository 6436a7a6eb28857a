// map2dif's lighting: falloff at the lumel's centre, times the share of the lumel that sees the light.
#include "base/parallel.h"
#include "compile/light/direct.h"
#include "compile/light/shaft.h"

namespace difbuild::compile {
namespace {

// No two samples share a row or a column, so a shadow's edge along the grid has this many steps.
constexpr int samples_in_penumbra = 16;
constexpr int sample_stride = 7;
// In map units, off the surface.
constexpr double lift = 0.02;

class ShadowSampler {
public:
    ShadowSampler(const Casters& casters, const Rays& rays, const Receiver& receiver)
        : shaft_(casters, rays),
          walls_(casters, rays),
          receiver_(receiver),
          grid_(receiver.grid),
          origin_(grid_.point(receiver.plane, 0, 0)),
          along_s_(grid_.point(receiver.plane, 1, 0) - origin_),
          along_t_(grid_.point(receiver.plane, 0, 1) - origin_),
          lift_(receiver.plane.normal * lift) {}

    bool shine(const Emitter& emitter, std::vector<double>& shares) {
        const auto [first_s, end_s] = within_reach(emitter, grid_.axis_s, grid_.first_s, grid_.width);
        const auto [first_t, end_t] = within_reach(emitter, grid_.axis_t, grid_.first_t, grid_.height);
        shaft_.aim(base(first_s, first_t, end_s, end_t), emitter.origin);
        if (shaft_.is_dark()) return false;
        corners_.assign((grid_.width + 1) * (grid_.height + 1), unknown);
        shares.assign(grid_.size(), 0);
        bool reached = false;
        for (std::uint32_t t = first_t; t < end_t; ++t) {
            for (std::uint32_t s = first_s; s < end_s; ++s) {
                double& share = shares[t * grid_.width + s];
                share = strength(emitter, point(s + 0.5, t + 0.5));
                if (share > 0) share *= visible_share(s, t);
                reached = reached || share > 0;
            }
        }
        return reached;
    }

private:
    static constexpr std::int8_t unknown = -1;

    std::pair<std::uint32_t, std::uint32_t> within_reach(const Emitter& emitter, int axis, int first,
                                                         std::uint32_t count) const {
        const auto cell = [&](double offset) {
            return static_cast<std::uint32_t>(
                std::clamp<double>((emitter.origin[axis] + offset) / grid_.lumel - first, 0, count));
        };
        return {cell(-emitter.falloff2), cell(emitter.falloff2 + grid_.lumel)};
    }

    Vec3 point(double s, double t) const { return origin_ + along_s_ * s + along_t_ * t; }

    std::array<Vec3, 4> base(double s0, double t0, double s1, double t1) const {
        return {point(s0, t0) + lift_, point(s0, t1) + lift_, point(s1, t1) + lift_, point(s1, t0) + lift_};
    }

    bool is_walled_off(const Vec3& sample) {
        if (!knows_walls_) walls_.aim(base(0, 0, grid_.width, grid_.height), receiver_.middle + lift_);
        knows_walls_ = true;
        return walls_.in_shadow(sample);
    }

    // A lightmap reaches past its polygon, often into a wall, and the filter would drag that darkness into
    // view. So a sample there sees what the polygon's edge sees.
    int sees(double s, double t) {
        const Vec3 sample = point(s, t) + lift_;
        if (!shaft_.in_shadow(sample)) return 1;
        if (!is_walled_off(sample)) return 0;
        const auto edge = receiver_.edge_near(sample, lift);
        return edge && !shaft_.in_shadow(*edge) ? 1 : 0;
    }

    int corner_sees(std::uint32_t s, std::uint32_t t) {
        std::int8_t& known = corners_[t * (grid_.width + 1) + s];
        if (known == unknown) known = static_cast<std::int8_t>(sees(s, t));
        return known;
    }

    // Most lumels are wholly lit or wholly dark, and their corners and centre say so.
    double visible_share(std::uint32_t s, std::uint32_t t) {
        const int corners =
            corner_sees(s, t) + corner_sees(s + 1, t) + corner_sees(s, t + 1) + corner_sees(s + 1, t + 1);
        if (corners % 4 == 0 && corners == 4 * sees(s + 0.5, t + 0.5)) return corners / 4.0;
        int lit = 0;
        for (int i = 0; i < samples_in_penumbra; ++i)
            lit += sees(s + (i + 0.5) / samples_in_penumbra,
                        t + ((i * sample_stride + 3) % samples_in_penumbra + 0.5) / samples_in_penumbra);
        return static_cast<double>(lit) / samples_in_penumbra;
    }

    Shaft shaft_;
    Shaft walls_;  // From the middle of the polygon, along its plane.
    bool knows_walls_ = false;
    const Receiver& receiver_;
    const LumelGrid& grid_;
    Vec3 origin_;
    Vec3 along_s_;
    Vec3 along_t_;
    Vec3 lift_;

    std::vector<std::int8_t> corners_;
};

}  // namespace

Table<SurfaceId, Lightmap> bake_classic(const Level& level) {
    const Lamps lamps(level.lights);
    std::optional<Rays> rays;
    std::optional<Casters> casters;
    if (lamps.size() > 0)
        in_parallel([&] { rays.emplace(level.surfaces); },
                    [&] { casters.emplace(level.solids, level.surfaces); });
    Table<SurfaceId, Lightmap> lightmaps{std::vector<Lightmap>(level.surfaces.items.size())};
    each_receiver(level, [&](const Receiver& receiver) {
        Direct direct;
        if (rays && casters) {
            ShadowSampler sampler(*casters, *rays, receiver);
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
