#include "engine/keys/stage_key.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"
#include "engine/running/command.h"

namespace difbuild {
namespace {

using Kind = KeyInput::Kind;

// Before an option's name, for the input that holds its exact value.
constexpr const char* exact_prefix = "the option ";

std::string was_is(std::string_view subject, std::string_view before, std::string_view now) {
    return fmt::format("{} was {}, is {}", subject, before.empty() ? "unset" : before,
                       now.empty() ? "unset" : now);
}

std::string file_change(const std::string& path, const std::string& before, const std::string& now) {
    const auto absent = [](const std::string& hash) { return hash.empty() || hash == bytes_of(no_file); };
    return path + (absent(before) ? " is new" : absent(now) ? " is gone" : " changed");
}

std::string answer_change(const Query& query, const std::string& now) {
    if (now == failed_lookup) return "a folder can no longer be searched";
    if (query.answer == failed_lookup) return "a folder can be searched again";
    switch (query.kind) {
        case Query::Kind::find: return now.empty() ? query.answer + " is gone" : now + " is new";
        case Query::Kind::match: return "other files match " + query.subject;
        case Query::Kind::read: return file_change(query.subject, query.answer, now);
        case Query::Kind::dependencies: return query.subject + " uses other files";
    }
    return {};
}

const KeyInput* counterpart(const KeyInput& one, const std::vector<KeyInput>& others) {
    const auto found = std::ranges::find_if(others, [&](const KeyInput& other) {
        return other.kind == one.kind && other.name == one.name && other.where == one.where;
    });
    return found == others.end() ? nullptr : &*found;
}

}  // namespace

Hash StageKey::key() const {
    Bytes text;
    for (const KeyInput& input : list) {
        append(text, input.kind);
        serial::write(text, input.name);
        serial::write(text, input.value);
    }
    return hash_of(text);
}

StageKey stage_key(const Job& job) {
    const StageRule& stage = job.stage;
    StageKey all;
    const auto add = [&](Kind kind, std::string_view name, std::string value, std::string where = {},
                         const Part* part = nullptr) {
        all.list.push_back({kind, std::string(name), std::move(value), std::move(where)});
        all.parts.push_back(part);
    };
    add(Kind::code, stage.name, stage.code_version);
    job.scope.visit(stage.needs, [&](const ScopeState& scope) {
        const bool outermost = &scope == &job.scope;
        const std::string& label = scope.label;
        // Marks where one scope's inputs begin, and what sort of scope it is.
        add(Kind::shape,
            scope.is_item()           ? "item"
            : scope.parent != nullptr ? "source"
                                      : "target",
            scope.item.substr(0, scope.item.find(':')), label);
        const bool inherits = scope.is_item() && !outermost;
        for (const std::string& name : stage.options) {
            const std::vector<std::string>& items = scope.settings->options.list(name);
            if (!inherits) add(Kind::setting, name, join(items, ", "), label);
            // The text above is for people, and is the same for [], [""] and for ["a", "b"], ["a, b"].
            if (!inherits) add(Kind::shape, exact_prefix + name, encode(items), label);
        }
        for (const std::string& name : stage.needs) {
            if (name == source_part || name == source_path_part) {
                if (inherits || scope.source == nullptr || scope.parent == nullptr) continue;
                const std::string& path = scope.source->path;
                if (name == source_part) add(Kind::file, {}, bytes_of(job.inputs.hash(path)), path);
                if (name == source_path_part) add(Kind::setting, "the source's path", path, label);
            } else if (name == output_path_part) {
                if (outermost) add(Kind::setting, "the output's path", job.target.name());
                if (outermost) add(Kind::shape, "outputs", encode(job.target.outputs));
            } else if (const Part* part =
                           outermost || scope.parts.contains(name) ? scope.find(name) : nullptr) {
                all.complete = all.complete && part->result;
                add(Kind::part, name, part->result ? bytes_of(part->about().hash) : "", label, part);
            }
        }
    });
    if (stage.function != nullptr) return all;
    for (const std::string& path : command_inputs(job)) {
        add(Kind::file, path, bytes_of(job.inputs.hash(path)), path);
    }
    return all;
}

std::vector<std::string> causes_of_change(const Job& job, const StageKey& now, const StageRecord* before) {
    std::vector<std::string> causes;
    const auto add = [&](const std::string& cause) {
        if (!contains(causes, cause)) causes.push_back(cause);
    };
    for (std::size_t i = 0; i < now.list.size(); ++i) {
        const KeyInput& one = now.list[i];
        const KeyInput* old = before != nullptr ? counterpart(one, before->key_inputs) : nullptr;
        if (old != nullptr && old->value == one.value) continue;
        if (one.kind == Kind::part) std::ranges::for_each(now.parts[i]->causes, add);
        if (before == nullptr) continue;
        if (one.kind == Kind::file) add(file_change(one.where, old != nullptr ? old->value : "", one.value));
        if (one.kind == Kind::setting && old != nullptr) add(was_is(one.name, old->value, one.value));
        if (one.kind == Kind::shape && old != nullptr && causes.empty() && one.name.starts_with(exact_prefix))
            add(one.name + " changed");
        if (one.kind == Kind::shape && one.name == "source" && old == nullptr) add(one.where + " is new");
        if (one.kind == Kind::code) {
            add(job.stage.function != nullptr ? "difbuild's own code changed"
                                              : fmt::format("the rule '{}' changed", job.target.rule->name));
        }
    }
    if (before == nullptr) return causes;
    for (const KeyInput& old : before->key_inputs) {
        const bool is_file = old.kind == Kind::file || (old.kind == Kind::shape && old.name == "source");
        if (is_file && counterpart(old, now.list) == nullptr) add(old.where + " is no longer used");
    }
    // With another key the stage might not ask the same, and asking could set off other targets.
    if (!causes.empty() || !now.complete) return causes;
    for (const Query& query : before->trace) {
        const std::string answer = job.inputs.ask(query);
        if (answer != query.answer) add(answer_change(query, answer));
    }
    return causes;
}

std::vector<std::string> changed_facts(const std::vector<Fact>& before, const std::vector<Fact>& now) {
    std::vector<std::string> changes;
    for (const Fact& fact : now) {
        const auto old = std::ranges::find(before, fact.subject, &Fact::subject);
        if (old != before.end() && old->value != fact.value)
            changes.push_back(was_is(fact.subject, old->value, fact.value));
    }
    return changes;
}

}  // namespace difbuild
