#include "cli/output/reporter.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/text.h"

namespace difbuild {
namespace {

// With more targets than this, the progress line is drawn no faster than the eye can follow, and a terminal
// is spared a line for each output.
constexpr std::size_t many_targets = 100;
constexpr std::int64_t redraw_ns = 30'000'000;

std::string_view output_status(OutputEvent::Status status) {
    constexpr std::array names{"written", "unchanged", "removed", "would-write"};
    return names.at(static_cast<int>(status));
}

std::string duration(std::int64_t nanoseconds) {
    const double ms = static_cast<double>(nanoseconds) / 1e6;
    return ms < 999.5 ? fmt::format("{:.0f} ms", ms) : fmt::format("{:.1f} s", ms / 1000);
}

}  // namespace

std::string_view name_of(StageEvent::Status status) {
    constexpr std::array names{"ran", "cached", "failed", "would-run", "may-run"};
    return names.at(static_cast<int>(status));
}

void Reporter::show_progress() {
    if (!console_.is_terminal() || (wanted_ > many_targets && console_.elapsed_ns() - drawn_ns_ < redraw_ns))
        return;
    drawn_ns_ = console_.elapsed_ns();
    console_.progress(finished_, wanted_, doing_);
}

void Reporter::stage_started(const Target& target, const StageRule& stage) {
    doing_ = fmt::format("{}: {}", target.name(), stage.does);
    show_progress();
}

void Reporter::stage_finished(const StageEvent& event) {
    const std::int64_t took = event.end_ns - event.start_ns;
    did_anything_ = did_anything_ || event.status != StageEvent::Status::failed;
    if (console_.is_json()) {
        Event line("stage");
        line.text("target", event.target.name()).text("stage", event.stage.name);
        const bool has_source = !event.target.sources.empty();
        line.text_or_null(
            "source", event.source.empty() && has_source ? event.target.sources.front().path : event.source);
        if (!event.item.empty()) line.text("item", event.item);
        line.text("status", name_of(event.status)).milliseconds(took);
        if (!event.causes.empty()) line.texts("causes", event.causes);
        console_.emit(line);
    }
    if (!trace_ || event.start_ns == 0) return;
    spans_.push_back({event.stage.name, std::string(name_of(event.status)), event.target.name(), event.source,
                      console_.elapsed_ns() - took, took, std::this_thread::get_id()});
}

void Reporter::output(const OutputEvent& event) {
    using Status = OutputEvent::Status;
    console_.emit(Event("output").text("path", event.path).text("status", output_status(event.status)));
    if (event.status == Status::unchanged) return;
    did_anything_ = true;
    if (event.target != nullptr) changed_.insert(event.target);
    if (event.status == Status::written) unconfirmed_[event.target].push_back(event.path);
    if (event.status == Status::written && console_.is_terminal() && changed_.size() > many_targets) return;
    const char* verb = event.status == Status::written   ? "wrote "
                       : event.status == Status::removed ? "removed "
                                                         : "would build ";
    console_.say(verb + event.path);
}

void Reporter::diagnostic(const Diagnostic& diagnostic) {
    const std::string text = to_string(diagnostic);
    if (!diagnostics_.insert(text).second) return;
    errors_ += diagnostic.severity == Severity::error ? 1 : 0;
    warnings_ += diagnostic.severity == Severity::warning ? 1 : 0;
    if (known_.contains(text)) return;
    did_anything_ = true;
    console_.diagnostic(diagnostic);
}

void Reporter::target_finished(const Target& target, const Outcome& outcome, std::size_t finished,
                               std::size_t wanted) {
    if (const auto own = unconfirmed_.extract(&target);
        own && on_written_ && outcome.status != Outcome::Status::failed)
        std::ranges::for_each(own.mapped(), on_written_);
    finished_ = std::max(finished_, finished);
    wanted_ = wanted;
    show_progress();
}

std::string Reporter::summary(const Table<TargetId, Outcome>& outcomes, Mode mode,
                              std::size_t missions_checked) const {
    const auto count = [&](Outcome::Status status) -> std::size_t {
        return std::ranges::count(outcomes.items, status, &Outcome::status);
    };
    const std::size_t failed = count(Outcome::Status::failed);
    const std::size_t sound = outcomes.size() - count(Outcome::Status::skipped) - failed;
    const std::size_t changed = std::min(changed_.size(), sound);
    std::vector<std::string> parts;
    if (mode == Mode::check) {
        std::vector<std::string> checked;
        if (sound + failed > 0 || missions_checked == 0) checked.push_back(counted(sound + failed, "target"));
        if (missions_checked > 0) checked.push_back(counted(missions_checked, "mission"));
        parts = {join(checked, " and ") + " checked", counted(errors_, "error")};
    } else {
        if (changed > 0)
            parts.push_back(fmt::format("{} {}", changed, mode == Mode::plan ? "to build" : "built"));
        if (sound > changed) parts.push_back(fmt::format("{} up to date", sound - changed));
        if (failed > 0)
            parts.push_back(fmt::format("{} {}", failed, mode == Mode::plan ? "would fail" : "failed"));
        if (parts.empty()) parts.emplace_back(errors_ > 0 ? "nothing built" : "nothing to build");
        if (failed == 0 && errors_ > 0) parts.push_back(counted(errors_, "error"));
    }
    if (warnings_ > 0 || mode == Mode::check) parts.push_back(counted(warnings_, "warning"));
    return fmt::format("{} in {}", join(parts, ", "), duration(console_.elapsed_ns()));
}

void Reporter::summarise(const Table<TargetId, Outcome>& outcomes, Mode mode, std::size_t missions_checked) {
    conclude(summary(outcomes, mode, missions_checked));
}

void Reporter::summarise_with_time_of_day(const Table<TargetId, Outcome>& outcomes) {
    conclude(fmt::format("{}, at {}", summary(outcomes, Mode::build, 0), console_.time_of_day()));
}

void Reporter::conclude(const std::string& line) {
    if (console_.is_json()) return;
    console_.conclude(line, errors_ > 0 ? Colour::red : warnings_ > 0 ? Colour::yellow : Colour::green);
}

}  // namespace difbuild
