#include "engine/build.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text/paths.h"
#include "base/threads/parallel.h"
#include "engine/running/builder.h"

namespace difbuild {
namespace {

// Handing out up-to-date targets one by one would cost more than checking them.
std::size_t grain_for(std::size_t targets) {
    return std::clamp<std::size_t>(targets / 256, 1, 16);
}

void retract_side_outputs(Builder& builder) {
    for (File* file : builder.graph.tree.written_files()) {
        if (!file->written_as_side || !file->side || builder.is_given(*file)) continue;
        try {
            if (!builder.graph.tree.retract(*file)) continue;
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
        }
    }
    builder.graph.tree.save(saw_everything);
    state.commit(builder.settings.size_limit);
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
    if (settings.mode == Mode::build) {
        const bool cancelled = settings.cancelled();
        if (!cancelled) retract_side_outputs(builder);
        save(builder, !cancelled && wanted.size() == graph.targets.size());
    }
    return std::move(builder.outcomes);
}

Diagnostic diagnose(const std::exception& exception, const std::string& file) {
    if (const auto* error = dynamic_cast<const Error*>(&exception)) return error->diagnostic();
    if (dynamic_cast<const std::bad_alloc*>(&exception) != nullptr) {
        return {Severity::error, "out of memory; try fewer jobs with -j", file};
    }
    return {Severity::error, fmt::format("internal error: {}; please report this", exception.what()), file};
}

File* output_holding(FileTree& tree, std::string_view path) {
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
