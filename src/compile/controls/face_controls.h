// The controls of groups of brushes, and what textures add to them.
#pragma once

#include "compile/controls/lamp_controls.h"
#include "compile/parse/brushes.h"

namespace difbuild::compile {

class FaceControls {
public:
    explicit FaceControls(double geometry_scale) : geometry_scale_(geometry_scale) {}

    // Gives the draft the treatment and the lumel size that the entity asks for.
    void steer(const Keys& entity, Draft& draft);
    // Completes the world's `faces`, whose sides have the numbers that `steer` gave their drafts.
    void finish(std::span<const Glow> glows, const std::vector<std::string>& textures, Model& world);

private:
    std::uint32_t number_for(const Treatment& treatment);

    double geometry_scale_;
    std::vector<Treatment> treatments_{Treatment{}};
    std::map<Bytes, std::uint32_t> numbers_;
};

// The drawn faces of a door, if it has `_shadow` 1.
void add_door_shadow(const Keys& door, const Model& model, WorldSteering& steering);

}  // namespace difbuild::compile
