#include "compile/reduce/cluster.h"

#include <boost/unordered/unordered_flat_set.hpp>

#include "base/data/table.h"
#include "base/threads/parallel.h"
#include "compile/sets.h"
#include "geometry/tolerance.h"

namespace difbuild::compile::reduce {
namespace {

using geometry::tolerance::crack;

// A hidden facet is no surface, but it still takes room in the file.
constexpr double hidden_weight = 0.2;
constexpr std::size_t longest_search = 2048;
constexpr std::size_t most_strays = 16;

bool has(const std::vector<std::uint32_t>& list, std::uint32_t lump) {
    return std::ranges::find(list, lump) != list.end();
}

void make_unique(std::vector<std::uint32_t>& list) {
    std::ranges::sort(list);
    list.erase(std::unique(list.begin(), list.end()), list.end());
}

// A point just in front of the facet that is not covered, if there is one among its middle, its corners and
// the middles of its edges.
std::optional<Vec3> open_point(const Facet& facet, const auto& is_covered) {
    const Vec3 middle = geometry::centre(facet.ring), lift = facet.plane.normal * (crack / 4);
    for (std::size_t i = 0; i < facet.ring.size(); ++i) {
        for (const Vec3& rim :
             {facet.ring[i], (facet.ring[i] + facet.ring[(i + 1) % facet.ring.size()]) / 2}) {
            const Vec3 point = rim + (middle - rim) * std::min(1.0, crack / length(middle - rim)) + lift;
            if (!is_covered(point)) return point;
        }
    }
    return is_covered(middle + lift) ? std::nullopt : std::optional(middle + lift);
}

double weight_of(const std::optional<Vec3>& open) {
    return open ? 1 : hidden_weight;
}

}  // namespace

Cluster::Cluster(std::vector<Lump> lumps, double near) : count_(lumps.size()) {
    members_.reserve(lumps.size());
    for (Lump& lump : lumps) members_.push_back({std::move(lump)});
    survey();
    parallel_for(size(), 16, [&](std::size_t own) {
        Member& member = members_[own];
        for (const std::uint32_t other : within(member.lump.box.grown(crack))) {
            // In one order, so that both agree.
            if (other != own && members_[std::min<std::size_t>(own, other)].lump.touches(
                                    members_[std::max<std::size_t>(own, other)].lump, crack))
                member.touching.push_back(other);
        }
        weigh(member);
    });
    tie_groups(near);
}

void Cluster::tie_groups(double near) {
    Sets groups(size());
    for (std::uint32_t own = 0; own < size(); ++own) {
        for (const std::uint32_t other : members_[own].touching) groups.join(own, other);
    }
    for (std::uint32_t own = 0; own < size(); ++own) {
        for (const std::uint32_t other : within((*this)[own].box.grown(near))) {
            if (other < own || groups.of(own) == groups.of(other) ||
                !(*this)[own].touches((*this)[other], near))
                continue;
            members_[own].tied.push_back(other);
            members_[other].tied.push_back(own);
        }
    }
}

void Cluster::survey() {
    left_.clear();
    std::vector<Box> boxes;
    for (std::uint32_t i = 0; i < size(); ++i) {
        if (is_gone(i)) continue;
        left_.push_back(i);
        boxes.push_back((*this)[i].box);
    }
    tree_.emplace(boxes);
    surveyed_ = size();
}

std::vector<std::uint32_t> Cluster::within(const Box& box) const {
    std::vector<std::uint32_t> found;
    tree_->each(box, [&](std::uint32_t index) { found.push_back(left_[index]); });
    for (std::uint32_t i = surveyed_; i < size(); ++i) {
        if ((*this)[i].box.overlaps(box)) found.push_back(i);
    }
    std::erase_if(found, [&](std::uint32_t lump) { return is_gone(lump); });
    return found;
}

double Cluster::weight() const {
    double sum = 0;
    for (const Member& member : members_) sum += member.is_gone ? 0 : member.weight;
    return sum;
}

// Among those of `touching` that the change leaves, and one more.
std::optional<Vec3> Cluster::open_point_of(const Facet& facet, std::span<const std::uint32_t> touching,
                                           const Change& change, const Lump* also) const {
    return open_point(facet, [&](const Vec3& point) {
        return (also != nullptr && also->contains(point)) ||
               std::ranges::any_of(touching, [&](std::uint32_t other) {
                   return (*this)[other].contains(point) && !change.removes(other);
               });
    });
}

void Cluster::weigh(Member& member) const {
    member.open_points.clear();
    member.weight = 0;
    for (const Facet& facet : member.lump.facets)
        member.weight +=
            weight_of(member.open_points.emplace_back(open_point_of(facet, member.touching, {}, nullptr)));
}

// Those that stay, and touch one that comes or goes.
std::vector<std::uint32_t> Cluster::affected_by(const Change& change) const {
    std::vector<std::uint32_t> lumps = change.touched;
    for (const std::uint32_t lump : change.removed) append_slice(lumps, members_[lump].touching);
    make_unique(lumps);
    std::erase_if(lumps, [&](std::uint32_t lump) { return change.removes(lump); });
    return lumps;
}

// Those that stay, and are tied to one that goes.
std::vector<std::uint32_t> Cluster::ties_of(const Change& change) const {
    std::vector<std::uint32_t> lumps;
    for (const std::uint32_t lump : change.removed) append_slice(lumps, members_[lump].tied);
    make_unique(lumps);
    std::erase_if(lumps, [&](std::uint32_t lump) { return change.removes(lump); });
    return lumps;
}

// All that hung on what goes must still hang together. Of the groups that do not, the largest stays.
bool Cluster::drop_strays(Change& change) const {
    std::vector<std::uint32_t> sought = affected_by(change), held = change.touched;
    const std::vector<std::uint32_t> ties = ties_of(change);
    append_slice(sought, ties);
    if (change.added) append_slice(held, ties);
    make_unique(sought);

    std::vector<std::vector<std::uint32_t>> groups;
    boost::unordered_flat_set<std::uint32_t> seen(change.removed.begin(), change.removed.end());
    std::size_t missing = sought.size();
    const auto reach = [&](std::uint32_t lump) {
        if (!seen.insert(lump).second) return;
        groups.back().push_back(lump);
        missing -= std::ranges::binary_search(sought, lump) ? 1 : 0;
    };
    while (missing > 0) {
        groups.emplace_back();
        if (change.added && groups.size() == 1) {
            std::ranges::for_each(held, reach);
        } else {
            reach(*std::ranges::find_if(sought, [&](std::uint32_t lump) { return !seen.contains(lump); }));
        }
        for (std::size_t i = 0; i < groups.back().size(); ++i) {
            if (missing == 0 && groups.size() == 1) return true;
            if (seen.size() > longest_search) return false;
            const Member& member = members_[groups.back()[i]];
            std::ranges::for_each(member.touching, reach);
            std::ranges::for_each(member.tied, reach);
        }
    }
    if (groups.empty()) return true;
    groups.erase(change.added ? groups.begin() : std::ranges::max_element(groups, {}, std::ranges::size));
    const std::size_t before = change.removed.size();
    for (const std::vector<std::uint32_t>& group : groups) append_slice(change.removed, group);
    return change.removed.size() <= before + most_strays;
}

bool Cluster::complete(Change& change) const {
    change.touched.clear();
    for (const std::uint32_t other :
         change.added ? within(change.added->box.grown(crack)) : std::vector<std::uint32_t>{}) {
        if (change.removes(other) || !change.added->touches((*this)[other], crack)) continue;
        (change.added->contains((*this)[other]) ? change.removed : change.touched).push_back(other);
    }
    return drop_strays(change) && (change.added || change.removed.size() < count_);
}

double Cluster::saving(const Change& change) const {
    const Lump* added = change.added ? &*change.added : nullptr;
    double sum = 0;
    for (const Facet& facet : added != nullptr ? std::span(added->facets) : std::span<const Facet>())
        sum -= weight_of(open_point_of(facet, change.touched, change, nullptr));
    Box vacated;
    for (const std::uint32_t lump : change.removed) {
        sum += members_[lump].weight;
        vacated.add((*this)[lump].box.grown(crack));
    }
    for (const std::uint32_t lump : affected_by(change)) {
        const Member& member = members_[lump];
        for (std::size_t i = 0; i < member.open_points.size(); ++i) {
            const Facet& facet = member.lump.facets[i];
            const std::optional<Vec3>& open = member.open_points[i];
            if (open ? added != nullptr && added->contains(*open) : vacated.overlaps(Box::around(facet.ring)))
                sum += weight_of(open) - weight_of(open_point_of(facet, member.touching, change, added));
        }
    }
    return sum;
}

void Cluster::apply(Change change) {
    std::vector<std::uint32_t> affected = affected_by(change);
    const std::vector<std::uint32_t> ties = ties_of(change);
    const auto goes = [&](std::uint32_t lump) { return change.removes(lump); };
    for (const std::uint32_t lump : affected) std::erase_if(members_[lump].touching, goes);
    for (const std::uint32_t lump : ties) std::erase_if(members_[lump].tied, goes);
    for (const std::uint32_t lump : change.removed) members_[lump] = {.is_gone = true};
    count_ -= change.removed.size();
    if (change.added) {
        Member member{std::move(*change.added), change.touched};
        for (const std::uint32_t lump : change.touched) members_[lump].touching.push_back(size());
        for (const std::uint32_t lump : ties) {
            if (has(change.touched, lump)) continue;
            members_[lump].tied.push_back(size());
            member.tied.push_back(lump);
        }
        affected.push_back(size());
        members_.push_back(std::move(member));
        ++count_;
    }
    for (const std::uint32_t lump : affected) weigh(members_[lump]);
}

}  // namespace difbuild::compile::reduce
