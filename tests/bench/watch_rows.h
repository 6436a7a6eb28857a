// The rows that save edits while `difbuild watch` runs.
#pragma once

#include "rows.h"

namespace difbuild::bench {

void watch(const Setup& setup);
void watch_town(const Setup& setup);
void watch_memory(const Setup& setup);
void windows(const Setup& setup);

}  // namespace difbuild::bench
