// Compiles a source of any kind among other files, all given as text. Every texture is there, at 64 by 64.
#pragma once

#include <map>

#include "base/text/paths.h"
#include "engine/direct_run.h"
#include "formats/image/image.h"
#include "in_memory.h"

namespace difbuild::test {

using SourceFiles = std::vector<std::pair<std::string, std::string>>;

// The first file is the source.
inline DirectRun run_on_files(const SourceFiles& sources, const OptionTexts& options = {}) {
    static const RuleFile rule = load_interior_rule();
    static const Bytes image =
        image::write_png({64, 64, 3, std::vector<std::uint8_t>(std::size_t{3} * 64 * 64)});

    struct Files : FileView {
        std::map<std::string, std::string> texts;

        std::optional<std::string> find(const std::string& folder, std::string_view name) override {
            const std::string path = join_path(folder, name);
            return extension_of(name) == ".png" || texts.contains(path) ? std::optional(path) : std::nullopt;
        }
        std::vector<std::string> match(const std::string& /*pattern*/) override { return {}; }
        ByteView read(const std::string& path) override {
            return texts.contains(path) ? texts.at(path) : image;
        }
    } files;
    files.texts.insert(sources.begin(), sources.end());
    return run_directly(interior_target(rule, {sources.front().first}, "a.dif", options_with(rule, options)),
                        files);
}

}  // namespace difbuild::test
