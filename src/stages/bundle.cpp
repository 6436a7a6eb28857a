#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/data/hash.h"
#include "base/text/json.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "engine/stage.h"
#include "formats/zip/zip.h"
#include "scan/archives.h"
#include "scan/mission/shipment.h"

namespace difbuild::stages {
namespace {

// More would need zip64 records.
constexpr std::size_t max_archive_entries = 65534;

// One file a line.
std::string contents_list(const std::vector<scan::BundledFile>& files) {
    Json lines = Json::array();
    for (const scan::BundledFile& file : files) {
        Json line{{"path", file.path},
                  {"kind", file.kind},
                  {"source", file.source},
                  {"size", file.bytes.size()},
                  {"xxh128", to_hex(hash_of(file.bytes))}};
        for (const scan::BundledLevel& level : file.levels)
            line["levels"].push_back({{"min_pixels", level.min_pixels}, {"surfaces", level.surfaces}});
        lines.push_back(std::move(line));
    }
    return json_text_by_rows({{"version", 1}, {"files", std::move(lines)}}) + '\n';
}

std::vector<scan::Lookup> measured_textures(Stage& stage, const std::string& dif_path) {
    std::vector<scan::Lookup> textures;
    for (Dependency& dependency : stage.dependencies_of(dif_path)) {
        if (dependency.kind == "texture")
            textures.push_back({std::move(dependency.name), std::move(dependency.path)});
    }
    return textures;
}

std::map<std::string, dif::Target> interior_targets(const Options& options) {
    std::map<std::string, dif::Target> targets;
    for (const std::string& item : options.list("interior-targets")) {
        const std::size_t colon = item.find(':');
        targets.emplace(item.substr(colon + 1), dif::target_named(item.substr(0, colon)));
    }
    return targets;
}

scan::BundleRequest request_of(Stage& stage) {
    const Options& options = stage.options();
    return {options.list("include"),
            stage.output_path(),
            [&stage](const std::string& path) { return measured_textures(stage, path); },
            {options.list("stock")},
            dif::target_named(options.text("target")),
            interior_targets(options)};
}

}  // namespace

void bundle(Stage& stage) {
    const std::string& output = stage.output_path();
    const scan::Layout layout = scan::layout_named(stage.options().text("layout"));
    if (layout != scan::Layout::game && scan::is_archive(output))
        throw Error("a .vl2 is for Tribes 2, and this layout for Marble Blast; end the output in .zip");
    std::vector<scan::BundledFile> files =
        scan::gather_shipment(stage, request_of(stage), layout, stage.diagnostics());
    if (stage.diagnostics().failed()) return;

    const bool is_zip = equal_ignoring_case(extension_of(output), ".zip") || scan::is_archive(output);
    std::vector<NamedFile> named;
    const bool has_list = layout == scan::Layout::game;
    if (has_list) {
        named.push_back({fmt::format("{}.contents.json", is_zip ? stem_of(output) : name_of(output)),
                         contents_list(files)});
    }
    for (scan::BundledFile& file : files) {
        if (has_list && equal_ignoring_case(file.path, named[0].name))
            throw Error("the bundle's own contents list has this name; rename the file", file.source);
        named.push_back({std::move(file.path), std::move(file.bytes)});
    }
    std::ranges::sort(named, {}, &NamedFile::name);
    if (!is_zip) return stage.give_files("bundle", std::move(named));

    if (scan::is_archive(output) && named.size() > max_archive_entries) {
        throw Error(fmt::format("the archive would hold {} files, and Tribes 2 reads at most {}; split it",
                                named.size(), max_archive_entries));
    }
    std::vector<zip::Entry> entries;
    entries.reserve(named.size());
    for (const NamedFile& file : named) entries.push_back({file.name, file.bytes});
    Bytes zip = zip::write(entries);
    if (layout == scan::Layout::marbleland && zip.size() > scan::marbleland_max_size) {
        throw Error(
            fmt::format("Marbleland takes at most {} MiB, and this zip would be {:.1f}; make its "
                        "largest images or its music smaller",
                        scan::marbleland_max_size >> 20, static_cast<double>(zip.size()) / (1 << 20)));
    }
    stage.give("bundle", std::move(zip));
}

}  // namespace difbuild::stages
