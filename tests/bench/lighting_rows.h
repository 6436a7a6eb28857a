#pragma once

#include "rows.h"

namespace difbuild::bench {

void smooth_quality(const Setup& setup);

}  // namespace difbuild::bench
