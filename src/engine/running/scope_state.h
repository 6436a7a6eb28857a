// The parts of one target while it is being built.
#pragma once

#include <map>

#include "engine/state/record.h"

namespace difbuild {

struct Part {
    std::shared_ptr<Result> result;  // Null if it is unknown: its stage failed or was not run.
    std::size_t index = 0;
    std::vector<std::string> causes;  // In a plan, why it is or may be different this time.

    const ResultHeader::Part& about() const { return result->head.parts[index]; }
};

// What a Scope stands for: the target, a source or an item.
struct ScopeState {
    ScopeState* parent = nullptr;
    const Source* source = nullptr;  // A target's is its first, if it has any.
    const Settings* settings = nullptr;
    std::string label;  // As in StageRecord::scope.
    std::string item;   // "LIST:INDEX", if it is one.
    std::map<std::string, Part, std::less<>> parts;
    std::vector<std::unique_ptr<ScopeState>> sources;
    std::map<std::string, std::vector<std::unique_ptr<ScopeState>>, std::less<>> lists;

    bool is_item() const { return !item.empty(); }
    // Its own, or the nearest above it.
    const Part* find(std::string_view name) const;
    // The same, or else that of the first of its sources that has one.
    const Part* find_within(std::string_view name) const;
    ScopeState& at(const Address& address);
    // Takes in what a stage gave.
    void apply(const std::shared_ptr<Result>& result, const std::vector<std::string>& causes);
    // Marks the part as unknown in this scope and its sources, because its stage failed or was not run.
    void make_unknown(const std::string& name, const std::vector<std::string>& causes);
    // This one, then its sources and the items of these lists.
    void visit(const std::vector<std::string>& list_names,
               const std::function<void(const ScopeState&)>& visitor) const;
};

std::unique_ptr<ScopeState> make_scopes(const Target& target);

}  // namespace difbuild
