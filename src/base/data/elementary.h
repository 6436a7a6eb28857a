// Elementary functions that give the same bits on every system and processor, as those of <cmath> do not.
// They use only operations that IEEE 754 defines exactly, and are right to a few units in the last place.
#pragma once

namespace difbuild::elementary {

double sin(double radians);
double cos(double radians);
double tan(double radians);
double atan2(double y, double x);
double acos(double cosine);
double log2(double value);

}  // namespace difbuild::elementary
