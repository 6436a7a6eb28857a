#include "viewer_rows.h"

#include <fmt/core.h>

#include <map>
#include <sstream>

#include "inputs.h"
#include "jobs.h"
#include "report.h"
#include "support/files.h"
#include "support/maps.h"
#include "support/paths.h"

namespace difbuild::bench {
namespace {

using namespace test;

// What tests/browser/bench.mjs prints, by name.
std::map<std::string, double> ask_browser(const Words& arguments) {
    const std::string script = source_path("build-page/browser/bench.mjs");
    if (!stamp_of(script).exists()) throw Unavailable{"Chromium and the page's tools; run ./dev page once"};
    const Run result = run({source_path("build-page"),
                            followed_by({"node", script}, arguments),
                            {"DIFBUILD_PROGRAM=" + program_path("difbuild")}});
    if (result.status != 0) throw std::runtime_error(result.err);
    std::map<std::string, double> figures;
    std::istringstream lines(result.out);
    for (std::string name; lines >> name;) lines >> figures[name];
    return figures;
}

}  // namespace

void viewer(const Setup& setup) {
    const Setup starter{setup.folder + "/starter"};
    const std::string map = copy_starter(starter)[0].map();
    const std::string text = read_file(starter.folder + "/" + map);
    for (const auto& [work, edited] :
         {std::pair{"cottage, a light",
                    text + entity_text("light_omni", {"origin", "0 0 96", "falloff2", "400"})},
          std::pair{"cottage, a brush",
                    with_brush(text, box_text({1500, 0, -64}, {1524, 24, -16}, "OAK2"))}}) {
        write_file_atomically(starter.folder + "/" + map, text);
        write_file_atomically(starter.folder + "/edited.txt", edited);
        const auto live =
            ask_browser({"live", starter.folder, std::to_string(2 * setup.runs), map, "edited.txt"});
        print_time(work, live.at("ms"), 150);
        print("  fetched",
              fmt::format("{:.0f} of {:.0f} kB", live.at("bytes") / 1000, live.at("first-bytes") / 1000));
    }

    write_town(setup.folder + "/town", 1000);
    const auto town = ask_browser({"load", setup.folder + "/town", "3", "--split", "auto"});
    print_time("a town of 20,000 brushes, loaded", town.at("loaded"), 3000);
    print("  drawn, without a graphics card", time_text(town.at("drawn")));
    print("  draw calls", fmt::format("{}", town.at("calls")));
}

}  // namespace difbuild::bench
