// The row that needs a browser.
#pragma once

#include "rows.h"

namespace difbuild::bench {

void viewer(const Setup& setup);

}  // namespace difbuild::bench
