// What is measured, and the goal for each figure. The goals are for two cores.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace difbuild::bench {

struct Setup {
    std::string folder;        // Empty, and the row's own.
    std::string map2dif_plus;  // A peer that is not given is left out.
    std::string ninja;
    std::string earlier;  // Our map2dif, from an earlier commit.
    int runs = 5;
};

// Thrown by a row whose real input is not on this machine.
struct Unavailable {
    std::string what;
};

struct Row {
    std::string_view name;
    std::string_view summary;
    void (*run)(const Setup&);  // Prints its figures.
};

std::vector<Row> rows();

}  // namespace difbuild::bench
