#include "engine/keys/input_tracker.h"

#include <algorithm>

#include "base/text/paths.h"

namespace difbuild {

bool is_producer(const File& file, TargetId target) {
    return std::binary_search(file.producers.begin(), file.producers.end(), target);
}

bool is_made_by_another(const FileTree& tree, const File& file, TargetId target) {
    const File* output = file.producers.empty() ? tree.set_of(file.path) : &file;
    return output != nullptr && !is_producer(*output, target);
}

Hash content_of(Builder& builder, File& output, TargetId asker) {
    const Rule* own_rule = builder.graph.targets[asker].rule;
    FileTree& tree = builder.graph.tree;
    if (output.producers.empty()) {
        File& set = *tree.set_of(output.path);
        content_of(builder, set, asker);
        const TargetId producer = set.producers.front();
        if (builder.outcomes[producer].status == Outcome::Status::failed &&
            contains(builder.summaries[producer].members, output.path))
            throw Blocked{output.path, true};
        return tree.hash(output);
    }
    // Every interior may write the placeholder texture, and every interior looks for it. They do not wait for
    // each other.
    if (output.side && builder.graph.targets[output.producers.front()].rule == own_rule)
        return tree.hash(output);
    for (const TargetId producer : output.producers) {
        const Outcome::Status status = builder.finish(producer, asker);
        if (status == Outcome::Status::skipped) throw Cancelled{};
        if (status == Outcome::Status::failed && !output.side && !output.is_set)
            throw Blocked{output.path, true};
        if (status == Outcome::Status::unknown) throw Blocked{output.path, false};
    }
    if (output.is_set) return hash_of(encode(builder.summaries[output.producers.front()].members));
    const Hash hash = tree.hash(output);
    return output.side && !output.foreign && !builder.is_given(output) ? no_file : hash;
}

void InputTracker::note(File& file, const Hash& hash) {
    const std::lock_guard lock(mutex_);
    if (files_.try_emplace(&file, hash).first->second != hash) throw Outdated{file.path};
}

std::optional<std::string> InputTracker::other_name_of(const File& output, const Hash& content) {
    const std::lock_guard lock(mutex_);
    const Disk& disk = tree_.disk();
    for (const auto& [file, hash] : files_) {
        if (file != &output && hash == content && disk.real_path(file->path) == disk.real_path(output.path))
            return file->path;
    }
    return std::nullopt;
}

void InputTracker::note_output(File& file, const Hash& hash) {
    const std::lock_guard lock(mutex_);
    files_[&file] = hash;
}

void InputTracker::consulted(Folder& folder) {
    const std::lock_guard lock(mutex_);
    folders_.try_emplace(folder.id, folder.digest);
}

bool InputTracker::sees_output(File& file) {
    if (!file.side) return !is_producer(file, target_);
    const Table<TargetId, Target>& targets = builder_.graph.targets;
    if (targets[file.producers.front()].rule != targets[target_].rule) return hash(file) != no_file;
    return file.listed && tree_.hash(file) != no_file && file.foreign;
}

std::optional<std::string> InputTracker::find(const std::string& folder, std::string_view name) {
    return tree_.find(folder, name, *this);
}

std::vector<std::string> InputTracker::match(const std::string& pattern) {
    return tree_.match(pattern, *this);
}

std::vector<std::string> InputTracker::members_of(File& set) {
    if (is_producer(set, target_)) return {};
    hash(set);
    std::vector<std::string> members = builder_.summaries[set.producers.front()].members;
    std::erase_if(members, [&](const std::string& path) { return tree_.set_of(path) != &set; });
    return members;
}

Hash InputTracker::hash(File& file) {
    const bool is_output = !file.producers.empty() || is_made_by_another(tree_, file, target_);
    if (builder_.settings.relying_on && !is_output) builder_.settings.relying_on(file.path);
    const Hash hash = is_output ? content_of(builder_, file, target_) : tree_.hash(file);
    note(file, hash);
    return hash;
}

Hash InputTracker::hash(const std::string& path) {
    return hash(tree_.file(path));
}

ByteView InputTracker::read(const std::string& path) {
    File& file = tree_.file(path);
    {
        const std::lock_guard lock(mutex_);
        if (const auto known = contents_.find(&file); known != contents_.end()) return known->second;
    }
    if (file.examined || !file.producers.empty() || tree_.set_of(path) != nullptr) {
        hash(file);
    } else if (builder_.settings.relying_on) {
        builder_.settings.relying_on(path);
    }
    Bytes bytes;
    note(file, tree_.read(file, bytes));
    const std::lock_guard lock(mutex_);
    return contents_.try_emplace(&file, std::move(bytes)).first->second;
}

void InputTracker::confirm(const std::string& path, const Stamp& before) {
    File& file = tree_.file(path);
    const bool same_stamp = tree_.disk().stamp(path) == before;
    Bytes bytes;
    note(file, tree_.read(file, bytes));
    if (!same_stamp) throw Outdated{path};
}

bool InputTracker::is_on_disk(const std::string& path) {
    File& file = tree_.file(path);
    hash(file);
    return !file.unwritten;
}

std::vector<Dependency> InputTracker::dependencies_of(const std::string& output) {
    File& file = tree_.file(output);
    hash(file);
    const File* made = file.producers.empty() ? tree_.set_of(output) : &file;
    if (made == nullptr || made->side || is_producer(*made, target_)) return {};
    // They can change while the output does not, so we come to rest on all that its target does.
    const TargetId producer = made->producers.front();
    const Summary& summary = builder_.summaries[producer];
    if (made->is_set && !contains(summary.members, output)) return {};
    for (const NodeId id : summary.folders) {
        if (Folder* folder = tree_.known_folder(id); folder != nullptr && folder->completed)
            consulted(*folder);
    }
    for (const NodeId id : summary.files) {
        if (File* input = tree_.known_file(id)) hash(*input);
    }
    const std::optional<Record>& unstored = builder_.unstored_records[producer];
    const Record record =
        unstored ? *unstored : load_record(builder_.graph.state, builder_.graph.targets[producer]);
    std::vector<Dependency> dependencies;
    for (const StageRecord& stage : record) {
        dependencies.insert(dependencies.end(), stage.dependencies.begin(), stage.dependencies.end());
    }
    for (const std::string& member : summary.members)
        dependencies.push_back({"part", std::string(name_of(member)), member});
    return dependencies;
}

std::string InputTracker::ask(const Query& query) {
    switch (query.kind) {
        case Query::Kind::find:
        case Query::Kind::match:
            try {
                return query.kind == Query::Kind::find ? find(query.subject, query.name).value_or("")
                                                       : bytes_of(hash_of(encode(match(query.subject))));
            } catch (const Error&) {
                return std::string(failed_lookup);
            }
        case Query::Kind::read: return bytes_of(hash(query.subject));
        case Query::Kind::dependencies: return bytes_of(hash_of(encode(dependencies_of(query.subject))));
    }
    return {};
}

Summary InputTracker::summarise() const {
    Summary summary{.definition = definition_of(builder_.graph.targets[target_])};
    for (const auto& [id, digest] : folders_) {
        summary.folders.push_back(id);
        add_to_digest(summary.digest, id, digest);
    }
    summary.full_digest = summary.digest;
    for (const auto& [file, hash] : files_) {
        summary.files.push_back(file->id);
        add_to_digest(summary.full_digest, file->id, hash);
        if (!is_made_by_another(tree_, *file, target_)) add_to_digest(summary.digest, file->id, hash);
    }
    return summary;
}

}  // namespace difbuild
