// Whole files on the real disk, for tests and the benchmark.
#pragma once

#include "platform/files.h"
