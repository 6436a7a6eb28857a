#pragma once

#include <functional>
#include <memory>
#include <set>
#include <string>

namespace difbuild {

// Hears of changes directly inside some folders. Events are hints: some come twice, and some never.
class Watcher {
public:
    // Called on a thread of the watcher's own. `renamed` is true if the path came or went.
    using Listener = std::function<void(const std::string& path, bool renamed)>;

    // Throws Error.
    explicit Watcher(Listener listener);
    ~Watcher();

    enum class Coverage : std::uint8_t { whole, partial };
    // From now on, exactly these, as far as they exist and the system allows.
    Coverage watch(const std::set<std::string>& folders);

private:
    class Loop;
    std::unique_ptr<Loop> loop_;
};

}  // namespace difbuild
