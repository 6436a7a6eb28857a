#include "compile/mesh/shards.h"

#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

using geometry::Lies;
using geometry::tolerance::ray_on_plane;

// Tuned on levels of rough, vaulted rooms, for the fewest nodes with which rays name nearly every face.
constexpr std::size_t sampled_slabs = 20;
constexpr std::size_t sampled_shards = 128;
constexpr double split_cost = 12;
constexpr double late_split_cost = 6;  // Of a shard that has its front already.
constexpr double imbalance_cost = 0.8;
constexpr double grazing_cost = 150;
constexpr double undercut_cost = 8;
// For each shard whose front or back the plane is, and once more if there is any.
constexpr double bound_gain = 5;
constexpr double first_front_gain = 2;
constexpr double first_back_gain = 4;
// How far, in thicknesses, the solid may stand out past a rim before that is worth a node.
constexpr double overhang = 2;

// Spread evenly, by the golden ratio, so that no rhythm in the mesh is picked up.
std::size_t sampled(std::size_t i, std::size_t count, std::size_t all) {
    if (all <= count) return i;
    const std::uint64_t fraction = (i * 0x9E3779B9U) & 0xFFFFFFFFU;
    return (i * all + ((fraction * all) >> 32)) / count;
}

IdRange<SideId> rims_of(const Solids& solids, BrushId slab) {
    const Slice sides = solids.brushes[slab].sides;
    return {sides.start + 2, sides.count - 2};
}

// The next plane that this slab needs, were it alone in the room.
std::optional<PlaneId> next_bound(const Solids& solids, const Shard& shard, const Room& room) {
    if (!shard.has_front) return shard.front;
    const double thickness = -solids.planes[shard.back].distance(shard.ring[0]);
    if (!shard.has_back && room.reach(solids.planes[shard.back]) > thickness / 4) return shard.back;
    std::optional<PlaneId> bound;
    double most = overhang * std::abs(thickness);
    for (const SideId rim : rims_of(solids, shard.slab)) {
        if (const double reach = room.reach(solids.plane(rim)); reach > most) {
            most = reach;
            bound = solids.sides[rim].plane;
        }
    }
    return bound;
}

class Chooser {
public:
    Chooser(const Solids& solids, const Shards& shards, const Room& room, const DividerSettings& settings)
        : solids_(solids), room_(room), usual_area_(settings.usual_area) {
        const std::size_t count = std::min(shards.size(), settings.effort * sampled_shards);
        for (std::size_t i = 0; i < count; ++i) rated_.push_back(&shards[sampled(i, count, shards.size())]);
        if (count == shards.size()) return;
        // A sample would miss the few faces that matter most.
        for (const Shard& shard : shards) {
            if (shard.area > 8 * usual_area_ && large_.size() < 4 * count) large_.push_back(&shard);
        }
    }

    // A plane that is nobody's front or back uses nothing up, so it must divide the shards.
    void offer(PlaneId id, bool must_divide) {
        if (std::ranges::find(offered_, unflipped(id)) != offered_.end()) return;
        const Plane& plane = solids_.planes[id];
        double cost = 0;
        int in_front = 0, behind = 0, fronts = 0, backs = 0;
        for (const Shard* shard : rated_) {
            if (unflipped(shard->front) == unflipped(id)) {
                fronts += shard->has_front ? 0 : 1;
                ++(shard->front == id ? behind : in_front);
                continue;
            }
            const Lies lies = shard->lies(plane);
            if (lies == Lies::on && !shard->has_front && !must_divide) cost -= bound_gain;
            in_front += lies == Lies::front || lies == Lies::across ? 1 : 0;
            behind += lies == Lies::back || lies == Lies::across ? 1 : 0;
            if (unflipped(shard->back) == unflipped(id)) {
                backs += shard->has_back ? 0 : 1;
                continue;
            }
            if (lies == Lies::across) cost += shard->has_front ? late_split_cost : split_cost;
            cost += cost_of_grazing(*shard, plane);
        }
        if (must_divide && fronts == 0 && (in_front == 0 || behind == 0)) return;
        offered_.push_back(unflipped(id));
        cost += imbalance_cost * std::abs(in_front - behind);
        if (fronts > 0) cost -= first_front_gain + bound_gain * fronts;
        if (backs > 0) cost -= first_back_gain + bound_gain * backs;
        for (std::size_t i = 0; i < large_.size() && cost < least_; ++i) {
            if (unflipped(large_[i]->front) != unflipped(id)) cost += cost_of_grazing(*large_[i], plane);
        }
        if (cost >= least_ ||
            (must_divide && fronts == 0 && classify(room_.corners(), plane, shard_tolerance) != Lies::across))
            return;
        least_ = cost;
        best_ = id;
    }

    std::optional<PlaneId> best() const { return best_; }

private:
    double cost_of_grazing(const Shard& shard, const Plane& plane) const {
        const double cosine = dot(solids_.planes[shard.front].normal, plane.normal);
        if (std::abs(cosine) < grazing_cosine) return 0;
        // How deep the plane lies under the corners.
        double low = Box::far, high = -Box::far;
        for (const Vec3& corner : shard.ring) {
            const double depth = cosine > 0 ? plane.distance(corner) : -plane.distance(corner);
            low = std::min(low, depth);
            high = std::max(high, depth);
        }
        const double undercut = low > -shard_tolerance && low < least_depth && high > 0 ? undercut_cost : 0;
        const double within = std::min(high, ray_on_plane) - std::max(low, -ray_on_plane);
        if (within < 0 || shard.has_front) return undercut;
        const double share = (within + shard_tolerance) / (high - low + shard_tolerance);
        return undercut + grazing_cost * share * shard.area / usual_area_;
    }

    const Solids& solids_;
    const Room& room_;
    double usual_area_;
    boost::container::small_vector<const Shard*, 64> rated_;
    std::vector<const Shard*> large_;
    boost::container::small_vector<PlaneId, 64> offered_;
    std::optional<PlaneId> best_;
    double least_ = Box::far;
};

}  // namespace

Shard::Shard(const Solids& solids, BrushId of, Ring corners)
    : slab(of),
      front(solids.sides[SideId{solids.brushes[of].sides.start}].plane),
      back(solids.sides[SideId{solids.brushes[of].sides.start + 1}].plane) {
    set_ring(corners);
}

void Shard::set_ring(Ring corners) {
    ring = corners;
    area = geometry::area(ring);
    const Box box = Box::around(ring);
    middle = box.centre();
    half_size = box.size() * 0.5;
}

Lies Shard::lies(const Plane& plane) const {
    const Vec3& normal = plane.normal;
    const double distance = plane.distance(middle);
    const double reach = dot({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)}, half_size);
    if (std::abs(distance) - reach > shard_tolerance) return distance > 0 ? Lies::front : Lies::back;
    return classify(ring, plane, shard_tolerance);
}

std::optional<PlaneId> choose_divider(const Solids& solids, const Shards& shards, const Room& room,
                                      const DividerSettings& settings) {
    if (shards.size() == 1) return next_bound(solids, shards[0], room);
    const std::size_t count = std::min(shards.size(), settings.effort * sampled_slabs);
    Chooser chooser(solids, shards, room, settings);
    std::optional<PlaneId> fallback;
    for (std::size_t i = 0; i < count; ++i) {
        const Shard& shard = shards[sampled(i, count, shards.size())];
        fallback = next_bound(solids, shard, room);
        if (!fallback) return std::nullopt;
        if (*fallback == shard.front || *fallback == shard.back) chooser.offer(*fallback, false);
        for (const SideId rim : rims_of(solids, shard.slab)) chooser.offer(solids.sides[rim].plane, true);
    }
    return chooser.best() ? chooser.best() : fallback;
}

}  // namespace difbuild::compile
