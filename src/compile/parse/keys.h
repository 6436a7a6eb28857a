#pragma once

#include <set>

#include "compile/entity_table.h"
#include "compile/lights.h"
#include "formats/dif/dif.h"
#include "formats/map/map.h"

namespace difbuild::compile {

// Reads an entity's values as numbers, vectors and colours. A bad value is reported once. It then reads as
// the entity table's default, as a value that is absent does.
class Keys {
public:
    Keys(const map::Entity& entity, std::uint32_t number, Diagnostics& diagnostics);

    const map::Entity& entity() const { return *entity_; }
    std::uint32_t number() const { return number_; }
    std::string_view class_name() const { return entity_->value("classname"); }
    bool known() const { return info_ != nullptr; }
    // For an unknown class, the known one that it is probably a misspelling of.
    std::optional<std::string> class_meant() const;
    // Whether it is one of the classes in which Quake's editors merely gather brushes.
    bool is_grouping() const;
    // `name` must be spelled as in the entity table.
    bool is(std::string_view name) const { return info_ != nullptr && info_->name == name; }

    bool has(std::string_view key) const { return entity_->find(key) != nullptr; }
    std::string_view text(std::string_view key) const;
    // The same for a text that goes into the .dif, where its length is limited.
    std::string stored_text(std::string_view key) const;
    double real(std::string_view key) const;
    // A fraction is cut off, as editors write "32.0".
    std::int32_t integer(std::string_view key, std::int32_t least, std::int32_t most) const;
    std::uint32_t power_of_two(std::string_view key) const;
    // What follows the third number gets a warning, except the brightness that some editors add to a colour.
    Vec3 vector(std::string_view key, bool may_have_brightness = false) const;
    Vec3 origin() const { return vector("origin"); }
    // From 0 to 255. A colour with nothing above 1 is taken to be on the scale of 0 to 1.
    Colour colour(std::string_view key) const;
    // The same, but only if it also has a fraction or commas: an ambient "1 1 1" is nearly black.
    Colour ambient(std::string_view key) const;
    // The keys that are stored for the game's scripts: all but `except`, classname and the editor's own.
    std::vector<dif::Property> properties(std::initializer_list<std::string_view> except) const;
    // Those that `properties` has returned, and that are longer than some engines have room for.
    const std::vector<const map::Property*>& long_properties() const { return long_properties_; }

    // Reads another entity, and reports under this one's number.
    Keys of(const map::Entity& other) const { return {other, number_, *diagnostics_}; }

    void warn_of_misspellings() const;
    // These name the entity, and the line of the key if it is there.
    void error(std::string_view key, const std::string& message, std::string_view kind = {}) const;
    void warning(std::string_view key, const std::string& message, std::string_view kind = {}) const;

private:
    std::string_view fallback(std::string_view key) const;
    // `count` is how many numbers the key takes.
    void refuse(std::string_view key, std::string_view wanted, std::size_t count = 1) const;
    void report(Severity severity, std::string_view key, const std::string& message,
                std::string_view kind) const;

    const map::Entity* entity_;
    const ClassInfo* info_;
    std::uint32_t number_;
    Diagnostics* diagnostics_;
    mutable std::vector<const map::Property*> long_properties_;
    mutable std::set<std::string> reported_;
};

// Within 0 to 255. If `may_be_unit`, a colour with nothing above 1 is taken to be on the scale of 0 to 1.
Colour on_byte_scale(Colour colour, bool may_be_unit);

}  // namespace difbuild::compile
