#include "compile/light/classic.h"

#include <bit>
#include <tuple>

#include "base/threads/parallel.h"
#include "compile/light/shadows/projector.h"

namespace difbuild::compile::baking {
namespace {

// In map units, off the surface.
constexpr double lift = 0.02;

// Lights one receiver after another, and keeps its buffers.
class Baker {
public:
    Baker(const Lamps& lamps, const Casters& casters) : lamps_(lamps), projector_(casters), walls_(casters) {}

    const Direct& light(const Receiver& receiver) {
        direct_.normal.clear();
        direct_.alarm.clear();
        direct_.animated.clear();
        lamps_.find(receiver.plane, Box::around(receiver.ring), near_);
        if (near_.empty()) return direct_;

        receiver_ = &receiver;
        grid_ = receiver.grid;
        const Vec3 origin = grid_.point(receiver.plane, 0, 0);
        surface_ = {origin, grid_.point(receiver.plane, 1, 0) - origin,
                    grid_.point(receiver.plane, 0, 1) - origin, receiver.plane.normal};
        above_ = surface_;
        above_.origin += receiver.plane.normal * lift;
        outline_.sides.clear();
        walled_off_.clear();
        for (const std::uint32_t lamp : near_) {
            const Emitter& emitter = lamps_[lamp].emitter;
            if (draw_shadows(emitter) && shine(emitter)) add_light(lamps_[lamp], shares_, direct_);
        }
        return direct_;
    }

private:
    LumelRange within_reach(const Emitter& emitter) const {
        const double height = receiver_->plane.distance(emitter.origin);
        const double radius = std::sqrt(emitter.falloff2 * emitter.falloff2 - height * height);
        const Vec3 foot = emitter.origin - surface_.normal * height - surface_.origin;
        const auto cell = [&](int axis, double offset, std::uint32_t count) {
            return static_cast<std::uint32_t>(
                std::clamp<double>((foot[axis] + offset) / grid_.lumel, 0, count));
        };
        return {cell(grid_.axis_s, -radius, grid_.width), cell(grid_.axis_t, -radius, grid_.height),
                cell(grid_.axis_s, radius + grid_.lumel, grid_.width),
                cell(grid_.axis_t, radius + grid_.lumel, grid_.height)};
    }

    // False if it is plain that the lamp gives no light.
    bool draw_shadows(const Emitter& emitter) {
        const Vec3& light = emitter.origin;
        if (length(geometry::nearest_point(receiver_->ring, receiver_->plane, light) - light) >
            emitter.falloff2)
            return false;
        range_ = within_reach(emitter);
        projector_.aim(above_, range_, light);
        if (projector_.is_dark()) return false;
        projector_.draw(grid_.width, grid_.height, shadowed_);
        projector_.set_outline(outline());
        for (std::uint32_t t = range_.first_t; t < range_.end_t; ++t) {
            for (std::uint32_t s = range_.first_s; s < range_.end_s; ++s) {
                if (shadowed_[t * grid_.width + s] != all_samples) return true;
            }
        }
        // A narrow surface can lie between the samples, and be lit although none of them is.
        return !projector_.rim_is_dark() && geometry::width(receiver_->ring) < grid_.lumel / 4.0;
    }

    // Fills in the share of the lamp's light on each lumel. False if that is none at all.
    bool shine(const Emitter& emitter) {
        shares_.assign(grid_.size(), 0);
        const double height = receiver_->plane.distance(emitter.origin);
        bool reached = false;
        for (std::uint32_t t = range_.first_t; t < range_.end_t; ++t) {
            for (std::uint32_t s = range_.first_s; s < range_.end_s; ++s) {
                const Vec3 middle = surface_.point(s + 0.5, t + 0.5);
                if (length_squared(middle - emitter.origin) > emitter.falloff2 * emitter.falloff2) continue;
                const int lit = lit_samples(s, t);
                if (lit == 0) continue;
                double share = strength(emitter, middle);
                if (emitter.by_incidence) share *= height / length(emitter.origin - middle);
                shares_[t * grid_.width + s] = share * (static_cast<double>(lit) / sample_count);
                reached = reached || share > 0;
            }
        }
        return reached;
    }

    // A lightmap reaches past its polygon, often into a wall, and the filter would drag that darkness into
    // view. So a sample there sees what the polygon's rim sees.
    int lit_samples(std::uint32_t s, std::uint32_t t) {
        const std::uint32_t lumel = t * grid_.width + s;
        unsigned shadowed = shadowed_[lumel];
        if (shadowed == 0) return sample_count;
        if (!walled_off_.empty() && (shadowed & walled_off_[lumel]) == 0)
            return sample_count - std::popcount(shadowed);
        const Samples spared = projector_.lit_at_rim(s, t, shadowed);
        if (spared != 0) shadowed &= ~(spared & walled_off(lumel));
        return sample_count - std::popcount(shadowed);
    }

    // The samples that the polygon's middle cannot see.
    Samples walled_off(std::uint32_t lumel) {
        if (walled_off_.empty()) {
            walls_.aim(above_, {0, 0, grid_.width, grid_.height},
                       geometry::centre(receiver_->ring) + above_.normal * lift);
            walls_.draw(grid_.width, grid_.height, walled_off_);
        }
        return walled_off_[lumel];
    }

    const Outline& outline() {
        if (!outline_.sides.empty()) return outline_;
        const double scale = 1.0 / grid_.lumel;
        const auto flat = [&](const Vec3& point) {
            const Vec3 offset = (point - surface_.origin) * scale;
            return std::pair<float, float>(offset[grid_.axis_s], offset[grid_.axis_t]);
        };
        std::tie(outline_.middle_s, outline_.middle_t) = flat(geometry::centre(receiver_->ring));
        outline_.inset = static_cast<float>(4 * lift * scale);
        // The ring is clockwise seen from the front, which the lightmap may show mirrored.
        const float turn = dot(cross(surface_.along_s, surface_.along_t), surface_.normal) > 0 ? 1 : -1;
        auto [s, t] = flat(receiver_->ring[receiver_->ring.size() - 1]);
        for (const Vec3& corner : receiver_->ring) {
            const auto [next_s, next_t] = flat(corner);
            const float along_s = next_s - s, along_t = next_t - t;
            outline_.sides.push_back({s,
                                      t,
                                      along_s,
                                      along_t,
                                      1 / (along_s * along_s + along_t * along_t + 1e-20F),
                                      {-turn * along_t, turn * along_s, turn * (along_t * s - along_s * t)}});
            s = next_s;
            t = next_t;
        }
        return outline_;
    }

    const Lamps& lamps_;
    ShadowProjector projector_;
    ShadowProjector walls_;

    // Of the present receiver. The outline and the walled-off samples are empty until they are needed.
    const Receiver* receiver_ = nullptr;
    LumelGrid grid_;
    LumelFrame surface_;
    LumelFrame above_;
    Outline outline_;
    std::vector<Samples> walled_off_;
    std::vector<std::uint32_t> near_;
    Direct direct_;

    // Of the present lamp.
    LumelRange range_;
    std::vector<Samples> shadowed_;
    std::vector<double> shares_;
};

// Calls `visit` with a box for each lamp of the surface, which holds all that can cast that lamp's shadows.
template <class Visit>
void each_shadow_box(const Level& level, const Lamps& lamps, const Survey& survey, SurfaceId id,
                     Visit visit) {
    std::vector<std::uint32_t> near;
    lamps.find(level.solids.plane(level.surfaces.items[id].side), survey.extents[id], near);
    for (const std::uint32_t lamp : near) {
        Box box = survey.extents[id];
        box.add(lamps[lamp].emitter.origin);
        visit(box.grown(caster_margin));
    }
}

bool is_reached(const Level& level, const Lamps& lamps, const Changes& changes, SurfaceId id) {
    bool reached = changes.has_lamp_for(level, id);
    if (!reached && !changes.same_surfaces()) {
        each_shadow_box(level, lamps, changes.survey, id,
                        [&](const Box& box) { reached = reached || changes.has_surface_in(box); });
    }
    return reached;
}

// Whether the changes can have reached any surface whose extent is in the box.
bool may_be_reached(const Lamps& lamps, const Changes& changes, const Box& box) {
    if (changes.has_lamp_near(box)) return true;
    if (changes.same_surfaces()) return false;
    Box with_lamps = box;
    lamps.each_near(box, [&](const Emitter& emitter) { with_lamps.add(emitter.origin); });
    return changes.has_surface_in(with_lamps.grown(caster_margin));
}

std::vector<SurfaceId> stale_surfaces(const Level& level, const Lamps& lamps, const Changes* changes,
                                      const Lightmaps& lightmaps) {
    std::vector<SurfaceId> stale;
    // Surfaces in a row are mostly close together, so one question clears many.
    constexpr std::uint32_t run = 64;
    for (std::uint32_t first = 0; first < lightmaps.size(); first += run) {
        const IdRange<SurfaceId> ids{first, std::min(run, lightmaps.size() - first)};
        bool in_doubt = false;
        if (changes != nullptr) {
            Box box;
            for (const SurfaceId id : ids) box.add(changes->survey.extents[id]);
            in_doubt = may_be_reached(lamps, *changes, box);
        }
        for (const SurfaceId id : ids) {
            if (!level.surfaces.items[id].is(Surface::drawn)) continue;
            if (lightmaps[id].normal.empty() || (in_doubt && is_reached(level, lamps, *changes, id)))
                stale.push_back(id);
        }
    }
    return stale;
}

std::vector<SurfaceId> casters_for(const std::vector<SurfaceId>& receivers, const Level& level,
                                   const Lamps& lamps, const Survey& survey) {
    Box region;
    for (const SurfaceId id : receivers)
        each_shadow_box(level, lamps, survey, id, [&](const Box& box) { region.add(box); });
    std::vector<SurfaceId> casters;
    for (const SurfaceId id : survey.extents.ids()) {
        if (survey.extents[id].overlaps(region)) casters.push_back(id);
    }
    return casters;
}

}  // namespace

void bake_classic(const Level& level, const Lamps& lamps, const Changes* changes, InstructionSet instructions,
                  Lightmaps& lightmaps) {
    const std::vector<SurfaceId> stale = stale_surfaces(level, lamps, changes, lightmaps);
    const Casters casters(level.solids, level.surfaces,
                          lamps.empty()        ? std::vector<SurfaceId>()
                          : changes == nullptr ? stale
                                               : casters_for(stale, level, lamps, changes->survey),
                          instructions);
    constexpr std::size_t run = 32;
    parallel_for((stale.size() + run - 1) / run, 1, [&](std::size_t task) {
        Baker baker(lamps, casters);
        for (std::size_t i = task * run; i < std::min((task + 1) * run, stale.size()); ++i) {
            const Receiver receiver(level, stale[i]);
            lightmaps[stale[i]] = finish(level.lights, receiver, baker.light(receiver));
        }
    });
}

}  // namespace difbuild::compile::baking
