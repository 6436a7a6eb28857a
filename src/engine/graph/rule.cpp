#include "engine/graph/rule.h"

#include <algorithm>

namespace difbuild {

std::shared_ptr<const Settings> make_settings(Options options) {
    const Hash hash = hash_of(encode(options));
    return std::make_shared<const Settings>(Settings{std::move(options), hash});
}

const std::string& Target::name() const {
    return *std::ranges::find_if(outputs, [](const std::string& path) { return !path.empty(); });
}

bool contains(const std::vector<std::string>& names, std::string_view name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

}  // namespace difbuild
