// Zstandard, at a level that favours speed.
#pragma once

#include "base/data/bytes.h"

namespace difbuild {

Bytes compress(ByteView bytes);
// Throws Error.
Bytes decompress(ByteView bytes);

}  // namespace difbuild
