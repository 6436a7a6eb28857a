#include "engine/running/builder.h"

#include <algorithm>
#include <boost/unordered/unordered_flat_map.hpp>

#include "base/text/text.h"
#include "engine/keys/input_tracker.h"
#include "engine/running/target_run.h"

namespace difbuild {
namespace {

// A designer is waiting for all the outputs, so up to this many bytes of results are stored after them.
constexpr std::uint64_t backlog_in_watch = std::uint64_t{32} << 20;

}  // namespace

Builder::Builder(const Graph& to_build, const BuildSettings& how, Observer& observer,
                 std::span<const TargetId> wanted)
    : graph(to_build),
      settings(how),
      store(graph.state, how.memory, how.shared),
      observer_(observer),
      progress_(graph.targets.size()),
      wanted_(wanted.size()) {
    const std::uint32_t count = graph.targets.size();
    summaries.items.resize(count);
    outcomes.items.resize(count);
    unstored_records.items.resize(count);
    for (const TargetId target : wanted) progress_[index_of(target)].wanted = true;

    boost::unordered_flat_map<std::uint64_t, TargetId> by_id(count);
    for (const TargetId target : graph.targets.ids()) by_id.emplace(record_id(graph.targets[target]), target);
    graph.state.for_each(State::Section::summaries, [&](std::uint64_t id, ByteView bytes) {
        if (const auto found = by_id.find(id); found != by_id.end()) {
            summaries[found->second] = decode<Summary>(bytes);
        } else {
            unclaimed_records.push_back(id);
        }
    });
}

bool Builder::is_fresh(TargetId target) {
    const Summary& summary = summaries[target];
    if (summary.digest == Hash{} || summary.definition != definition_of(graph.targets[target])) return false;
    Hash digest;
    for (const NodeId id : summary.folders) {
        Folder* folder = graph.tree.known_folder(id);
        if (folder == nullptr) return false;
        add_to_digest(digest, id, graph.tree.digest(*folder));
    }
    std::vector<File*> made_by_others;
    for (const NodeId id : summary.files) {
        File* file = graph.tree.known_file(id);
        if (file == nullptr) return false;
        if (is_made_by_another(graph.tree, *file, target)) {
            made_by_others.push_back(file);
        } else {
            add_to_digest(digest, id,
                          file->producers.empty() ? graph.tree.first_hash(*file) : graph.tree.hash(*file));
        }
    }
    // Waiting for an output that is no longer needed could look like a cycle. So first see that all else is
    // the same, in which case the target would ask for these again.
    if (digest != summary.digest) return false;
    try {
        for (File* file : made_by_others) add_to_digest(digest, file->id, content_of(*this, *file, target));
    } catch (const Blocked&) {
        return false;
    } catch (const Error&) {
        return false;
    }
    return digest == summary.full_digest;
}

void Builder::run(TargetId target) {
    const bool summary_will_do =
        !settings.force && !settings.publish && !settings.list_dependencies && settings.mode != Mode::check;
    if (!progress_[index_of(target)].wanted) ++wanted_;
    try {
        if (settings.cancelled()) return;
        if (summary_will_do && is_fresh(target)) {
            outcomes[target].status = Outcome::Status::fresh;
            ++finished_;
            return;
        }
        outcomes[target] = run_target(*this, target);
        store.flush(settings.memory != nullptr ? backlog_in_watch : 0);
    } catch (const Cancelled&) {
        return;
    } catch (const std::exception& exception) {
        outcomes[target].status = Outcome::Status::failed;
        tell(&Observer::diagnostic, diagnose(exception, graph.targets[target].name()));
    }
    tell(&Observer::target_finished, graph.targets[target], outcomes[target], ++finished_, wanted_.load());
}

bool Builder::find_chain(TargetId from, TargetId to, std::vector<TargetId>& chain) {
    chain.push_back(from);
    if (from == to) return true;
    for (const TargetId next : progress_[index_of(from)].awaits) {
        if (find_chain(next, to, chain)) return true;
    }
    chain.pop_back();
    return false;
}

Outcome::Status Builder::finish(TargetId target, std::optional<TargetId> asker) {
    Progress& progress = progress_[index_of(target)];
    if (progress.phase == Phase::finished) return outcomes[target].status;
    if (asker) {
        const std::lock_guard lock(mutex_);
        if (std::vector<TargetId> chain; find_chain(target, *asker, chain)) {
            std::string text = graph.targets[*asker].name();
            for (const TargetId link : chain) text += " -> " + graph.targets[link].name();
            throw Error(
                "these outputs need each other in a cycle: " + text + "; change a rule or rename a file",
                graph.targets[*asker].name());
        }
        progress_[index_of(*asker)].awaits.push_back(target);
        changed_.notify_all();
    }
    if (Phase expected = Phase::waiting; progress.phase.compare_exchange_strong(expected, Phase::running)) {
        run(target);
        const std::lock_guard lock(mutex_);
        progress.phase = Phase::finished;
        changed_.notify_all();
    }
    if (!asker) return Outcome::Status::skipped;
    // Not with the atomic's own wait, which can miss its notification in mingw's GCC 12.
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return progress.phase == Phase::finished; });
    std::vector<TargetId>& awaits = progress_[index_of(*asker)].awaits;
    awaits.erase(std::find(awaits.begin(), awaits.end(), target));
    return outcomes[target].status;
}

bool Builder::is_given(const File& side_output) const {
    return std::ranges::any_of(side_output.producers, [&](TargetId producer) {
        return std::ranges::count(summaries[producer].side_outputs, side_output.id) > 0;
    });
}

Builder::Claim::Claim(Builder& builder, const Hash& key, TargetId claimant) : builder_(builder) {
    std::unique_lock lock(builder.mutex_);
    // An owner that waits for some target may be waiting for us, so then we do the work ourselves.
    builder.changed_.wait(lock, [&] {
        const auto owner = builder.claims_.find(key);
        return owner == builder.claims_.end() || !builder.progress_[index_of(owner->second)].awaits.empty();
    });
    if (builder.claims_.emplace(key, claimant).second) key_ = key;
}

Builder::Claim::~Claim() {
    if (!key_) return;
    const std::lock_guard lock(builder_.mutex_);
    builder_.claims_.erase(*key_);
    builder_.changed_.notify_all();
}

}  // namespace difbuild
