// The engine's side of engine/stage.h: it shows a stage the parts that its rule declares, and gathers what
// the stage gives. It knows nothing of keys or stored results.
#pragma once

#include "engine/running/scope_state.h"

namespace difbuild {

// What a running stage needs from the build around it. Thread-safe.
class StageHost : public FileView {
public:
    // As `read`, for a file that is in the stage's key already.
    virtual ByteView read_source(const std::string& path) = 0;
    virtual Body& body_of(const Part& part) = 0;
    // As Stage's.
    virtual std::vector<Dependency> dependencies_of(const std::string& output) = 0;
};

struct StageOutput {
    std::shared_ptr<Result> result;
    Trace trace;
    bool failed = false;
};

// Calls `work` with the Stage for this scope. The output has no key, no fingerprints and no trace yet. A
// std::exception becomes a report; the engine's own signals, such as Cancelled, pass.
StageOutput call_with_scope(const Target& target, const StageRule& stage, const ScopeState& scope,
                            StageHost& host, Memo& memo, const std::function<void(Stage&)>& work);

// Puts the parts in the scope for later stages to see. Those that a failed stage did not give become unknown.
void take_output(const StageRule& stage, const StageOutput& output, ScopeState& scope,
                 const std::vector<std::string>& causes);

// The report of a stage that ran on this scope, with its file and line filled in.
Diagnostic place_report(const Target& target, const ResultHeader::Report& report, ScopeState& scope,
                        const std::function<Body&(const Part&)>& body_of);

}  // namespace difbuild
