// Runs the interior rule on maps that are given as text, with no disk. The fuzzer uses this too.
#pragma once

#include "base/text/paths.h"
#include "base/text/text.h"
#include "engine/direct_run.h"
#include "formats/image/image.h"
#include "overrides.h"
#include "project/rules/lone_interior.h"

namespace difbuild::test {

inline Options options_with(const RuleFile& rule, const OptionTexts& texts) {
    Options options = rule.defaults();
    for (const auto& [name, value] : texts) {
        const OptionRule* option = rule.option(name);
        if (option == nullptr) throw std::logic_error("the interior rule has no option " + name);
        options.set(option->parse(std::vector{value}));
    }
    return options;
}

// The maps are called a.map, b.map and so on.
inline DirectRun compile_in_memory(const std::vector<std::string>& maps, const Overrides& overrides = {}) {
    static const RuleFile rule = load_interior_rule();
    static const Bytes image =
        image::write_png({64, 64, 3, std::vector<std::uint8_t>(std::size_t{3} * 64 * 64)});

    struct Files : FileView {
        std::map<std::string, ByteView> maps;
        std::function<bool(std::string_view)> has_image;

        std::optional<std::string> find(const std::string& folder, std::string_view name) override {
            if (extension_of(name) != ".png" || !has_image(name.substr(0, name.size() - 4)))
                return std::nullopt;
            return join_path(folder, name);
        }
        std::vector<std::string> match(const std::string& /*pattern*/) override { return {}; }
        ByteView read(const std::string& path) override {
            return maps.contains(path) ? maps.at(path) : image;
        }
    } files;
    files.has_image = overrides.has_image;

    std::vector<std::string> names;
    for (const std::string& text : maps)
        files.maps[names.emplace_back(static_cast<char>('a' + names.size()) + overrides.ending)] = text;
    return run_directly(interior_target(rule, names, "a.dif", options_with(rule, overrides.options)), files);
}

}  // namespace difbuild::test
