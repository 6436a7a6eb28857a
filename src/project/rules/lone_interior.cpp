#include "project/rules/lone_interior.h"

#include <algorithm>

#include "project/planning/expansion.h"
#include "project/rules/embedded.h"

namespace difbuild {

RuleFile load_interior_rule() {
    return parse_rule_file(*std::ranges::find(embedded_files(), "rules/interior.yaml", &EmbeddedFile::path),
                           interior_stages());
}

Target interior_target(const RuleFile& rule, const std::vector<std::string>& sources, const std::string& dif,
                       Options options) {
    Entry entry{
        .rule = &rule, .output = escape_placeholders(dif), .settings = make_settings(std::move(options))};
    for (const std::string& source : sources) entry.listed.push_back({source, entry.settings});
    Expansion expansion(entry);
    expansion.make_targets();
    return std::move(expansion.targets.front());
}

}  // namespace difbuild
