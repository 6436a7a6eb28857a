#pragma once

#include <set>

#include "cli/output/chrome_trace.h"
#include "cli/output/console.h"
#include "engine/build.h"

namespace difbuild {

// As JSON events have it.
std::string_view name_of(StageEvent::Status status);

// Tells the user of one build as it goes.
class Reporter : public Observer {
public:
    // Diagnostics in `known` are counted, but not shown again.
    explicit Reporter(Console& console, bool trace = false, std::set<std::string> known = {})
        : console_(console), trace_(trace), known_(std::move(known)) {}

    void build_started(std::size_t wanted) override { wanted_ = wanted; }
    void stage_started(const Target& target, const StageRule& stage) override;
    void stage_finished(const StageEvent& event) override;
    void output(const OutputEvent& event) override;
    void diagnostic(const Diagnostic& diagnostic) override;
    void target_finished(const Target& target, const Outcome& outcome, std::size_t finished,
                         std::size_t wanted) override;

    // The listener hears of each file that a target wrote, once that target has succeeded.
    void on_written(std::function<void(const std::string&)> listener) { on_written_ = std::move(listener); }
    // One line: how many targets were built, are up to date and failed.
    void summarise(const Table<TargetId, Outcome>& outcomes, Mode mode, std::size_t missions_checked = 0);
    void summarise_with_time_of_day(const Table<TargetId, Outcome>& outcomes);
    // If it was made with `trace`.
    const std::vector<TraceSpan>& spans() const { return spans_; }

    const std::set<std::string>& diagnostics() const { return diagnostics_; }
    bool did_anything() const { return did_anything_; }
    bool saw_error() const { return errors_ > 0; }

private:
    void show_progress();
    std::string summary(const Table<TargetId, Outcome>& outcomes, Mode mode,
                        std::size_t missions_checked) const;
    void conclude(const std::string& line);

    Console& console_;
    bool trace_;
    std::set<std::string> known_;
    std::set<std::string> diagnostics_;
    std::function<void(const std::string&)> on_written_;
    std::map<const Target*, std::vector<std::string>> unconfirmed_;
    std::set<const Target*> changed_;
    std::vector<TraceSpan> spans_;
    std::string doing_;
    std::size_t finished_ = 0;
    std::size_t wanted_ = 0;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
    std::int64_t drawn_ns_ = 0;
    bool did_anything_ = false;
};

}  // namespace difbuild
