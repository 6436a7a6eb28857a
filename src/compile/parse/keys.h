#pragma once

#include "compile/entity_table.h"
#include "compile/lights.h"
#include "compile/parse/long_properties.h"
#include "formats/dif/dif.h"
#include "formats/map/map.h"

namespace difbuild::compile {

// An entity's values, typed. A value that is absent, or bad and reported, reads as the entity table's
// default.
class Keys {
public:
    Keys(const map::Entity& entity, std::uint32_t number, LongProperties long_properties,
         Diagnostics& diagnostics);

    const map::Entity& entity() const { return *entity_; }
    std::uint32_t number() const { return number_; }
    std::string_view class_name() const { return entity_->value("classname"); }
    bool known() const { return info_ != nullptr; }
    // By the entity table's spelling.
    bool is(std::string_view name) const { return info_ != nullptr && info_->name == name; }

    bool has(std::string_view key) const { return entity_->find(key) != nullptr; }
    std::string_view text(std::string_view key) const;
    // A text that goes into the file.
    std::string stored_text(std::string_view key) const;
    double real(std::string_view key) const;
    // A fraction is cut off, as editors write "32.0".
    std::int32_t integer(std::string_view key, std::int32_t least, std::int32_t most) const;
    std::uint32_t power_of_two(std::string_view key) const;
    Vec3 vector(std::string_view key) const;
    Vec3 origin() const { return vector("origin"); }
    Colour colour(std::string_view key) const;
    // "1 1 1" is nearly black here, unless it has a fraction or commas.
    Colour ambient(std::string_view key) const;
    std::vector<dif::Property> properties(std::initializer_list<std::string_view> except) const;

    void warn_of_misspellings() const;
    // These name the entity, and the line of the key if it is there.
    void error(std::string_view key, const std::string& message, std::string_view kind = {}) const;
    void warning(std::string_view key, const std::string& message, std::string_view kind = {}) const;

private:
    std::string_view fallback(std::string_view key) const;
    void refuse(std::string_view key, std::string_view wanted) const;
    void report(Severity severity, std::string_view key, const std::string& message,
                std::string_view kind) const;

    const map::Entity* entity_;
    const ClassInfo* info_;
    std::uint32_t number_;
    LongProperties long_properties_;
    Diagnostics* diagnostics_;
};

}  // namespace difbuild::compile
