#include "watch_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "base/text/paths.h"
#include "inputs.h"
#include "jobs.h"
#include "report.h"
#include "support/files.h"
#include "support/paths.h"

namespace difbuild::bench {
namespace {

using namespace std::chrono_literals;
using namespace test;

struct Rebuild {
    double ms = 0;
    std::string printed;
};

// Just after a save: the time until the new .dif is there. It also waits for the end of that build.
Rebuild await_output(Process& watch) {
    const Stopwatch stopwatch;
    const Run run = watch.wait_for("\"written\"");
    const double ms = stopwatch.ms();
    watch.wait_for("\"done\"");
    return {ms, run.out};
}

// `difbuild watch` on the cottage set, and a designer who edits its first level.
class Designer {
public:
    enum Edit { light, entity, brush };

    // `program` is the words that start difbuild.
    explicit Designer(const Setup& setup, const Words& program = {program_path("difbuild")})
        : set_(copy_starter(setup)[0]),
          path_(join_path(setup.folder, set_.map())),
          map_(read_file(path_)),
          watch_({setup.folder, followed_by(program, {"watch", "--json", set_.map()})}) {
        watch_.wait_for("\"done\"");
        save(brush);
    }

    // Moves one thing to where it has not been, and gives the time from the end of the save to the new .dif.
    double save(Edit edit) {
        ++moves_.at(edit);
        const auto x = [&](Edit thing) { return 1500 + moves_.at(thing) / 8.0; };
        const auto origin = [&](Edit thing) { return fmt::format("{} 0 32", x(thing)); };
        save_in_place(path_,
                      with_brush(map_, box_text({x(brush), 0, -64}, {x(brush) + 24, 24, -16}, "OAK2")) +
                          entity_text("light_omni", {"origin", origin(light), "falloff2", "400"}) +
                          entity_text("GemItem", {"origin", origin(entity), "game_class", "Item"}));
        return await_output(watch_).ms;
    }

    int watcher() const { return watch_.id(); }

private:
    RealSet set_;
    std::string path_;
    std::string map_;
    Process watch_;
    std::array<int, 3> moves_{};
};

// The same on the town, where each edit is in another house.
class TownDesigner {
public:
    TownDesigner(const std::string& folder, const std::string& lighting)
        : folder_(folder), compile_(cold_compile(folder + "/cold", {"--lighting", lighting, "town.map"})) {
        write_town(folder + "/cold", houses);
        write_town(folder + "/watched", houses);
        watch_.emplace(
            job_of("difbuild", folder + "/watched", {"watch", "--json", "--lighting", lighting}).launch);
        watch_->wait_for("\"done\"");
    }

    double cold_ms(int runs) const { return compare({compile_}, runs)[0].ms; }

    Rebuild save(Town::Edit edit) {
        house_ = (house_ + 77) % houses;
        town_.edit(edit, house_);
        save_in_place(folder_ + "/watched/town.map", town_.text());
        return await_output(*watch_);
    }

    void print_edit(std::string_view work, Town::Edit edit, int runs, double cold_ms, double goal) {
        std::vector<Rebuild> rebuilds(runs);
        for (Rebuild& rebuild : rebuilds) {
            std::this_thread::sleep_for(200ms);
            rebuild = save(edit);
        }
        std::ranges::sort(rebuilds, {}, &Rebuild::ms);
        const Rebuild& middle = rebuilds[rebuilds.size() / 2];
        const double share = 100 * middle.ms / cold_ms;
        print(work, fmt::format("{}; cold {}; {:.0f}%", time_text(middle.ms), time_text(cold_ms), share),
              fmt::format("at most {}%", goal), share <= goal);
        print("  stages, in ms", stage_times_in(middle.printed));
    }

    int watcher() const { return watch_->id(); }

private:
    static constexpr int houses = 200;

    std::string folder_;
    Job compile_;
    Town town_{houses};
    std::size_t house_ = 0;
    std::optional<Process> watch_;
};

}  // namespace

void watch(const Setup& setup) {
    Designer designer(setup);
    const auto typical = [&](Designer::Edit edit) {
        std::vector<double> times(3 * setup.runs);
        for (double& ms : times) {
            std::this_thread::sleep_for(200ms);
            ms = designer.save(edit);
        }
        return median(times);
    };
    print_time("a light moved", typical(Designer::light), 100);
    print_time("an entity moved", typical(Designer::entity), 100);
    print_time("a brush moved", typical(Designer::brush), 250);

    std::this_thread::sleep_for(1s);
    const double before = processor_ms(designer.watcher());
    std::this_thread::sleep_for(5s);
    print_time("processor time in 5 idle seconds", processor_ms(designer.watcher()) - before, 5);
}

void watch_town(const Setup& setup) {
    using Edit = Town::Edit;
    {
        TownDesigner designer(setup.folder + "/classic", "classic");
        const double cold_ms = designer.cold_ms(setup.runs);
        designer.print_edit("a light moved", Edit::light_moved, 3 * setup.runs, cold_ms, 15);
        designer.print_edit("a light added", Edit::light_added, 3 * setup.runs, cold_ms, 15);
        designer.print_edit("a brush moved", Edit::brush_moved, 3 * setup.runs, cold_ms, 30);
        designer.print_edit("a brush added", Edit::brush_added, 3 * setup.runs, cold_ms, 30);
        print("the watcher's memory", fmt::format("{:.0f} MB", resident_mb(designer.watcher())));
    }
    TownDesigner designer(setup.folder + "/smooth", "smooth");
    const double cold_ms = designer.cold_ms(std::min(setup.runs, 3));
    designer.print_edit("smooth: a light moved", Edit::light_moved, setup.runs, cold_ms, 10);
    designer.print_edit("smooth: a light added", Edit::light_added, setup.runs, cold_ms, 10);
}

void watch_memory(const Setup& setup) {
    const auto print_growth = [](std::string_view work, const std::vector<double>& resident) {
        const std::ptrdiff_t tenth = std::ssize(resident) / 10;
        print_ratio(work, " MB", median({resident.end() - tenth, resident.end()}),
                    median({resident.begin() + tenth, resident.begin() + 2 * tenth}), 1.1);
    };
    TownDesigner in_town(setup.folder + "/town", "classic");
    std::vector<double> resident(200);
    for (std::size_t i = 0; i < resident.size(); ++i) {
        in_town.save(i % 2 == 0 ? Town::Edit::light_moved : Town::Edit::brush_moved);
        resident[i] = resident_mb(in_town.watcher());
    }
    print_growth("town, edits 181-200 and 21-40", resident);

    Designer designer({setup.folder + "/starter"});
    resident.resize(1000);
    for (std::size_t i = 0; i < resident.size(); ++i) {
        designer.save(static_cast<Designer::Edit>(i % 3));
        resident[i] = resident_mb(designer.watcher());
    }
    print_growth("cottage, edits 901-1,000 and 101-200", resident);
}

void windows(const Setup& setup) {
    const Words wine{native_system().variable("WINE"), source_path("build-windows/difbuild.exe")};
    if (wine[0].empty() || !stamp_of(wine[1]).exists())
        throw Unavailable{"./dev windows, and to be run through packaging/windows/with-wine"};
    // Side by side, since a project within another would be taken for a part of that.
    const std::string folder = setup.folder + "/cold";
    const std::string map = copy_starter({folder})[0].map();
    const Job native = cold_build(folder, {map});
    const Job cold{{folder, followed_by(wine, {map})}, native.prepare};
    // Wine's start-up is what it takes longer than Linux to print the version.
    const auto costs = compare({cold,
                                native,
                                {{setup.folder, followed_by(wine, {"--version"})}},
                                job_of("difbuild", setup.folder, {"--version"})},
                               3 * setup.runs);
    print_ratio("the cottage, cold", " ms", costs[0].ms - (costs[2].ms - costs[3].ms), costs[1].ms, 1.5);

    Designer under_wine({setup.folder + "/wine"}, wine);
    Designer on_linux({setup.folder + "/linux"});
    for (const auto& [edit, work] : {std::pair{Designer::light, "in watch, a light moved"},
                                     std::pair{Designer::brush, "in watch, a brush moved"}}) {
        std::array<std::vector<double>, 2> times;
        for (int turn = 0; turn < 6 * setup.runs; ++turn) {
            std::this_thread::sleep_for(200ms);
            times.at(turn % 2).push_back((turn % 2 == 0 ? under_wine : on_linux).save(edit));
        }
        print_ratio(work, " ms", median(times[0]), median(times[1]), 1.5);
    }
}

}  // namespace difbuild::bench
