#include "compile/bsp/polygon.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "compile/bsp/polygon.cpp"
#include "base/vectors/loops.h"

HWY_BEFORE_NAMESPACE();
namespace difbuild::compile::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Each lane has a plane of its own. The counts are whole numbers, so they are exact.
void count_sides(std::span<const Plane> planes, Polygons polygons, double tolerance, Reach* reaches) {
    constexpr std::size_t most_lanes = 4;
    const hn::CappedTag<double, most_lanes> tag;
    const std::size_t lanes = hn::Lanes(tag);
    const auto one = hn::Set(tag, 1), above = hn::Set(tag, tolerance), below = hn::Set(tag, -tolerance);
    for (std::size_t first = 0; first < planes.size(); first += lanes) {
        const std::size_t count = std::min(lanes, planes.size() - first);
        std::array<std::array<double, most_lanes>, 4> rows{};
        for (std::size_t i = 0; i < count; ++i) {
            const Plane& plane = planes[first + i];
            rows[0][i] = plane.normal.x;
            rows[1][i] = plane.normal.y;
            rows[2][i] = plane.normal.z;
            rows[3][i] = plane.d;
        }
        const auto x = hn::LoadU(tag, rows[0].data()), y = hn::LoadU(tag, rows[1].data()),
                   z = hn::LoadU(tag, rows[2].data()), d = hn::LoadU(tag, rows[3].data());
        auto front = hn::Zero(tag), back = front, across = front;
        for (const Polygon* polygon : polygons) {
            auto low = hn::Set(tag, Box::far), high = hn::Set(tag, -Box::far);
            for (const Vec3& point : polygon->ring) {
                const auto along =
                    x * hn::Set(tag, point.x) + y * hn::Set(tag, point.y) + z * hn::Set(tag, point.z);
                low = hn::Min(low, along);
                high = hn::Max(high, along);
            }
            const auto is_front = high + d > above, is_back = low + d < below;
            front = front + hn::IfThenElseZero(is_front, one);
            back = back + hn::IfThenElseZero(is_back, one);
            across = across + hn::IfThenElseZero(hn::And(is_front, is_back), one);
        }
        hn::StoreU(front, tag, rows[0].data());
        hn::StoreU(back, tag, rows[1].data());
        hn::StoreU(across, tag, rows[2].data());
        for (std::size_t i = 0; i < count; ++i) reaches[first + i] = {rows[0][i], rows[1][i], rows[2][i]};
    }
}

}  // namespace difbuild::compile::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
void difbuild::compile::count_sides(std::span<const Plane> planes, Polygons polygons, double tolerance,
                                    Reach* reaches, InstructionSet set) {
    DIFBUILD_LOOP(set, count_sides)(planes, polygons, tolerance, reaches);
}
#endif
