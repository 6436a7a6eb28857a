#pragma once

#include "engine/stage.h"
#include "formats/dif/dif.h"

namespace difbuild::stages {

// For a stage that needs `later-parts`: the files after the first, of which a map that is whole has none.
inline std::vector<dif::File> later_parts(const Stage& stage) {
    std::vector<dif::File> files;
    if (!stage.has("later-parts")) return files;
    for (const Bytes& bytes : stage.get<std::vector<Bytes>>("later-parts")) files.push_back(dif::read(bytes));
    return files;
}

}  // namespace difbuild::stages
