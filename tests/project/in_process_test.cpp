// Projects as a long-lived program uses them: several at once, and one that is asked for its results.
#include <doctest/doctest.h>

#include <future>

#include "project/live/live_project.h"
#include "support/folder.h"
#include "support/maps.h"
#include "support/samples.h"

namespace difbuild::test {
namespace {

using namespace std::chrono_literals;
using Status = Outcome::Status;

// Only a failing test waits this long.
constexpr auto patience = 60s;

std::string box_map(double size) {
    return entity_text("worldspawn", {"min_pixles", "9"}, box_text({0, 0, 0}, {size, size, size}));
}

struct Game : Folder {
    explicit Game(double size) {
        // Without it, searches would reach the folder above, where other programs' files come and go.
        write("wall.png", png(8));
        write("hut.map", box_map(size));
    }
    std::unique_ptr<Project> open(Snapshot* on_failure = nullptr) const {
        return std::make_unique<Project>(
            native_system(), path(), State::Access::write, [] { return false; }, Overrides{}, on_failure);
    }
};

class AtStage : public Observer {
public:
    explicit AtStage(std::function<void()> before_bsp) : before_bsp_(std::move(before_bsp)) {}
    void stage_started(const Target& /*target*/, const StageRule& stage) override {
        if (stage.name == "bsp") before_bsp_();
    }

private:
    std::function<void()> before_bsp_;
};

Status build_game(
    const Game& game, const std::function<void()>& before_bsp = [] {},
    const std::function<bool()>& cancelled = [] { return false; }) {
    const std::unique_ptr<Project> project = game.open();
    BuildSettings settings = project->settings(Mode::build);
    settings.cancelled = cancelled;
    AtStage observer(before_bsp);
    return project->build(project->all_targets(), settings, observer).items.at(0).status;
}

Bytes built_alone(double size) {
    const Game game(size);
    build_game(game);
    return game.read("hut.dif");
}

LiveProject::Settings live_settings(const Game& game) {
    return {.root = game.path(),
            .open = [&game](Snapshot* on_failure) { return game.open(on_failure); },
            .select = [](const Project& project) { return project.all_targets(); },
            .reports = true};
}

}  // namespace

TEST_CASE("two projects are built at once, and cancelling one leaves the other") {
    for (const bool cancel : {false, true}) {
        CAPTURE(cancel);
        const Game first(64), second(128);
        std::promise<void> second_under_way;
        std::atomic<bool> cancelled = false;
        // The first waits in mid-build for the second, which then waits in mid-build for the first to end.
        std::future<Status> first_build = std::async(std::launch::async, [&] {
            const auto before_bsp = [&] {
                second_under_way.get_future().wait_for(patience);
                cancelled = cancel;
            };
            return build_game(first, before_bsp, [&] { return cancelled.load(); });
        });
        bool overlapped = false;
        const Status second_status = build_game(second, [&] {
            const bool first_was_running = first_build.wait_for(0s) == std::future_status::timeout;
            second_under_way.set_value();
            overlapped = first_was_running && first_build.wait_for(patience) == std::future_status::ready;
        });

        CHECK(overlapped);
        CHECK(second_status == Status::built);
        CHECK((second.read("hut.dif") == built_alone(128)));
        CHECK(first_build.get() == (cancel ? Status::skipped : Status::built));
        CHECK(first.has("hut.dif") != cancel);
        CHECK(build_game(first) == (cancel ? Status::built : Status::fresh));
        CHECK((first.read("hut.dif") == built_alone(64)));
    }
}

TEST_CASE("a live project gives a waiting thread the report of each build") {
    const Game game(64);
    LiveProject live(native_system(), live_settings(game));
    Observer silent;
    CHECK(live.report(0, 0ms) == nullptr);

    std::uint64_t seen = 0;
    const auto next_report = [&] {
        auto request = std::async(std::launch::async, [&] { return live.report(seen, patience); });
        if (seen > 0) live.wait_for_change(silent);
        // A late event of the last save may cut a build short, and such a build makes no report.
        while (live.build(silent).cut_short) live.wait_for_change(silent);
        std::shared_ptr<const BuildReport> report = request.get();
        REQUIRE(report != nullptr);
        CHECK(report->number == ++seen);
        return report;
    };

    const auto first = next_report();
    REQUIRE(first->targets.size() == 1);
    const BuildReport::Entry& hut = first->targets.front();
    CHECK(hut.name == "hut.dif");
    CHECK(hut.rule == "interior");
    CHECK(hut.content == hash_of(game.read("hut.dif")));
    CHECK(hut.outcome.dependencies.at(0).path == "hut.map");
    CHECK_FALSE(hut.outcome.diagnostics.empty());  // Of the misspelled key.
    CHECK(live.report(0, 0ms) == first);
    CHECK(live.report(seen, 0ms) == nullptr);

    // A target that is up to date is still reported whole, with its old warning.
    game.write("inn.map", box_map(128));
    const auto two = next_report();
    REQUIRE(two->targets.size() == 2);
    CHECK(two->targets[0].content == hut.content);
    CHECK(two->targets[0].outcome.diagnostics.size() == hut.outcome.diagnostics.size());
    CHECK(two->targets[1].content == hash_of(built_alone(128)));

    game.write("hut.map", "{ broken");
    const auto broken = next_report();
    const BuildReport::Entry& stale = broken->targets.at(0);
    CHECK(stale.outcome.status == Status::failed);
    CHECK(stale.outcome.diagnostics.at(0).file == "hut.map");
    CHECK(stale.content == hut.content);

    game.write("difbuild.yaml", "optoins: {}\n");
    const auto unreadable = next_report();
    CHECK(unreadable->failure.value_or(Diagnostic{}).file == "difbuild.yaml");

    game.write("hut.map", box_map(96));
    game.write("difbuild.yaml", "options: {}\n");
    const auto mended = next_report();
    CHECK_FALSE(mended->failure.has_value());
    CHECK(mended->targets.at(0).content == hash_of(built_alone(96)));

    // Between builds it holds no lock, so another command can run beside it.
    CHECK(game.open()->graph().state.writable());
}

}  // namespace difbuild::test
