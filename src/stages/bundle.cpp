#include "scan/bundle.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/data/hash.h"
#include "base/text/json.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "engine/stage.h"
#include "formats/zip/zip.h"

namespace difbuild::stages {
namespace {

std::string contents_list(const std::vector<scan::BundledFile>& files) {
    std::vector<std::string> lines;
    for (const scan::BundledFile& file : files) {
        std::vector<std::string> levels;
        levels.reserve(file.levels.size());
        for (const scan::BundledLevel& level : file.levels)
            levels.push_back(
                fmt::format(R"({{"min_pixels":{},"surfaces":{}}})", level.min_pixels, level.surfaces));
        lines.push_back(fmt::format(R"({{"path":{},"kind":"{}","source":{},"size":{},"xxh128":"{}"{}}})",
                                    json_string(file.path), file.kind, json_string(file.source),
                                    file.bytes.size(), to_hex(hash_of(file.bytes)),
                                    levels.empty() ? "" : ",\"levels\":[" + join(levels, ",") + "]"));
    }
    return "{\"version\":1,\"files\":[\n" + join(lines, ",\n") + "\n]}\n";
}

std::vector<scan::Lookup> measured_textures(Stage& stage, const std::string& dif_path) {
    std::vector<scan::Lookup> textures;
    for (Dependency& dependency : stage.dependencies_of(dif_path)) {
        if (dependency.kind == "texture")
            textures.push_back({std::move(dependency.name), std::move(dependency.path)});
    }
    return textures;
}

}  // namespace

void bundle(Stage& stage) {
    const std::string& output = stage.output_path();
    const scan::BundleRequest request{stage.options().list("include"), output, [&](const std::string& path) {
                                          return measured_textures(stage, path);
                                      }};
    std::vector<scan::BundledFile> files = scan::gather_bundle(stage, request, stage.diagnostics());
    if (stage.diagnostics().failed()) return;

    const bool is_zip = equal_ignoring_case(extension_of(output), ".zip");
    std::vector<NamedFile> named{
        {fmt::format("{}.contents.json", is_zip ? stem_of(output) : name_of(output)), contents_list(files)}};
    for (scan::BundledFile& file : files) {
        if (equal_ignoring_case(file.path, named[0].name))
            throw Error("the bundle's own contents list has this name; rename the file", file.source);
        named.push_back({std::move(file.path), std::move(file.bytes)});
    }
    std::ranges::sort(named, {}, &NamedFile::name);
    if (!is_zip) return stage.give_files("bundle", std::move(named));

    std::vector<zip::Entry> entries;
    entries.reserve(named.size());
    for (const NamedFile& file : named) entries.push_back({file.name, file.bytes});
    stage.give("bundle", zip::write(entries));
}

}  // namespace difbuild::stages
