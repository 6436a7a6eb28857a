// The levels that `auto-lods` adds to an interior, as they go from stage to stage.
#pragma once

#include "compile/light/sheets.h"
#include "compile/source.h"

namespace difbuild::stages {

// The part `chain-looks` has one for each link of the part `chain`.
struct ChainLook {
    compile::Texturing texturing;
    compile::Sheets sheets;
};

}  // namespace difbuild::stages
