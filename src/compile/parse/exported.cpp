#include "compile/parse/exported.h"

#include <unordered_map>

#include "base/text/text.h"

namespace difbuild::compile {
namespace {

constexpr std::size_t deepest_group = 256;

}  // namespace

std::vector<Keys> exported_entities(const map::Map& map, Diagnostics& diagnostics) {
    std::unordered_map<std::string_view, const map::Entity*> groups;
    const map::Entity* world = nullptr;
    for (const map::Entity& entity : map.entities) {
        if (entity.find("_tb_id") != nullptr) groups.emplace(entity.value("_tb_id"), &entity);
        if (world == nullptr && equal_ignoring_case(entity.value("classname"), "worldspawn")) world = &entity;
    }
    const auto layer_of = [&](const map::Entity* entity) {
        // The count ends a cycle.
        for (std::size_t i = 0; i < deepest_group && entity->value("_tb_type") != "_tb_layer"; ++i) {
            const auto parent =
                groups.find(entity->value(entity->find("_tb_group") ? "_tb_group" : "_tb_layer"));
            if (parent == groups.end()) return world;
            entity = parent->second;
        }
        return entity;
    };
    std::vector<Keys> entities;
    for (std::uint32_t i = 0; i < map.entities.size(); ++i) {
        const map::Entity* entity = &map.entities[i];
        const map::Entity* layer = layer_of(entity);
        if (entity == world || layer == nullptr || layer->value("_tb_layer_omit_from_export") != "1")
            entities.emplace_back(*entity, i, diagnostics);
    }
    return entities;
}

}  // namespace difbuild::compile
