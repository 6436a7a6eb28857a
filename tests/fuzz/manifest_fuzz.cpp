// Seeds: manifests/starters/*.yaml examples/*/difbuild.yaml rules/*.yaml
#include "fuzz.h"
#include "project/manifest/manifest.h"

// Manifests and rule files.
void difbuild::fuzz(ByteView input) {
    RuleBook rules;
    const bool is_rule = input.find("stages") != ByteView::npos;
    if (is_rule) rules.add(input, "rules/own.yaml");
    for (const Entry& entry : parse_manifest(is_rule ? "" : input, rules, {}).entries)
        expect(entry.rule != nullptr && entry.settings != nullptr);
}
