#include "engine/running/scope_state.h"

#include <fmt/core.h>

namespace difbuild {

const Part* ScopeState::find(std::string_view name) const {
    const auto found = parts.find(name);
    if (found != parts.end()) return &found->second;
    return parent != nullptr ? parent->find(name) : nullptr;
}

const Part* ScopeState::find_within(std::string_view name) const {
    const Part* part = nullptr;
    visit({}, [&](const ScopeState& scope) { part = part != nullptr ? part : scope.find(name); });
    return part;
}

ScopeState& ScopeState::at(const Address& address) {
    ScopeState& owner = address.source < 0 ? *this : *sources.at(address.source);
    return address.list.empty() ? owner : *owner.lists.at(address.list).at(address.item);
}

void ScopeState::apply(const std::shared_ptr<Result>& result, const std::vector<std::string>& causes) {
    for (const Address& list : result->head.new_lists) {
        ScopeState& owner = at({list.source});
        std::vector<std::unique_ptr<ScopeState>>& items = owner.lists[list.list];
        items.clear();
        for (std::uint32_t i = 0; i < list.item; ++i) {
            const std::string place = fmt::format("{}:{}", list.list, i);
            items.push_back(std::make_unique<ScopeState>(
                ScopeState{&owner, owner.source, owner.settings, owner.label + '#' + place, place}));
        }
    }
    for (std::size_t i = 0; i < result->head.parts.size(); ++i) {
        const ResultHeader::Part& given = result->head.parts[i];
        at(given.at).parts[given.name] = {result, i, causes};
    }
}

void ScopeState::make_unknown(const std::string& name, const std::vector<std::string>& causes) {
    parts[name] = {nullptr, 0, causes};
    lists.erase(name);
    for (const auto& child : sources) child->make_unknown(name, causes);
}

void ScopeState::visit(const std::vector<std::string>& list_names,
                       const std::function<void(const ScopeState&)>& visitor) const {
    visitor(*this);
    for (const auto& child : sources) child->visit(list_names, visitor);
    for (const auto& [name, items] : lists) {
        if (!contains(list_names, name)) continue;
        for (const auto& one : items) visitor(*one);
    }
}

std::unique_ptr<ScopeState> make_scopes(const Target& target) {
    auto root = std::make_unique<ScopeState>();
    root->source = target.sources.empty() ? nullptr : &target.sources.front();
    root->settings = target.settings.get();
    std::map<std::string_view, int> uses;
    for (const Source& source : target.sources) {
        const int earlier = uses[source.path]++;
        std::string label = earlier == 0 ? source.path : fmt::format("{}#{}", source.path, earlier);
        root->sources.push_back(std::make_unique<ScopeState>(
            ScopeState{root.get(), &source, source.settings.get(), std::move(label)}));
    }
    return root;
}

}  // namespace difbuild
