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
// For a base from 0 to 1, and an exponent above 0. It is right to about 13 digits.
double pow(double base, double exponent);

}  // namespace difbuild::elementary
