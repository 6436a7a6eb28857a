// What the reader promises of the values that it returns, so that their users can index without checking.
// Left out, because real files get them wrong and load all the same: sheet numbers, a portal's zones, the
// byte strings of hulls, and the vehicle block.
#pragma once

#include "formats/dif/dif.h"

namespace difbuild::dif {

// These throw Error. The shape is the part of an interior that a force field has too.
void validate_shape(const Interior& interior);
void validate(const Interior& interior);

}  // namespace difbuild::dif
