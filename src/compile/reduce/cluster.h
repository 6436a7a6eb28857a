// The lumps of a level, with which of them touch. It says what a change would save, and what it would cut
// loose.
#pragma once

#include "compile/reduce/lump.h"
#include "geometry/box_tree.h"

namespace difbuild::compile::reduce {

// Some lumps go, and at most one comes.
struct Change {
    bool removes(std::uint32_t lump) const { return std::ranges::find(removed, lump) != removed.end(); }

    std::vector<std::uint32_t> removed;
    std::optional<Lump> added;
    std::vector<std::uint32_t> touched;  // By the one that comes; see Cluster::complete.
};

// A lump keeps its number for good. The const functions are thread-safe.
class Cluster {
public:
    // Groups of lumps that are no more than `near` apart count as joined.
    Cluster(std::vector<Lump> lumps, double near);

    const Lump& operator[](std::uint32_t lump) const { return members_[lump].lump; }
    std::uint32_t size() const { return members_.size(); }
    bool is_gone(std::uint32_t lump) const { return members_[lump].is_gone; }
    const std::vector<std::uint32_t>& neighbours(std::uint32_t lump) const { return members_[lump].touching; }

    // Those that were there at the last `survey`.
    const std::vector<std::uint32_t>& left() const { return left_; }
    void survey();
    // Those that are there now, and whose boxes touch this one.
    std::vector<std::uint32_t> within(const Box& box) const;

    // Adds the lumps that the new one swallows, and those that would be left floating, to the ones that go.
    // False if the level would fall apart, or nothing would be left.
    bool complete(Change& change) const;
    // In surfaces, roughly, with a little for each facet that is hidden. These two take a completed change.
    double saving(const Change& change) const;
    void apply(Change change);
    double weight() const;

private:
    struct Member {
        Lump lump;
        std::vector<std::uint32_t> touching;
        std::vector<std::uint32_t> tied;               // Those that it was only near from the start.
        std::vector<std::optional<Vec3>> open_points;  // For each facet that is not hidden.
        double weight = 0;
        bool is_gone = false;
    };

    void tie_groups(double near);
    std::optional<Vec3> open_point_of(const Facet& facet, std::span<const std::uint32_t> touching,
                                      const Change& change, const Lump* also) const;
    void weigh(Member& member) const;
    std::vector<std::uint32_t> affected_by(const Change& change) const;
    std::vector<std::uint32_t> ties_of(const Change& change) const;
    bool drop_strays(Change& change) const;

    std::vector<Member> members_;
    std::uint32_t count_ = 0;
    std::vector<std::uint32_t> left_;
    std::uint32_t surveyed_ = 0;
    std::optional<geometry::BoxTree> tree_;  // Of `left_`.
};

}  // namespace difbuild::compile::reduce
