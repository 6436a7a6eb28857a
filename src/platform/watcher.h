#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>

namespace difbuild {

// Hears of changes directly inside some folders. Events are hints: some come twice, and some never. Paths are
// relative to the folder that it was made for.
class Watcher {
public:
    // Called on a thread of the watcher's own. `renamed` is true if the path came or went.
    using Listener = std::function<void(const std::string& path, bool renamed)>;
    enum class Coverage : std::uint8_t { whole, partial };

    virtual ~Watcher() = default;
    // From now on, exactly these, as far as they exist and the system allows. A folder that has been replaced
    // since the last call is watched afresh.
    virtual Coverage watch(const std::set<std::string>& folders) = 0;
};

}  // namespace difbuild
