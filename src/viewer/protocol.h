// The JSON that the page gets. page/protocol.ts has the same shapes as types.
#pragma once

#include "viewer/site.h"

namespace difbuild::viewer {

std::string to_json(const State& state);
std::string to_json(const Scene& scene);
std::string to_json(const std::optional<SourceFace>& face);

}  // namespace difbuild::viewer
