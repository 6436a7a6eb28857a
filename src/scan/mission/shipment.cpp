#include "scan/mission/shipment.h"

#include <algorithm>
#include <set>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "scan/mission/problems.h"
#include "scan/upload/upload.h"

namespace difbuild::scan {
namespace {

void pass_on(const Diagnostics& found, Severity at_most, Diagnostics& diagnostics) {
    for (Diagnostic& diagnostic : found.list()) {
        diagnostic.severity = std::min(diagnostic.severity, at_most);
        const std::string kind = diagnostic.file + diagnostic.message;
        diagnostics.add(std::move(diagnostic), kind);
    }
}

// Whether players have just this file already, though the project holds it too.
bool is_copy_of_stock(FileView& files, const BundleRequest& request, dif::Target game,
                      const std::string& path) {
    // The author's own game has the level installed, but other players' have not.
    if (lower(path).find("missions/custom/") != std::string::npos || !request.measured(path).empty())
        return false;
    if (request.stock.find(files, {}, path)) return request.stock.has_copy(files, path, files.read(path));
    return comes_with_game(game, path);
}

void add_own_files(FileView& files, const BundleRequest& request, dif::Target game, const NeededFile& file,
                   std::set<std::string>& paths) {
    if (!file.lookup.path || file.stock) return;
    const std::string& path = *file.lookup.path;
    if (file.kind == mission::FileKind::interior && !file.problem.empty()) return;
    if (!is_copy_of_stock(files, request, game, path)) {
        paths.insert(path);
    } else if (!request.stock.find(files, {}, path)) {
        return;  // With no game to compare them with, its parts are taken for stock too.
    }
    for (const NeededFile& part : file.parts) add_own_files(files, request, game, part, paths);
}

}  // namespace

Layout layout_named(std::string_view name) {
    return name == "marbleland" ? Layout::marbleland : name == "openmbu" ? Layout::openmbu : Layout::game;
}

std::vector<BundledFile> gather_shipment(FileView& files, BundleRequest request, Layout layout,
                                         Diagnostics& diagnostics) {
    const bool is_upload = layout != Layout::game;
    if (is_upload) {
        request.target = layout == Layout::openmbu ? dif::Target::mbu : dif::Target::mbg;
        request.targets.clear();
    }
    Diagnostics of_chosen;
    std::vector<BundledFile> bundle = gather_bundle(files, request, of_chosen);
    std::vector<std::string> mission_paths;
    for (const BundledFile& file : bundle) {
        if (is_mission(file.source)) mission_paths.push_back(file.source);
    }
    if (of_chosen.failed() || (mission_paths.empty() && !is_upload)) {
        pass_on(of_chosen, Severity::error, diagnostics);
        return bundle;
    }

    // Interiors' textures are left to gather_bundle, which knows where to put them.
    MissionFollower follower(files, {request.stock, [](const std::string&) { return KnownInterior{}; },
                                     layout == Layout::marbleland});
    const dif::Target game = is_archive(request.output) ? dif::Target::tribes2 : request.target;
    Upload upload{files, follower, {}, {}, diagnostics};
    Diagnostics found;
    std::set<std::string> brought;
    for (const std::string& path : mission_paths) {
        try {
            upload.missions.push_back(follower.follow(path, game));
        } catch (const Error& error) {
            found.add(error.diagnostic(), path);
            continue;
        }
        const FollowedMission& followed = upload.missions.back();
        report_problems(followed, Severity::error, found);
        for (const MissionLink& link : followed.links) {
            if (link.file != nullptr) add_own_files(files, request, followed.game, *link.file, brought);
        }
        if (layout == Layout::openmbu) continue;  // Its menu shows the level itself, not a thumbnail.
        for (std::string& companion : follower.companions(followed)) brought.insert(std::move(companion));
    }
    request.include.insert(request.include.end(), brought.begin(), brought.end());
    upload.files = gather_bundle(files, request, found);
    pass_on(found, is_upload ? Severity::error : Severity::warning, diagnostics);

    if (is_upload && mission_paths.empty())
        diagnostics.error(0, "an upload is made of a mission, and this has none; add the .mis to `include`");
    if (layout == Layout::marbleland) lay_out_for_marbleland(upload);
    if (layout == Layout::openmbu) lay_out_for_openmbu(upload);
    std::ranges::sort(upload.files, {}, &BundledFile::path);
    return std::move(upload.files);
}

}  // namespace difbuild::scan
