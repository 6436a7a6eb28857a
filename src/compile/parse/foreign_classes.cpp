#include "compile/parse/foreign_classes.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "base/text/text.h"

namespace difbuild::compile {
namespace {

constexpr std::array<std::string_view, 7> prefab_classes{"misc_external_mesh", "misc_prefab",   "misc_model",
                                                         "misc_gamemodel",     "func_instance", "prop_static",
                                                         "static_mesh"};
constexpr std::array prefab_keys{"_external_map", "_external_mesh", "model", "file"};

// Quake and its successors name their classes by family. Torque's datablocks have names such as GemItem.
constexpr std::array<std::string_view, 21> families{
    "_",     "ambient_", "ammo_",   "env_",     "func_", "holdable_", "info_",
    "item_", "logic_",   "misc_",   "monster_", "npc_",  "path_",     "point_",
    "prop_", "shooter_", "target_", "team_",    "trap_", "trigger_",  "weapon_"};

constexpr std::size_t most_names_shown = 8;

// With a game_class, the author has said that the game knows it.
bool may_be_foreign(const Keys& entity) {
    return !entity.known() && entity.entity().brushes.empty() && !entity.has("game_class");
}

// Entities that share one warning, which stands at the first.
class Tally {
public:
    void add(const Keys& entity) {
        if (count_++ == 0) first_ = &entity;
        classes_.emplace(lower(entity.class_name()).substr(0, 60));
    }

    void warn(std::string_view whose, std::string_view outcome) const {
        if (count_ == 0) return;
        std::vector<std::string> names(classes_.begin(), classes_.end());
        if (names.size() > most_names_shown) {
            names.resize(most_names_shown);
            names.push_back(fmt::format("and {} more", classes_.size() - most_names_shown));
        }
        first_->warning("classname",
                        fmt::format("this map has {} of {} ({}), {}", counted(count_, "entity", "entities"),
                                    whose, join(names, ", "), outcome));
    }

private:
    std::size_t count_ = 0;
    const Keys* first_ = nullptr;
    std::set<std::string> classes_;
};

void warn_of_prefab(const Keys& entity) {
    const auto key = std::ranges::find_if(prefab_keys, [&](const char* one) { return entity.has(one); });
    entity.warning(
        "classname",
        fmt::format(
            "{} is left out, because {} is not supported; use misc_external_map, or place it in the mission",
            key != prefab_keys.end() ? entity.text(*key).substr(0, 200) : "this prefab", entity.class_name()),
        "prefab");
}

}  // namespace

bool is_prefab(const Keys& entity) {
    return may_be_foreign(entity) &&
           std::ranges::find(prefab_classes, lower(entity.class_name())) != prefab_classes.end();
}

void warn_of_foreign_points(std::span<const Keys> entities) {
    Tally lights, others;
    for (const Keys& entity : entities) {
        if (!may_be_foreign(entity) || entity.is_grouping()) continue;
        const std::string name = lower(entity.class_name());
        if (is_prefab(entity)) {
            warn_of_prefab(entity);
        } else if (entity.class_meant()) {
            continue;  // It has been reported as a misspelling.
        } else if (name.starts_with("light_")) {
            lights.add(entity);
        } else if (std::ranges::any_of(families,
                                       [&](std::string_view one) { return name.starts_with(one); })) {
            others.add(entity);
        }
    }
    lights.warn("another tool's light classes", "which light nothing here; use light_omni or light_spot");
    others.warn("another game's classes",
                "which Torque cannot create; delete them, or give each a game_class if your game has it");
}

}  // namespace difbuild::compile
