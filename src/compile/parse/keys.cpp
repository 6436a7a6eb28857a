#include "compile/parse/keys.h"

#include <fmt/core.h>

#include <bit>

#include "base/text/invisible.h"
#include "base/text/text.h"
#include "compile/marble/catalogue.h"
#include "formats/dif/target.h"
#include "geometry/tolerance.h"

namespace difbuild::compile {
namespace {

constexpr std::size_t max_text = 255;

// The first three numbers, with blanks or commas between them.
std::optional<Vec3> parse_vector(std::span<const std::string_view> words) {
    if (words.size() < 3) return std::nullopt;
    Vec3 result;
    for (int i = 0; i < 3; ++i) {
        const auto value = parse_number(words[i]);
        if (!value || std::abs(*value) > geometry::tolerance::world_extent) return std::nullopt;
        result[i] = *value;
    }
    return result;
}

std::vector<std::string_view> vector_words(std::string_view text) {
    return split(text, " \t\n,");
}

// Whether the text is at least `least` numbers with blanks between, and one of them has a decimal comma.
bool has_decimal_commas(std::string_view text, std::size_t least) {
    std::size_t numbers = 0, with_comma = 0;
    for (std::string_view word : split(text, " \t\n")) {
        if (word.ends_with(',') || word.ends_with(';')) word.remove_suffix(1);
        const bool has_comma = map::has_decimal_comma(word);
        if (!has_comma && !parse_number(word)) break;
        ++numbers;
        with_comma += has_comma ? 1 : 0;
    }
    return numbers >= least && with_comma > 0;
}

// The keys of game entities that the game reads as numbers.
bool holds_numbers(std::string_view key) {
    return key == "rotation" || key == "scale" || key == "position" || key == "angle" || key == "angles";
}

std::string on_one_line(std::string text) {
    std::ranges::replace(text, '\n', ' ');
    return text;
}

// Marble Blast's triggers may have their datablock for a class name.
const ClassInfo* class_of(const map::Entity& entity) {
    const std::string_view name = entity.value("classname");
    const marble::Datablock* datablock = entity.brushes.empty() ? nullptr : marble::find_datablock(name);
    return find_class(datablock != nullptr && datablock->is_trigger() ? "trigger" : name);
}

}  // namespace

Colour on_byte_scale(Colour colour, bool may_be_unit) {
    if (may_be_unit && std::max({colour.x, colour.y, colour.z}) <= 1) colour = colour * 255;
    for (int i = 0; i < 3; ++i) colour[i] = std::clamp(colour[i], 0.0, 255.0);
    return colour;
}

Keys::Keys(const map::Entity& entity, std::uint32_t number, Diagnostics& diagnostics)
    : entity_(&entity), info_(class_of(entity)), number_(number), diagnostics_(&diagnostics) {}

std::string_view Keys::fallback(std::string_view key) const {
    const KeyInfo* info = info_ != nullptr ? info_->find(key) : nullptr;
    return info != nullptr ? info->fallback : "";
}

std::string_view Keys::text(std::string_view key) const {
    return has(key) ? entity_->value(key) : fallback(key);
}

std::string Keys::stored_text(std::string_view key) const {
    if (text(key).size() <= max_text) return std::string(text(key));
    error(key, fmt::format("{} has {} characters, and a .dif holds {}; shorten it", key, text(key).size(),
                           max_text));
    return {};
}

double Keys::real(std::string_view key) const {
    if (const auto value = parse_number(trim(text(key)))) return *value;
    refuse(key, "a number");
    return parse_number(fallback(key)).value_or(0);
}

std::int32_t Keys::integer(std::string_view key, std::int32_t least, std::int32_t most) const {
    const double value = std::trunc(real(key));
    if (value >= least && value <= most) return static_cast<std::int32_t>(value);
    refuse(key, fmt::format("a number from {} to {}", least, most));
    return static_cast<std::int32_t>(parse_integer(fallback(key)).value_or(least));
}

std::uint32_t Keys::power_of_two(std::string_view key) const {
    const auto value = static_cast<std::uint32_t>(integer(key, 1, 1 << 16));
    if (std::has_single_bit(value)) return value;
    refuse(key, fmt::format("a power of two, such as {} or {}", std::bit_floor(value), std::bit_ceil(value)));
    return std::bit_floor(value);
}

Vec3 Keys::vector(std::string_view key, bool may_have_brightness) const {
    const std::vector<std::string_view> words = vector_words(text(key));
    const auto value = parse_vector(words);
    // Read with the commas as separators, "10,5 20,5 80,5" would be another place altogether.
    if (!value || (words.size() > 3 && has_decimal_commas(text(key), 3))) {
        refuse(key, "three numbers, such as \"0 64 128\"", 3);
        return parse_vector(vector_words(fallback(key))).value_or(Vec3{});
    }
    const bool ends_in_brightness = may_have_brightness && words.size() == 4 && parse_number(words[3]);
    if (words.size() > 3 && !ends_in_brightness) {
        warning(
            key,
            fmt::format("{} is \"{:.60}\", and is read as {:g} {:g} {:g}; write three numbers and no more",
                        key, text(key), value->x, value->y, value->z),
            "more than three");
    }
    return *value;
}

Colour Keys::colour(std::string_view key) const {
    return on_byte_scale(vector(key, true), true);
}

Colour Keys::ambient(std::string_view key) const {
    return on_byte_scale(vector(key, true), text(key).find_first_of(".,") != std::string_view::npos);
}

std::vector<dif::Property> Keys::properties(std::initializer_list<std::string_view> except) const {
    std::vector<dif::Property> kept;
    for (const map::Property& property : entity_->properties) {
        const std::string key = lower(property.key);
        if (key == "classname" || key.starts_with("_tb_") || entity_->find(key) != &property ||
            std::find(except.begin(), except.end(), key) != except.end()) {
            continue;
        }
        if (holds_numbers(key) && has_decimal_commas(property.value, 1)) {
            warning(
                key,
                fmt::format("{} is \"{:.60}\", and the game reads no decimal commas; write decimal points",
                            property.key, property.value),
                "stored commas");
        }
        const std::size_t size = std::max(key.size(), property.value.size());
        if (size > max_text) {
            error(key, fmt::format("the property {:.40} has {} characters, and a .dif holds {}; shorten it",
                                   property.key, size, max_text));
            continue;
        }
        if (size > dif::max_safe_property) long_properties_.push_back(&property);
        kept.push_back({std::string(property.key), std::string(property.value)});
    }
    return kept;
}

bool Keys::is_grouping() const {
    const std::string name = lower(class_name());
    return name == "func_group" || name.starts_with("func_detail");
}

std::optional<std::string> Keys::class_meant() const {
    if (known() || has("game_class") || marble::find_datablock(class_name()) != nullptr) return std::nullopt;
    std::vector<std::string> candidates;
    for (const ClassInfo& info : entity_classes()) candidates.emplace_back(info.name);
    return nearest_word(class_name(), candidates);
}

void Keys::warn_of_misspellings() const {
    for (const map::Property& property : entity_->properties) {
        if (property.key.starts_with("_tb_") ||
            !(has_invisible(property.key) || has_invisible(property.value)))
            continue;
        warning(property.key,
                fmt::format("\"{:.60}\" \"{:.255}\" is not what it looks like", property.key, property.value),
                "invisible");
    }
    if (const auto meant = class_meant())
        warning("classname", fmt::format("unknown class {}; did you mean {}?", class_name(), *meant));
    if (!known()) return;
    std::vector<std::string> candidates;
    for (const map::Property& property : entity_->properties) {
        const std::string key = lower(property.key);
        if (key == "classname" || key == "origin" || key.starts_with('_') || info_->find(key) != nullptr)
            continue;
        candidates.assign({"origin"});
        for (const KeyInfo& info : info_->keys) {
            std::string name(info.name);
            std::replace(name.begin(), name.end(), '#', '0');
            candidates.push_back(name);
        }
        // Where the right key is there too, the other is the editor's own.
        if (const auto meant = nearest_word(key, candidates); meant && !has(*meant))
            warning(key, fmt::format("unknown key {}; did you mean {}?", property.key, *meant));
    }
}

void Keys::refuse(std::string_view key, std::string_view wanted, std::size_t count) const {
    if (!has(key)) return;
    if (has_decimal_commas(text(key), count)) {
        return error(key,
                     fmt::format("{} is \"{:.60}\", with decimal commas; write decimal points, as in 10.5",
                                 key, text(key)),
                     "decimal commas");
    }
    error(key, fmt::format("{} is \"{:.60}\"; write {}", key, text(key), wanted));
}

void Keys::error(std::string_view key, const std::string& message, std::string_view kind) const {
    report(Severity::error, key, message, kind);
}

void Keys::warning(std::string_view key, const std::string& message, std::string_view kind) const {
    report(Severity::warning, key, message, kind);
}

void Keys::report(Severity severity, std::string_view key, const std::string& message,
                  std::string_view kind) const {
    // A value may be read several times.
    if (!reported_.insert(message).second) return;
    const map::Property* property = entity_->find(key);
    const std::string at = has("origin") ? fmt::format(" at {:.60}", text("origin")) : "";
    const std::string of_class = has("classname") ? fmt::format(", {:.60}", class_name()) : "";
    diagnostics_->add(
        {severity, on_one_line(fmt::format("{} (entity {}{}{})", message, number_, of_class, at)), "",
         property != nullptr ? property->line : entity_->line},
        kind.empty() ? message : kind);
}

}  // namespace difbuild::compile
