#pragma once

#include <set>
#include <thread>

#include "cli/output/console.h"
#include "engine/build.h"

namespace difbuild {

// Tells the user of one build as it goes.
class Reporter : public Observer {
public:
    // Diagnostics in `known` are counted, but not shown again.
    explicit Reporter(Console& console, bool trace = false, std::set<std::string> known = {})
        : console_(console), trace_(trace), known_(std::move(known)) {}

    void stage_started(const Target& target, const StageRule& stage) override;
    void stage_finished(const StageEvent& event) override;
    void output(const OutputEvent& event) override;
    void diagnostic(const Diagnostic& diagnostic) override;
    void target_finished(const Target& target, const Outcome& outcome, std::size_t finished,
                         std::size_t wanted) override;

    void begin(std::size_t targets) { wanted_ = targets; }
    // One line: how many targets were built, are up to date and failed.
    void summarise(const Table<TargetId, Outcome>& outcomes, Mode mode);
    // In the Trace Event Format, for chrome://tracing and Perfetto.
    std::string trace() const;

    // By targets that did not fail.
    const std::vector<std::string>& written() const { return written_; }
    const std::set<std::string>& diagnostics() const { return diagnostics_; }
    bool did_anything() const { return did_anything_; }
    bool saw_error() const { return errors_ > 0; }

private:
    void show_progress();

    Console& console_;
    bool trace_;
    std::set<std::string> known_;
    std::set<std::string> diagnostics_;
    std::vector<std::string> written_;
    std::map<const Target*, std::vector<std::string>> unconfirmed_;
    std::set<const Target*> changed_;
    std::vector<std::string> spans_;
    std::vector<std::thread::id> threads_;
    std::string doing_;
    std::size_t finished_ = 0;
    std::size_t wanted_ = 0;
    std::size_t errors_ = 0;
    std::size_t warnings_ = 0;
    std::int64_t drawn_ns_ = 0;
    bool did_anything_ = false;
};

}  // namespace difbuild
