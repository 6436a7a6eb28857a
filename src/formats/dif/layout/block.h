// One interior block: a detail level, or the shape of a moving part.
#pragma once

#include "formats/dif/dif.h"
#include "formats/dif/streams.h"

namespace difbuild::dif::layout {

// Writes versions 0 and 14, and reads every version. Both throw Error.
void interior(Writer& s, const Interior& it);
void interior(Reader& s, Interior& it);

}  // namespace difbuild::dif::layout
