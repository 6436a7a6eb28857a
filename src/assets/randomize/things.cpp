#include "assets/randomize/things.h"

#include <array>

namespace difbuild::randomize {
namespace {

constexpr bool doom2 = true;

constexpr ThingType monster(std::uint16_t number, std::string_view name, int radius, int height,
                            bool doom2_only = false) {
    return {number, Role::monster, name, radius, height, doom2_only};
}

constexpr ThingType pickup(std::uint16_t number, std::string_view name, bool doom2_only = false) {
    return {number, Role::pickup, name, 20, 16, doom2_only};
}

constexpr std::array replaceable{
    monster(3004, "zombieman", 20, 56),
    monster(9, "shotgun_guy", 20, 56),
    monster(3001, "imp", 20, 56),
    monster(3002, "demon", 30, 56),
    monster(58, "spectre", 30, 56),
    monster(3006, "lost_soul", 16, 56),
    monster(3005, "cacodemon", 31, 56),
    monster(3003, "baron", 24, 64),
    monster(16, "cyberdemon", 40, 110),
    monster(7, "spider_demon", 128, 100),
    monster(65, "chaingunner", 20, 56, doom2),
    monster(84, "wolf_ss", 20, 56, doom2),
    monster(66, "revenant", 20, 56, doom2),
    monster(64, "archvile", 20, 56, doom2),
    monster(69, "hell_knight", 24, 64, doom2),
    monster(71, "pain_elemental", 31, 56, doom2),
    monster(67, "mancubus", 48, 64, doom2),
    monster(68, "arachnotron", 64, 64, doom2),
    pickup(2005, "chainsaw"),
    pickup(2001, "shotgun"),
    pickup(82, "super_shotgun", doom2),
    pickup(2002, "chaingun"),
    pickup(2003, "rocket_launcher"),
    pickup(2004, "plasma_gun"),
    pickup(2006, "bfg"),
    pickup(2007, "clip"),
    pickup(2048, "bullet_box"),
    pickup(2008, "shells"),
    pickup(2049, "shell_box"),
    pickup(2010, "rocket"),
    pickup(2046, "rocket_box"),
    pickup(2047, "cell"),
    pickup(17, "cell_pack"),
    pickup(8, "backpack"),
    pickup(2014, "health_bonus"),
    pickup(2011, "stimpack"),
    pickup(2012, "medikit"),
    pickup(2013, "soulsphere"),
    pickup(83, "megasphere", doom2),
    pickup(2015, "armor_bonus"),
    pickup(2018, "green_armor"),
    pickup(2019, "blue_armor"),
    pickup(2022, "invulnerability"),
    pickup(2023, "berserk"),
    pickup(2024, "invisibility"),
    pickup(2026, "area_map"),
    pickup(2045, "light_visor"),
    pickup(2025, "radiation_suit"),
};

constexpr ThingType key{.role = Role::key};
constexpr ThingType start{.role = Role::start};
constexpr ThingType obstacle{};
constexpr ThingType big_tree{.radius = 32};
constexpr ThingType barrel{.radius = 10};
constexpr ThingType decoration{.role = Role::decoration};

constexpr auto by_number = [] {
    std::array<const ThingType*, 3007> table{};
    table.fill(&obstacle);
    for (const ThingType& type : replaceable) table[type.number] = &type;
    for (const int number : {5, 6, 13, 38, 39, 40}) table[number] = &key;
    for (const int number : {1, 2, 3, 4, 11, 14}) table[number] = &start;
    for (const int number :
         {10, 12, 15, 18, 19, 20, 21, 22, 23, 24, 34, 59, 60, 61, 62, 63, 79, 80, 81, 87, 89}) {
        table[number] = &decoration;
    }
    table[54] = &big_tree;
    table[2035] = &barrel;
    return table;
}();

}  // namespace

std::span<const ThingType> replaceable_types() {
    return replaceable;
}

const ThingType& thing_type(std::uint16_t number) {
    return number < by_number.size() ? *by_number[number] : obstacle;
}

}  // namespace difbuild::randomize
