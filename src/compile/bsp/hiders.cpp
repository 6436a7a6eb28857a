#include "compile/bsp/hiders.h"

#include <bit>

#include "base/data/random.h"
#include "compile/copies.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

// More boxes than this at one point are a pile. A floor under a thousand crates is none.
constexpr std::size_t pile_depth = 64;

}  // namespace

Hiders::Hiders(const Solids& solids)
    : solids_(solids), boxes_(solids.brush_boxes()), shown_(shown_copies(solids)), tree_(hiding_boxes()) {}

bool Hiders::is_hidden_copy(BrushId brush) const {
    return shown_[brush] != brush && solids_.brushes[brush].role != Role::portal;
}

bool Hiders::may_hide(BrushId hider, BrushId brush) const {
    return hider != brush &&
           (solids_.brushes[hider].role == Role::structural || solids_.brushes[brush].role == Role::detail);
}

// A box tree leaves out the empty ones.
std::vector<Box> Hiders::hiding_boxes() const {
    std::vector<Box> boxes = boxes_;
    for (const BrushId brush : solids_.brushes.ids()) {
        if (solids_.brushes[brush].role == Role::portal || is_hidden_copy(brush)) boxes[index_of(brush)] = {};
    }
    return boxes;
}

bool Hiders::neighbours(BrushId brush, std::vector<BrushId>& found) const {
    const Vec3 middle = box(brush).centre();
    std::size_t depth = 0;
    found.clear();
    const bool is_pile = tree_.any(box(brush).grown(geometry::tolerance::on_plane), [&](std::uint32_t i) {
        if (may_hide(BrushId{i}, brush)) found.push_back(BrushId{i});
        return boxes_[i].contains(middle) && ++depth > pile_depth;
    });
    std::sort(found.begin(), found.end());
    return !is_pile;
}

const std::vector<geometry::BoxTree>& Hiders::rounds() const {
    std::call_once(dealt_, [&] {
        const std::vector<Box> boxes = hiding_boxes();
        const int last = static_cast<int>(std::bit_width(boxes.size())) / 2;
        std::vector<std::vector<Box>> dealt(last + 1, std::vector<Box>(boxes.size()));
        Random random(1);
        for (std::size_t i = 0; i < boxes.size(); ++i)
            dealt[std::max(0, last - std::countr_zero(random.next()) / 2)][i] = boxes[i];
        for (const std::vector<Box>& round : dealt) rounds_.emplace_back(round);
    });
    return rounds_;
}

void Hiders::add_from_round(std::size_t round, BrushId brush, const Box& region,
                            std::vector<BrushId>& found) const {
    rounds()[round].each(region, [&](std::uint32_t i) {
        if (may_hide(BrushId{i}, brush)) found.push_back(BrushId{i});
    });
}

}  // namespace difbuild::compile
