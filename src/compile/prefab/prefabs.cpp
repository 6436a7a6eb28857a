#include "compile/prefab/prefabs.h"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "base/diagnostics/included_files.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "compile/control_table.h"
#include "compile/parse/exported.h"
#include "compile/prefab/pose.h"
#include "compile/source.h"

namespace difbuild::compile {
namespace {

bool is_placer(const map::Entity& entity) {
    return equal_ignoring_case(entity.value("classname"), "misc_external_map");
}

bool is_world(std::string_view class_name) {
    return equal_ignoring_case(class_name, "worldspawn") || equal_ignoring_case(class_name, "func_group");
}

bool is_detail(std::string_view class_name) {
    return equal_ignoring_case(class_name, "detail") || lower(class_name).starts_with("func_detail");
}

bool needs_solids(std::string_view class_name) {
    return equal_ignoring_case(class_name, "portal") || equal_ignoring_case(class_name, "trigger");
}

// For each entity, whether it is outside the layers that are omitted from export.
std::vector<bool> exported(const map::Map& map) {
    std::vector<bool> marks(map.entities.size());
    Diagnostics unused;
    for (const Keys& entity : exported_entities(map, unused)) marks[entity.number()] = true;
    return marks;
}

void each_line(map::Map& map, const auto& visit) {
    for (map::Entity& entity : map.entities) {
        visit(entity.line);
        for (map::Property& property : entity.properties) visit(property.line);
        for (map::Brush& brush : entity.brushes) {
            visit(brush.line);
            for (map::Face& face : brush.faces) visit(face.line);
        }
    }
}

std::size_t size_of(const map::Map& map) {
    std::size_t size = 0;
    for (const map::Entity& entity : map.entities) {
        size += 1 + entity.properties.size();
        for (const map::Brush& brush : entity.brushes) size += brush.faces.size();
    }
    return size;
}

// For brushes that are about to leave their entity. A worldspawn's other keys are for the map as a whole.
void keep_lighting_keys(map::Entity& entity) {
    const bool is_worldspawn = equal_ignoring_case(entity.value("classname"), "worldspawn");
    std::vector<map::Property> keys;
    for (const map::Property& property : entity.properties) {
        const std::string key = lower(property.key);
        if (is_worldspawn ? key.starts_with("_phong") : is_control_anywhere(usual_spelling(key, "")))
            keys.push_back(property);
    }
    if (keys.empty()) return;
    const auto group = std::make_shared<const std::vector<map::Property>>(std::move(keys));
    for (map::Brush& brush : entity.brushes) {
        if (!brush.group) brush.group = group;
    }
}

// A wrong value is reported when the map is parsed.
double geometry_scale(const map::Map& map) {
    for (const map::Entity& entity : map.entities) {
        if (!equal_ignoring_case(entity.value("classname"), "worldspawn")) continue;
        Diagnostics ignored;
        return Keys(entity, 0, ignored).power_of_two("geometry_scale");
    }
    return Header{}.geometry_scale;
}

// The names by which a map's entities find each other. Each copy of a prefab keeps its links to itself.
class Names {
public:
    void note(const map::Entity& entity) {
        if (entity.find("name") != nullptr) taken_.try_emplace(lower(entity.value("name")), 1);
    }

    // Gives a new name to each of the entities that another of them points at, if its own is taken.
    void admit(std::vector<map::Entity>& entities) {
        std::set<std::string> linked;
        each_link(entities, [&](const std::string& name) { linked.insert(lower(name)); });
        std::map<std::string, std::string> suffixes;
        for (map::Entity& entity : entities) {
            const std::string name = lower(entity.value("name"));
            if (!linked.contains(name) || !taken_.contains(name)) continue;
            std::string& suffix = suffixes[name];
            while (suffix.empty() || taken_.contains(name + suffix))
                suffix = fmt::format("_{}", ++taken_[name]);
            set_key(entity, "name", std::string(entity.value("name")) + suffix);
        }
        each_link(entities, [&](std::string& name) {
            if (const auto found = suffixes.find(lower(name)); found != suffixes.end()) name += found->second;
        });
        for (const map::Entity& entity : entities) note(entity);
    }

private:
    static void each_link(std::vector<map::Entity>& entities, const auto& visit) {
        for (map::Entity& entity : entities) {
            const ClassInfo* info = find_class(entity.value("classname"));
            for (map::Property& property : entity.properties) {
                const KeyInfo* key = info != nullptr ? info->find(property.key) : nullptr;
                if (key != nullptr && key->type == KeyType::target && !property.value.empty())
                    visit(property.value);
            }
        }
    }

    std::map<std::string, int> taken_;  // In lower case, with the last number that a copy was given.
};

class Placer {
public:
    Placer(const PrefabFiles& files, Diagnostics& diagnostics) : files_(files), diagnostics_(diagnostics) {}

    // Puts the prefabs into a map that has just been read.
    void fill(map::Map& map, const std::string& path) {
        number_lines(map, path);
        chain_.push_back(path);
        const std::vector<bool> is_exported = exported(map);
        const double scale = geometry_scale(map);
        Names names;
        for (const map::Entity& entity : map.entities) names.note(entity);
        for (std::uint32_t i = 0; i < is_exported.size(); ++i) {
            if (!is_exported[i] || !is_placer(map.entities[i])) continue;
            std::vector<map::Entity> brought = place(map.entities[i], i, scale);
            names.admit(brought);
            // At the end, they part no door from the waypoints after it, and change no entity's number.
            std::ranges::move(brought, std::back_inserter(map.entities));
        }
        chain_.pop_back();
        if (chain_.empty()) std::ranges::move(images_, std::back_inserter(map.images));
    }

    Places included;

private:
    struct Prefab {
        map::Map map;
        std::size_t size = 0;
        std::size_t depth = 1;  // Of the files that are nested in it, with itself.
        double scale = 0;
    };

    void number_lines(map::Map& map, const std::string& path) {
        int last = 1;
        each_line(map, [&](const int& line) { last = std::max(last, line); });
        if (last >= INT32_MAX - next_base_) throw Error("the prefabs have too many lines; use fewer", path);
        if (!chain_.empty()) add_included_file(included, path, next_base_);
        each_line(map, [&](int& line) { line += next_base_; });
        next_base_ += last + 1;
    }

    std::string chain_to(const std::string& path, std::size_t first) const {
        return join(std::span(chain_).subspan(first), " -> ") + " -> " + path;
    }

    // Null after an error.
    const Prefab* load(const Keys& placer) {
        constexpr std::string_view key = "_external_map";
        std::string path;
        try {
            path = files_.find(std::string(trim(placer.text(key))), chain_.back());
        } catch (const Error& error) {
            placer.error(key, error.diagnostic().message);
            return nullptr;
        }
        if (const auto again = std::ranges::find(chain_, path); again != chain_.end()) {
            placer.error(
                key, fmt::format("these prefabs place each other without end: {}; remove one of the entities",
                                 chain_to(path, again - chain_.begin())));
            return nullptr;
        }
        auto known = prefabs_.find(path);
        if (chain_.size() - 1 + (known != prefabs_.end() ? known->second.depth : 1) > max_prefab_nesting) {
            placer.error(
                key, fmt::format("prefabs are nested past the limit of {}: {}; place some of them directly",
                                 max_prefab_nesting, chain_to(path, 0)));
            return nullptr;
        }
        if (known == prefabs_.end()) known = prefabs_.emplace(path, prepare(path)).first;
        deepest_ = std::max(deepest_, known->second.depth);
        return &known->second;
    }

    void take_images(map::Map& map, const std::string& path) {
        for (map::Image& image : std::exchange(map.images, {})) {
            const auto same = std::ranges::find_if(images_, [&](const map::Image& other) {
                return equal_ignoring_case(other.texture, image.texture);
            });
            if (same == images_.end()) {
                images_.push_back(std::move(image));
            } else if (same->bytes != image.bytes) {
                diagnostics_.add({Severity::error,
                                  fmt::format("another prefab holds a different image named {}; rename one",
                                              image.texture),
                                  path});
            }
        }
    }

    Prefab prepare(const std::string& path) {
        Prefab prefab{files_.read(path, diagnostics_)};
        if (prefab.map.entities.empty() && !diagnostics_.failed())
            diagnostics_.add(
                {Severity::error, "this prefab is empty; save it again from its editor", path, 1});
        take_images(prefab.map, path);
        const std::size_t outer_deepest = std::exchange(deepest_, 0);
        fill(prefab.map, path);
        prefab.depth = std::exchange(deepest_, outer_deepest) + 1;
        // A map is in map units, as in ericw-tools. Scenes and meshes are in world units.
        if (!equal_ignoring_case(extension_of(path), ".map")) prefab.scale = geometry_scale(prefab.map);

        const std::vector<bool> is_exported = exported(prefab.map);
        std::vector<map::Entity> kept;
        for (std::size_t i = 0; i < is_exported.size(); ++i) {
            map::Entity& entity = prefab.map.entities[i];
            if (!is_exported[i] || entity.value("_tb_layer_omit_from_export") == "1") continue;
            std::erase_if(entity.properties,
                          [](const map::Property& one) { return one.key.starts_with("_tb_"); });
            kept.push_back(std::move(entity));
        }
        prefab.map.entities = std::move(kept);
        prefab.size = size_of(prefab.map);
        return prefab;
    }

    // Turns the entity into one that holds the prefab's brushes. Returns the prefab's other entities.
    std::vector<map::Entity> place(map::Entity& entity, std::uint32_t number, double scale) {
        const Keys placer(entity, number, diagnostics_);
        placer.warn_of_misspellings();
        if (!placer.has("_external_map"))
            placer.warning("", "this prefab names no file, and is left out; set _external_map");
        const Prefab* prefab = placer.has("_external_map") ? load(placer) : nullptr;
        std::string class_name(trim(placer.text("_external_map_classname")));
        std::vector<map::Entity> brought;
        if (prefab != nullptr) {
            copies_ += prefab->size;
            if (copies_ > max_prefab_copies) {
                throw Error(
                    fmt::format("the prefabs are over the limit of {} faces and properties; place fewer, or "
                                "split the map into several interiors",
                                max_prefab_copies),
                    chain_.front());
            }
            const Pose pose(placer, prefab->scale > 0 ? scale / prefab->scale : 1);
            for (std::uint32_t i = 0; i < prefab->map.entities.size(); ++i) {
                map::Entity copy = prefab->map.entities[i];
                const std::string own_class(copy.value("classname"));
                if (!pose.apply(copy, diagnostics_, i)) {
                    placer.error("", "this prefab ends up outside the world; check its origin and its scale");
                } else if (is_world(own_class) || (is_detail(own_class) && !is_world(class_name))) {
                    keep_lighting_keys(copy);
                    std::ranges::move(copy.brushes, std::back_inserter(entity.brushes));
                } else {
                    for (const char* key : {"_tb_layer", "_tb_group"})
                        set_key(copy, key, std::string(entity.value(key)));
                    brought.push_back(std::move(copy));
                }
            }
        }
        const auto is_mesh = [](const map::Brush& brush) { return !brush.rings.empty(); };
        if (needs_solids(class_name) && std::erase_if(entity.brushes, is_mesh) > 0)
            placer.error("_external_map_classname",
                         fmt::format("a mesh cannot be a {}; draw that as a brush", class_name));
        std::erase_if(entity.properties, [](const map::Property& one) {
            return lower(one.key).starts_with("_external_map") || equal_ignoring_case(one.key, "origin");
        });
        if (is_world(class_name) || entity.brushes.empty()) class_name = "func_group";
        set_key(entity, "classname", class_name);
        return brought;
    }

    const PrefabFiles& files_;
    Diagnostics& diagnostics_;
    std::map<std::string, Prefab> prefabs_;  // By path, with their own prefabs in them.
    std::vector<std::string> chain_;         // From the source to the file that is being filled.
    std::size_t deepest_ = 0;                // Of the prefabs that this file has placed so far.
    std::vector<map::Image> images_;         // Those that meshes hold.
    std::size_t copies_ = 0;
    int next_base_ = 0;
};

}  // namespace

bool has_prefabs(const map::Map& map) {
    return std::ranges::any_of(map.entities, is_placer);
}

Places place_prefabs(map::Map& map, const std::string& path, const PrefabFiles& files,
                     Diagnostics& diagnostics) {
    Placer placer(files, diagnostics);
    placer.fill(map, path);
    return std::move(placer.included);
}

}  // namespace difbuild::compile
