// Finds the brushes that may hide part of another's faces.
#pragma once

#include <mutex>

#include "compile/solids.h"
#include "geometry/box_tree.h"

namespace difbuild::compile {

// May be asked from several threads at once.
class Hiders {
public:
    explicit Hiders(const Solids& solids);

    // Such a brush has no exposed face, and hides nothing that the copy that shows does not hide too.
    bool is_hidden_copy(BrushId brush) const;
    const Box& box(BrushId brush) const { return boxes_[index_of(brush)]; }

    // Finds every brush but the portals and the hidden copies.
    const geometry::BoxTree& tree() const { return tree_; }

    // Sets `found` to those whose boxes touch the brush's, in file order. Gives up and returns false if the
    // brush is in a pile: if dozens of others overlap at its middle.
    bool neighbours(BrushId brush, std::vector<BrushId>& found) const;

    // In a pile, comparing each brush with all its neighbours would take quadratic time. So the brushes are
    // dealt at random into rounds, each four times the size of the last. The few of the early rounds hide
    // most of a face, and the many of the late ones are asked only about the little that remains.
    std::size_t round_count() const { return rounds().size(); }
    // Appends those of one round whose boxes touch `region`.
    void add_from_round(std::size_t round, BrushId brush, const Box& region,
                        std::vector<BrushId>& found) const;

private:
    bool may_hide(BrushId hider, BrushId brush) const;
    std::vector<Box> hiding_boxes() const;
    const std::vector<geometry::BoxTree>& rounds() const;

    const Solids& solids_;
    std::vector<Box> boxes_;
    Table<BrushId, BrushId> shown_;
    geometry::BoxTree tree_;
    // Few maps have a pile, so the rounds are dealt when first needed.
    mutable std::once_flag dealt_;
    mutable std::vector<geometry::BoxTree> rounds_;
};

}  // namespace difbuild::compile
