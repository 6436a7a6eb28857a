#include "cli/tools/game_script.h"

#include <algorithm>

#include "base/text/text.h"
#include "project/project.h"

namespace difbuild {
namespace {

std::string target_of(const Manifest& manifest) {
    for (const Entry& entry : manifest.entries) {
        if (entry.rule->rule.name == interior_rule) return entry.settings->options.text("target");
    }
    return built_in_rule(interior_rule)->defaults().text("target");
}

}  // namespace

std::string game_script(std::string_view text, const Manifest& manifest) {
    constexpr std::string_view passage = "//@";
    constexpr std::string_view name = "@TARGET@";
    const std::string target = target_of(manifest);
    std::string script;
    for (bool wanted = true; !text.empty();) {
        const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        text.remove_prefix(line.size());
        if (line.starts_with(passage)) {
            const std::vector<std::string_view> targets = split(line.substr(passage.size()), " \r\n");
            wanted = targets.empty() || std::ranges::count(targets, target) > 0;
        } else if (wanted) {
            script += line;
        }
    }
    return script.replace(script.find(name), name.size(), target);
}

}  // namespace difbuild
