// What the rows have in common: the programs' runs, and the real maps.
#pragma once

#include <array>

#include "measure.h"
#include "rows.h"

namespace difbuild::bench {

// `program` is one of ours.
Job job_of(const std::string& program, const std::string& folder, test::Words arguments);
// With no stored result and no .dif.
Job cold_build(const std::string& folder, test::Words arguments = {});
// map2dif with no .dif to replace, which is how its peer is run.
Job cold_compile(const std::string& folder, test::Words arguments);
test::Words followed_by(test::Words words, const test::Words& more);

// As TrenchBroom does.
void save_in_place(const std::string& path, const std::string& text);
// Adds a brush to the worldspawn, which comes first in these maps.
std::string with_brush(std::string map, const std::string& brush);

// The path of a file in it. Throws Unavailable.
std::string corpus(const std::string& path);

struct RealSet {
    std::string name;
    std::string stem;
    std::string map() const { return stem + "_0.map"; }
    std::string dif() const { return stem + ".dif"; }
};

// Copies the starter project, and gives its sets; the cottage is first.
std::array<RealSet, 3> copy_starter(const Setup& setup);

}  // namespace difbuild::bench
