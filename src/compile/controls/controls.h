// Reads an entity's lighting controls. Maps from other games are full of these keys, so a value that cannot
// be used gets a warning and counts as absent.
#pragma once

#include "compile/parse/keys.h"

namespace difbuild::compile {

class Controls {
public:
    explicit Controls(const Keys& entity);

    // Whether it has one that makes a difference by itself.
    bool any() const;
    // `key` must be spelled as in the table. One that the entity's class does not take is absent.
    bool has(std::string_view key) const { return find(key) != nullptr; }
    std::string_view text(std::string_view key) const;
    std::optional<double> number(std::string_view key, double least, double most) const;
    // Above 0 is on and below 0 is off. Nothing for 0, or if it is absent.
    std::optional<bool> choice(std::string_view key) const;
    // White if it is absent.
    Colour colour(std::string_view key) const;
    // The unit vector for a yaw and a pitch.
    std::optional<Vec3> heading(std::string_view key) const;

    const Keys& entity;

private:
    const map::Property* find(std::string_view key) const;
    std::optional<Vec3> numbers(std::string_view key, std::size_t needed, std::string_view wanted) const;
    void refuse(std::string_view key, std::string_view wanted) const;

    std::vector<std::pair<std::string_view, const map::Property*>> found_;
};

// The brightness keys are on the scale of colours, and may go far beyond it.
constexpr double most_brightness = 1e6;

// The first use of each control in a map, for the note about those that are ignored.
class ControlSurvey {
public:
    // Also warns of what looks like a misspelled control.
    void add(const Keys& entity);

    std::vector<ControlUse> uses;
    Places::List places{"control"};
};

}  // namespace difbuild::compile
