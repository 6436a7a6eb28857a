#include "base/data/elementary.h"

#include <array>
#include <cmath>
#include <numbers>

namespace difbuild::elementary {
namespace {

using std::numbers::pi;

// Taylor's series, for at most an eighth of a turn: the cosine if `first` is 1, and sin(x) / x if it is 2.
double series(double x, int first) {
    double sum = 1;
    for (int n = first + 16; n >= first; n -= 2) sum = 1 - sum * x * x / (n * (n + 1));
    return sum;
}

double sine_after(int quarter_turns, double radians) {
    if (!std::isfinite(radians)) return std::nan("");
    // A quarter turn in two parts. The first has so few bits that its multiples are exact below this angle.
    constexpr double quarter_high = 0x1.921fb544p+0;
    constexpr double quarter_low = 0x1.0b4611a626331p-34;
    constexpr double largest = 1e6;
    if (std::abs(radians) > largest) radians = std::fmod(radians, 2 * pi);
    const double quarters = std::floor(radians / (pi / 2) + 0.5);
    const double rest = radians - quarters * quarter_high - quarters * quarter_low;
    const int quadrant = (static_cast<int>(quarters) + quarter_turns) & 3;
    const double value = quadrant % 2 == 0 ? rest * series(rest, 2) : series(rest, 1);
    return quadrant < 2 ? value : -value;
}

// 1 + x / 3 + x^2 / 5 + ..., for x of at most 0.04 either way.
double odd_series(double x) {
    static constexpr std::array reciprocals{1. / 23, 1. / 21, 1. / 19, 1. / 17, 1. / 15, 1. / 13,
                                            1. / 11, 1. / 9,  1. / 7,  1. / 5,  1. / 3,  1.};
    double sum = 0;
    for (const double reciprocal : reciprocals) sum = sum * x + reciprocal;
    return sum;
}

// For a slope from 0 to 1. The angle is halved twice, so that the series is short.
double atan(double slope) {
    for (int i = 0; i < 2; ++i) slope /= 1 + std::sqrt(1 + slope * slope);
    return 4 * slope * odd_series(-slope * slope);
}

}  // namespace

double sin(double radians) {
    return radians == 0 ? radians : sine_after(0, radians);
}

double cos(double radians) {
    return radians == 0 ? 1 : sine_after(1, radians);
}

double tan(double radians) {
    return sin(radians) / cos(radians);
}

double atan2(double y, double x) {
    const double across = std::abs(x);
    const double up = std::abs(y);
    const double angle = up == 0        ? 0
                         : up == across ? pi / 4
                         : up < across  ? atan(up / across)
                                        : pi / 2 - atan(across / up);
    return std::copysign(std::signbit(x) ? pi - angle : angle, y);
}

double acos(double cosine) {
    return atan2(std::sqrt((1 - cosine) * (1 + cosine)), cosine);
}

double log2(double value) {
    if (value == 0) return -HUGE_VAL;
    if (!(value > 0) || std::isinf(value)) return std::sqrt(value);  // Not a number, or infinity.
    int exponent = 0;
    double fraction = std::frexp(value, &exponent);
    if (fraction < std::numbers::sqrt2 / 2) {
        fraction *= 2;
        --exponent;
    }
    const double ratio = (fraction - 1) / (fraction + 1);
    return exponent + 2 * std::numbers::log2e * ratio * odd_series(ratio * ratio);
}

double pow(double base, double exponent) {
    const double power = exponent * log2(base);
    if (!(power > -1074)) return 0;
    const double whole = std::floor(power), x = (power - whole) * std::numbers::ln2;
    double sum = 1;
    for (int n = 18; n > 0; --n) sum = 1 + sum * x / n;
    return std::ldexp(sum, static_cast<int>(whole));
}

}  // namespace difbuild::elementary
