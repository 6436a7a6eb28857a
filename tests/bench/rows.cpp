#include "rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <thread>

#include "base/text/paths.h"
#include "formats/dif/dif.h"
#include "inputs.h"
#include "jobs.h"
#include "lighting_rows.h"
#include "report.h"
#include "support/doom.h"
#include "support/files.h"
#include "support/folder.h"
#include "support/maps.h"
#include "support/meshes.h"
#include "support/paths.h"
#include "viewer_rows.h"
#include "watch_rows.h"

namespace difbuild::bench {
namespace {

using namespace std::chrono_literals;
using namespace test;

// Takes turns with map2dif_plus, which is timed less Wine's start-up: the time that it takes to print its
// usage.
void compile_beside_peer(const Setup& setup, std::string_view work, const std::string& map,
                         const std::string& dif, int peer_runs, double goal) {
    const Job ours = cold_compile(setup.folder, {map});
    if (setup.map2dif_plus.empty()) {
        print(work, time_text(compare({ours}, setup.runs)[0].ms));
        return print_stages(ours);
    }
    const Job idle{.launch = {setup.folder, {"wine", setup.map2dif_plus}, {"WINEDEBUG=-all"}},
                   .may_fail = true};
    Job peer{idle.launch, ours.prepare};
    peer.launch.words.push_back(map);

    measure(idle);  // Starts Wine's servers.
    std::vector<double> our_times, peer_times;
    for (int run = 0; run < peer_runs; ++run) {
        const double start_up = compare({idle}, 3)[0].ms;
        peer_times.push_back(measure(peer).ms - start_up);
        if (!stamp_of(join_path(setup.folder, dif)).exists())
            throw std::runtime_error("map2dif_plus did not write " + dif);
        our_times.push_back(compare({ours}, setup.runs)[0].ms);
    }
    print_speedup(work, median(our_times), "map2dif_plus", median(peer_times), goal);
    print_stages(ours);
}

// A goal of 1 is that we have become no slower and no larger.
void compile_beside_earlier(const Setup& setup, const Words& arguments, int runs, double goal) {
    if (setup.earlier.empty()) return;
    const Job ours = cold_compile(setup.folder, arguments);
    Job earlier = ours;
    earlier.launch.words[0] = setup.earlier;
    const auto costs = compare({ours, earlier}, runs);
    print_speedup("  against our earlier self", costs[0].ms, "then", costs[1].ms, goal);
    print_ratio("  peak memory, against that", " MB", costs[0].peak_mb, costs[1].peak_mb, 1);
}

void sets(const Setup& setup) {
    for (const RealSet& set : copy_starter(setup)) {
        compile_beside_peer(setup, set.name, set.map(), set.dif(), std::min(setup.runs, 5), 45);
        compile_beside_earlier(setup, {set.map()}, 3 * setup.runs, 1);
    }
}

void town(const Setup& setup) {
    write_town(setup.folder, 200);
    compile_beside_peer(setup, "4,000 brushes, 200 lights", "town.map", "town.dif", std::min(setup.runs, 3),
                        120);
    compile_beside_earlier(setup, {"town.map"}, setup.runs, 1);

    const Words smooth{"--lighting", "smooth", "town.map"};
    const Job job = cold_compile(setup.folder, smooth);
    print("the same with lighting: smooth", time_text(compare({job}, std::min(setup.runs, 3))[0].ms));
    print_stages(job);
    compile_beside_earlier(setup, smooth, std::min(setup.runs, 5), 3);
}

// The town is the larger of the two, since ten towns are more than a .dif can hold.
void growth(const Setup& setup) {
    write_town(setup.folder + "/small", 20);
    write_town(setup.folder + "/large", 200);
    const auto costs = compare({job_of("map2dif", setup.folder, {"large/town.map"}),
                                job_of("map2dif", setup.folder, {"small/town.map"})},
                               setup.runs);
    print_ratio("time", " ms", costs[0].ms, costs[1].ms, 15);
    print_ratio("peak memory", " MB", costs[0].peak_mb, costs[1].peak_mb, 12);
}

void split_town(const Setup& setup) {
    write_town(setup.folder, 1000);
    for (const std::string target : {"tge", "tribes2", "mbg", "mbu", "t3d"}) {
        const Job job = cold_build(setup.folder, {"--split", "auto", "--target", target});
        const Cost cost = compare({job}, std::min(setup.runs, 3))[0];
        const auto parts =
            std::ranges::count_if(std::filesystem::directory_iterator(setup.folder),
                                  [](const auto& entry) { return entry.path().extension() == ".dif"; });
        print(target, fmt::format("{}, {:.0f} MB, {} parts", time_text(cost.ms), cost.peak_mb, parts),
              "at most 10 s and 1 GB", cost.ms <= 10000 && cost.peak_mb <= 1000);
    }
}

void meshes(const Setup& setup) {
    std::vector<Job> jobs;
    for (const int halls : {20, 200}) {
        const std::string name = fmt::format("halls{}.obj", halls);
        std::ofstream(setup.folder + "/" + name, std::ios::binary) << obj_halls(halls);
        jobs.push_back(job_of("map2dif", setup.folder, {"--split", "auto", name}));
    }
    const auto costs = compare(jobs, std::min(setup.runs, 3));
    print_time("10,000 triangles", costs[0].ms, 1000);
    print_memory("their peak memory", costs[0].peak_mb, 200);
    print_stages(jobs[0]);
    print_ratio("100,000 against those: time", " ms", costs[1].ms, costs[0].ms, 15);
    print_ratio("peak memory", " MB", costs[1].peak_mb, costs[0].peak_mb, 12);
    print_stages(jobs[1]);
}

void estate(const Setup& setup) {
    std::vector<Job> jobs{job_of("difbuild", setup.folder + "/difbuild", {})};
    if (!setup.ninja.empty()) jobs.push_back({{setup.folder + "/ninja", {setup.ninja}}});
    for (const Job& job : jobs) write_estate(job.launch.folder, program_path("map2dif"));
    double peak_mb = 0;
    const auto race = [&](std::string_view work, int runs, double goal) {
        const auto costs = compare(jobs, runs);
        peak_mb = std::max(peak_mb, costs[0].peak_mb);
        if (costs.size() > 1 && goal > 0) return print_speedup(work, costs[0].ms, "Ninja", costs[1].ms, goal);
        print(work, time_text(costs[0].ms) + (costs.size() > 1 ? "; Ninja " + time_text(costs[1].ms) : ""));
    };
    race("first build", 1, 0);

    // difbuild trusts the stamp of a file only once it is older than the file system's tick.
    std::this_thread::sleep_for(3s);
    compare(jobs, 1);
    race("nothing to do", 3 * setup.runs, 2);

    for (Job& job : jobs) {
        const std::string path = join_path(job.launch.folder, estate_map(2500));
        // Never the same twice, or the result would come from the cache.
        job.prepare = [path, map = read_file(path), edits = std::make_shared<double>(0)] {
            save_in_place(path, with_brush(map, box_text({0, 64, 0}, {32, 96, 8 + ++*edits}, "paint000")));
        };
    }
    race("one map edited", 3 * setup.runs, 1);
    print_stages(jobs[0]);

    for (Job& job : jobs) job.prepare = [edit_and_build = job] { measure(edit_and_build); };
    race("nothing to do, straight after that", 3 * setup.runs, 2);
    print_memory("peak memory, of all those builds", peak_mb, 300);
}

void missions(const Setup& setup) {
    write_missions(setup.folder);
    measure(job_of("difbuild", setup.folder, {}));
    print_time("check, with the interiors built",
               compare({job_of("difbuild", setup.folder, {"check"})}, setup.runs)[0].ms, 1000);
    const Job users = job_of("difbuild", setup.folder, {"users", "mod/data/paint0.png"});
    print("users of a texture", time_text(compare({users}, setup.runs)[0].ms));
}

void storing(const Setup& setup) {
    for (const RealSet& set : copy_starter(setup)) {
        const Job build = cold_build(setup.folder, {set.map()});
        const auto costs = compare({build, cold_compile(setup.folder, {set.map()})}, 2 * setup.runs);
        print_ratio(set.name, " ms", costs[0].ms, costs[1].ms, 1.2);
        print_stages(build);
    }
}

void smooth(const Setup& setup) {
    copy_tree(source_path("examples/village"), setup.folder);
    const Job job = cold_build(setup.folder, {"--lighting", "smooth"});
    print_time("the village, cold", compare({job}, setup.runs)[0].ms, 2000);
    print_stages(job);
}

void memory(const Setup& setup) {
    const std::string starter = setup.folder + "/starter";
    print_memory("cottage", measure(cold_build(starter, {copy_starter({starter})[0].map()})).peak_mb, 150);

    const std::string quake = setup.folder + "/quake";
    copy_tree(corpus("quake/librequake"), quake);
    const Job job = cold_build(quake, {"--sealed-rooms", "keep", "lq1/maps/src/e2/e2m2.map"});
    const Cost cost = measure(job);
    print_memory("e2m2, in " + time_text(cost.ms), cost.peak_mb, 400);
    print_stages(job);
}

void threads(const Setup& setup) {
    copy_starter(setup);
    const auto costs =
        compare({cold_build(setup.folder, {"-j2"}), cold_build(setup.folder, {"-j1"})}, setup.runs);
    print_speedup("the starter project, cold, at -j2", costs[0].ms, "-j1", costs[1].ms, 1.8);
}

struct Weight {
    double surfaces = 0;
    double nodes = 0;
    double bytes = 0;
};

Weight weight_of(const std::string& path) {
    const Bytes bytes = read_file(path);
    Weight weight{.bytes = static_cast<double>(bytes.size())};
    for (const dif::Interior& level : dif::read(bytes).levels) {
        weight.surfaces += static_cast<double>(level.surfaces.size());
        weight.nodes += static_cast<double>(level.nodes.size());
    }
    return weight;
}

void sizes(const Setup& setup) {
    for (const RealSet& set : copy_starter(setup)) {
        const auto compiled = [&](const Words& arguments) {
            measure(job_of("map2dif", setup.folder, arguments));
            return weight_of(join_path(setup.folder, set.dif()));
        };
        const Weight ours = compiled({set.map()});
        const Weight reference = weight_of(corpus("torque/reference/starter/starter.fps/" + set.dif()));
        print_ratio(set.name + ", surfaces", "", ours.surfaces, reference.surfaces, 1.1);
        print_ratio(set.name + ", BSP nodes", "", ours.nodes, reference.nodes, 1.1);
        print_ratio(set.name + ", bytes", "", ours.bytes, reference.bytes, 1.1);
        print_ratio(set.name + ", BSP nodes with -h and without", "", compiled({"-h", set.map()}).nodes,
                    ours.nodes, 1);
        // The original can put a set's levels in the wrong order, and then has the hulls of a coarser one.
        const std::string alone = corpus("torque/reference/starter/starter.fps/" + set.stem + "_0.dif");
        if (stamp_of(alone).exists())
            print_ratio(set.name + ", bytes of level 0 alone", "", compiled({"-d", set.map()}).bytes,
                        weight_of(alone).bytes, 1.1);
    }
}

void run_once(const Setup& setup, std::string_view work, const Words& arguments) {
    const Job job = job_of("difbuild", setup.folder, arguments);
    print_time(work, compare({job}, setup.runs)[0].ms, 1000);
    print_stages(job);
}

void tileset(const Setup& setup) {
    write_area(setup.folder, corpus("tilesets/set/trs02.set"));
    run_once(setup, "trs02, 32 x 32 tiles of 20 brushes", {"tileset", "area.yaml", "-o", "area.map"});
}

void detail_map(const Setup& setup) {
    const std::string starter = corpus("torque/starter");
    // The texture's own size, and the one at which nothing of the detail map is lost.
    for (const std::string size : {"512", "2048"}) {
        run_once(setup, size + " pixels a side, as PNG and DDS",
                 {"detail-map", starter + "/starter.fps/data/interiors/e7sbrickfloorbi.jpg", "--detail",
                  starter + "/demo/data/interiors/room/granite_detail2.jpg", "--size", size, "--mips",
                  "out.dds", "-o", "out.png"});
    }
}

void minimap(const Setup& setup) {
    run_once(setup, "a heat map from 30,580 events",
             {"minimap", corpus("battlefield/made/Operation_Flaming_Dart.rfa"), "--positions",
              corpus("battlefield/logs/ev_15567-20050327_1147.zxml"), "--style", "heat", "-o", "out.png"});
}

void randomize(const Setup& setup) {
    const auto wad = freedoom(2);
    if (!wad) throw Unavailable{"Debian's package freedoom"};
    for (const std::string mode : {"0", "1"})
        run_once(setup, "freedoom2.wad, mode " + mode,
                 {"randomize", *wad, "-Ck", "-M" + mode, "-o", "out.wad"});
}

}  // namespace

std::vector<Row> rows() {
    return {
        {"sets", "cold compile of the real sets, beside map2dif_plus", sets},
        {"town", "cold compile of a generated town, beside map2dif_plus", town},
        {"growth", "the town against a tenth of it", growth},
        {"split", "cold build of a town of 20,000 brushes, with split: auto", split_town},
        {"meshes", "cold compile of a generated mesh, and of ten times that", meshes},
        {"estate", "5,000 interiors using 10 of 1,000 textures each, beside Ninja", estate},
        {"missions", "1,000 missions of 100 objects, with 200 interiors", missions},
        {"storing", "cold difbuild against our map2dif", storing},
        {"smooth", "lighting: smooth", smooth},
        {"smooth-quality", "its lumels against those of 256 rays to a lamp and 1,024 around", smooth_quality},
        {"memory", "peak memory of a cold build", memory},
        {"threads", "two threads against one", threads},
        {"sizes", "our files against the original's", sizes},
        {"watch", "from the end of a save to the cottage's new .dif", watch},
        {"watch-town", "the same on the town, as a share of its cold compile", watch_town},
        {"watch-memory", "the watcher's memory over many edits", watch_memory},
        {"viewer", "from the end of a build to the page, and the loading of a large town", viewer},
        {"windows", "the Windows build under Wine, against the Linux build", windows},
        {"tileset", "the rule on the largest real set", tileset},
        {"detail-map", "the rule on the largest real texture", detail_map},
        {"minimap", "the rule on the largest real log", minimap},
        {"randomize", "the rule on the largest real WAD", randomize},
    };
}

}  // namespace difbuild::bench
