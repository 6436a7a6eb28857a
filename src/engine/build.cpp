#include "engine/build.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/paths.h"
#include "base/threads/parallel.h"
#include "engine/running/builder.h"
#include "engine/state/resting.h"

namespace difbuild {
namespace {

// Handing out up-to-date targets one by one would cost more than checking them.
std::size_t grain_for(std::size_t targets) {
    return std::clamp<std::size_t>(targets / 256, 1, 16);
}

// Whether it was written as a side output or as a member of a set, and is now given as neither.
bool is_left_over(Builder& builder, const File& file) {
    if (!file.written_as_side) return false;
    const File* set = builder.graph.tree.set_of(file.path);
    if (set == nullptr) return file.side && !builder.is_given(file);
    const TargetId producer = set->producers.front();
    return builder.outcomes[producer].status == Outcome::Status::built &&
           !contains(builder.summaries[producer].members, file.path);
}

// Takes the resting targets out of the unclaimed ones, and returns their summaries.
std::vector<Summary> take_resting(Builder& builder) {
    State& state = builder.graph.state;
    std::vector<Summary> resting;
    std::erase_if(builder.unclaimed_records, [&](std::uint64_t id) {
        if (!is_resting(state, builder.graph.tree.disk(), id)) return false;
        if (const auto stored = state.get(State::Section::summaries, id))
            resting.push_back(decode<Summary>(*stored));
        return true;
    });
    return resting;
}

void retract_side_outputs(Builder& builder, const std::vector<Summary>& resting) {
    for (File* file : builder.graph.tree.written_files()) {
        const auto gave_it = [&](const Summary& summary) {
            return std::ranges::count(summary.side_outputs, file->id) > 0 ||
                   contains(summary.members, file->path);
        };
        if (!is_left_over(builder, *file) || std::ranges::any_of(resting, gave_it)) continue;
        try {
            if (!builder.graph.tree.retract(*file).removed) continue;
            builder.tell(&Observer::output, OutputEvent{nullptr, file->path, OutputEvent::Status::removed});
        } catch (const Error& error) {
            Diagnostic warning = error.diagnostic();
            warning.severity = Severity::warning;
            builder.tell(&Observer::diagnostic, warning);
        }
    }
}

void save(Builder& builder, bool saw_everything) {
    State& state = builder.graph.state;
    if (saw_everything) {
        for (const std::uint64_t id : builder.unclaimed_records) {
            state.erase(State::Section::summaries, id);
            state.erase(State::Section::records, id);
            forget_request(state, id);
        }
    }
    builder.graph.tree.save(saw_everything, builder.settings.size_limit);
    if (const auto trouble = state.trouble()) {
        const std::string message =
            "cannot keep what was built (" + *trouble + "), so the next build will do it again";
        builder.tell(&Observer::diagnostic, Diagnostic{Severity::warning, message, state_folder});
    }
}

}  // namespace

Table<TargetId, Outcome> build(const Graph& graph, std::span<const TargetId> wanted,
                               const BuildSettings& settings, Observer& observer) {
    Builder builder(graph, settings, observer, wanted);
    try {
        const Cancellation cancellation(&settings.cancelled);
        parallel_for(wanted.size(), grain_for(wanted.size()),
                     [&](std::size_t i) { builder.finish(wanted[i], {}); });
    } catch (const Cancelled&) {
        // What was finished is still worth keeping.
    }
    builder.store.flush();
    if (settings.mode == Mode::build) {
        const bool cancelled = settings.cancelled();
        if (!cancelled) retract_side_outputs(builder, take_resting(builder));
        save(builder, !cancelled && wanted.size() == graph.targets.size());
    }
    for (const TargetId id : graph.targets.ids())
        builder.outcomes[id].members = std::move(builder.summaries[id].members);
    return std::move(builder.outcomes);
}

File* output_holding(FileTree& tree, std::string_view path) {
    if (File* set = tree.set_of(path); set != nullptr && tree.file(path).written_as_side) return set;
    for (; !name_of(path).empty(); path = folder_of(path)) {
        if (File& file = tree.file(path); !file.producers.empty()) return &file;
    }
    return nullptr;
}

std::vector<std::string> orphans(const Graph& graph) {
    std::vector<std::string> paths;
    for (File* file : graph.tree.written_files()) {
        const bool undeclared = file->producers.empty() && output_holding(graph.tree, file->path) == nullptr;
        if (undeclared && graph.tree.is_ours(*file)) paths.push_back(file->path);
    }
    std::sort(paths.begin(), paths.end());
    return paths;
}

}  // namespace difbuild
