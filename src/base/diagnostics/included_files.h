// A source that takes in other files numbers their lines on from its own, as if they were appended to it. Its
// Places say where each begins.
#pragma once

#include "base/diagnostics/diagnostic.h"

namespace difbuild {

// Line N of the file counts as `base` + N, and `base` itself as the file with no line. Bases must rise.
void add_included_file(Places& places, const std::string& path, int base);

// Turns such a number into its file and line, also where the message says "at line N".
void resolve_included_lines(Diagnostic& diagnostic, const Places& places);
// Passes on what `from` holds, with those numbers resolved.
void report_resolved(const Diagnostics& from, const Places& places, Diagnostics& to);

}  // namespace difbuild
