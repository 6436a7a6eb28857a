#include "compile/link/long_properties.h"

#include <fmt/core.h>

namespace difbuild::compile {
namespace {

// Never within a character.
void cut(std::string& text) {
    std::size_t room = dif::max_safe_property;
    if (text.size() <= room) return;
    while (room > 0 && (text[room] & 0xC0) == 0x80) --room;
    text.resize(room);
}

void cut_properties(auto& records) {
    for (auto& record : records) {
        for (dif::Property& property : record.properties) {
            cut(property.key);
            cut(property.value);
        }
    }
}

}  // namespace

void settle_long_properties(Entities& entities, std::string_view choice, dif::Target target,
                            Diagnostics& diagnostics) {
    const bool crashes = dif::crashes_on_long_properties(target);
    const bool cuts = choice == "auto" ? crashes : choice != "keep";
    if (cuts) {
        cut_properties(entities.triggers);
        cut_properties(entities.doors);
        cut_properties(entities.game_entities);
    }
    if (choice == "cut-silently" || (choice == "keep" && !crashes)) return;
    const std::string_view outcome =
        cuts      ? "it is cut short, so shorten it, or set long-properties to keep"
        : crashes ? "shorten it, or set long-properties to cut"
                  : "this target takes no harm, and long-properties: keep ends this warning";
    for (std::size_t i = 0; i < entities.long_properties.size(); ++i) {
        const auto& [key, size] = entities.long_properties[i];
        diagnostics.warning_at(
            anchor("long-property", i),
            fmt::format("the property {} has {} characters, and more than {} can crash TGE and "
                        "Marble Blast Gold; {}",
                        key, size, dif::max_safe_property, outcome),
            "long property");
    }
}

}  // namespace difbuild::compile
