#include "base/data/elementary.h"

#include <doctest/doctest.h>

#include <bit>
#include <cmath>
#include <initializer_list>
#include <numbers>

#include "base/data/random.h"

namespace difbuild {
namespace {

TEST_CASE("the elementary functions agree with the system's, and have the same bits everywhere") {
    Random random(1);
    const auto between = [&](double limit) {
        return (static_cast<double>(random.below(2'000'001)) / 1e6 - 1) * limit;
    };
    std::uint64_t bits = 0;
    double worst = 0;
    const auto compare = [&](double ours, double systems) {
        worst = std::max(worst, std::abs(ours - systems) / std::max(1.0, std::abs(systems)));
        bits = bits * 1'000'003 + std::bit_cast<std::uint64_t>(ours);
    };
    for (int i = 0; i < 5000; ++i) {
        const double angle = between(i % 2 == 0 ? 7 : 1000);
        const double unit = between(1);
        compare(elementary::sin(angle), std::sin(angle));
        compare(elementary::cos(angle), std::cos(angle));
        compare(elementary::tan(unit), std::tan(unit));
        compare(elementary::acos(unit), std::acos(unit));
        compare(elementary::atan2(unit, angle), std::atan2(unit, angle));
        compare(elementary::log2(std::abs(angle)), std::log2(std::abs(angle)));
    }
    CHECK(worst < 1e-15);
    CHECK(bits == 11114711961228087940U);
}

TEST_CASE("powers agree with the system's") {
    for (const double base : {0.0, 0.001, 0.3, 1.0, 7.5}) {
        for (const double exponent : {0.01, 0.5, 1.0, 2.0, 30.0})
            CHECK(elementary::pow(base, exponent) ==
                  doctest::Approx(std::pow(base, exponent)).epsilon(1e-12));
    }
}

TEST_CASE("the elementary functions are exact where callers count on it") {
    using std::numbers::pi;
    CHECK(elementary::sin(pi / 2) == 1);
    CHECK(elementary::cos(pi) == -1);
    CHECK(elementary::acos(1) == 0);
    CHECK(elementary::acos(-1) == pi);
    CHECK(elementary::atan2(1, 0) == pi / 2);
    CHECK(elementary::atan2(0, 0) == 0);
    CHECK(elementary::log2(1024) == 10);
    CHECK(elementary::log2(0) == -HUGE_VAL);
    CHECK(std::abs(elementary::sin(1e300)) <= 1);
    CHECK(std::isnan(elementary::cos(HUGE_VAL)));
}

}  // namespace
}  // namespace difbuild
