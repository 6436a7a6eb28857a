#pragma once

#include <memory>

#include "platform/watcher.h"

namespace difbuild {

// A Watcher on libuv's file events, for the folders below this absolute one. Throws Error.
std::unique_ptr<Watcher> make_uv_watcher(std::string root, Watcher::Listener listener);

}  // namespace difbuild
