#include "assets/randomize/randomize.h"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <chrono>
#include <cstdlib>

#include "assets/randomize/floor_plan.h"
#include "assets/randomize/things.h"
#include "base/data/hash.h"
#include "base/data/random.h"
#include "base/text/lines.h"
#include "base/text/text.h"
#include "base/threads/parallel.h"

namespace difbuild::randomize {
namespace {

constexpr std::uint16_t boss_brain = 88;
constexpr std::uint16_t radiation_suit = 2025;
// Changes four slots in five of a real level; more add little, since the rest hold common types.
constexpr int swaps_per_slot = 4;
constexpr double max_weight = 1e100;  // Keeps their sum finite.

constexpr int reach = 2 * largest_radius;

// Things are squares, so this is along the axis where they are further apart.
int distance(const doom::Thing& a, const doom::Thing& b) {
    return std::max(std::abs(a.x - b.x), std::abs(a.y - b.y));
}

// Indexed like replaceable_types().
using TypeSet = std::bitset<64>;

std::size_t index_of(const ThingType& type) {
    return &type - replaceable_types().data();
}

// Something happens when the last of this type dies, so each must be where the designer put it.
bool is_boss(std::string_view level, std::uint16_t type) {
    if (level == "E1M8") return type == 3003;
    if (level == "E2M8" || level == "E4M6") return type == 16;
    if (level == "E3M8" || level == "E4M8") return type == 7;
    return level == "MAP07" && (type == 67 || type == 68);
}

bool is_rocketry(std::uint16_t type) {
    return type == 2003 || type == 2010 || type == 2046;
}

bool is_first_doom(std::string_view level) {
    return level.size() == 4 && level[0] == 'E' && level[2] == 'M';
}

class LevelRandomizer {
public:
    LevelRandomizer(const doom::Level& level, const Options& options, Effort& effort)
        : level_(level),
          options_(options),
          things_(level.things),
          random_(hash_of(level.name + ':' + options.seed).low) {
        const FloorPlan plan(level, effort);
        Strips strips(effort);
        for (std::uint32_t i = 0; i < things_.size(); ++i) strips.add(i, things_[i].y, things_[i].y);
        const bool has_brain = std::any_of(things_.begin(), things_.end(),
                                           [](const doom::Thing& thing) { return thing.type == boss_brain; });
        for (std::uint32_t i = 0; i < things_.size(); ++i) {
            const doom::Thing& thing = things_[i];
            if (!thing_type(thing.type).replaceable() || (thing.flags & doom::thing_skills) == 0 ||
                is_boss(level.name, thing.type) || thing.type == radiation_suit ||
                (has_brain && is_rocketry(thing.type))) {
                continue;
            }
            const FloorPlan::Spot spot = plan.spot(thing.x, thing.y);
            effort.spend(spot.lines.size() * replaceable_types().size());
            Slot slot{i};
            strips.visit(thing.y - reach, thing.y + reach, [&](std::uint32_t other) {
                if (other != i && distance(thing, things_[other]) < reach) slot.neighbours.push_back(other);
            });
            effort.spend(slot.neighbours.size() * replaceable_types().size());
            for (const ThingType& type : replaceable_types()) {
                slot.room_for[index_of(type)] = type.role == Role::pickup || type.number == thing.type ||
                                                plan.fit(spot, type) == Fit::fits;
            }
            slots_.push_back(std::move(slot));
        }
    }

    // Slots trade only with those that appear in the same games, so every skill keeps its counts.
    std::vector<doom::Thing> shuffle() {
        std::map<int, std::vector<const Slot*>> peers;
        for (const Slot& slot : slots_) {
            const doom::Thing& thing = things_[slot.thing];
            const bool apart = options_.keep_apart && thing_type(thing.type).role == Role::monster;
            peers[(thing.flags & (doom::thing_skills | doom::thing_multiplayer)) * 2 + (apart ? 1 : 0)]
                .push_back(&slot);
        }
        for (const auto& [flags, slots] : peers) {
            for (std::size_t i = 0; i < slots.size() * swaps_per_slot; ++i) {
                const Slot& a = *slots[i % slots.size()];
                const Slot& b = *slots[random_.below(slots.size())];
                std::uint16_t& type_a = things_[a.thing].type;
                std::uint16_t& type_b = things_[b.thing].type;
                std::swap(type_a, type_b);
                if (!fits(a, thing_type(type_a)) || !fits(b, thing_type(type_b))) std::swap(type_a, type_b);
            }
        }
        return things_;
    }

    std::vector<doom::Thing> draw(const TypeSet& available) {
        std::vector<std::pair<const ThingType*, double>> pool;
        for (const ThingType& type : replaceable_types()) {
            const auto given = options_.weights.find(type.number);
            const double weight = given == options_.weights.end() ? 1 : given->second;
            if (available[index_of(type)] && weight > 0 && !is_boss(level_.name, type.number) &&
                !(type.doom2_only && is_first_doom(level_.name))) {
                pool.emplace_back(&type, weight);
            }
        }
        for (const Slot& slot : slots_) {
            doom::Thing& thing = things_[slot.thing];
            const Role role = thing_type(thing.type).role;
            // Each eligible type takes the place with its share of the weight so far.
            double total = 0;
            for (const auto& [type, weight] : pool) {
                if ((options_.keep_apart && type->role != role) || !fits(slot, *type)) continue;
                total += weight;
                if (random_.between(0, 1) < weight / total) thing.type = type->number;
            }
        }
        return things_;
    }

private:
    struct Slot {
        std::uint32_t thing = 0;
        TypeSet room_for;  // As far as walls, ceilings and steps go.
        // The things that the largest monsters here and there would touch.
        std::vector<std::uint32_t> neighbours;
    };

    bool fits(const Slot& slot, const ThingType& type) const {
        if (!slot.room_for[index_of(type)]) return false;
        if (type.role != Role::monster) return true;
        const doom::Thing& thing = level_.things[slot.thing];
        return std::none_of(slot.neighbours.begin(), slot.neighbours.end(), [&](std::uint32_t index) {
            const doom::Thing& other = things_[index];
            const ThingType& other_type = thing_type(other.type);
            if (distance(thing, other) >= type.radius + other_type.radius) return false;
            // An overlap that the designer made may stay.
            if (type.number == thing.type && other.type == level_.things[index].type) return false;
            const bool solid = other_type.role == Role::monster || other_type.role == Role::obstacle;
            const bool together = (thing.flags & other.flags & doom::thing_skills) != 0;
            return other_type.role == Role::start || (solid && together);
        });
    }

    const doom::Level& level_;
    const Options& options_;
    std::vector<doom::Thing> things_;
    std::vector<Slot> slots_;
    Random random_;
};

TypeSet types_in(const doom::Wad& wad) {
    TypeSet types;
    for (std::size_t level = 0; level < wad.level_count(); ++level) {
        for (const doom::Thing& thing : wad.things(level)) {
            const ThingType& type = thing_type(thing.type);
            if (type.replaceable()) types.set(index_of(type));
        }
    }
    return types;
}

}  // namespace

Weights read_weights(std::string_view text, Diagnostics& diagnostics) {
    std::vector<std::string> names;
    for (const ThingType& type : replaceable_types()) names.emplace_back(type.name);
    Weights weights;
    for_each_line(text, [&](int number, std::string_view line) {
        const auto words =
            split(line.substr(0, std::min(line.find_first_of("#;"), line.find("//"))), " \t\x1A");
        if (words.empty()) return;
        const auto name = std::find(names.begin(), names.end(), lower(words[0]));
        const auto weight = words.size() == 2 ? parse_number(words[1]) : std::nullopt;
        if (name == names.end()) {
            const auto nearest = nearest_word(words[0], names);
            diagnostics.error(number,
                              fmt::format("no monster or pickup is called '{}'; {}", words[0],
                                          nearest ? fmt::format("did you mean '{}'?", *nearest)
                                                  : "the names are " + join(names, ", ")),
                              "name");
        } else if (!weight || *weight < 0 || *weight > max_weight) {
            diagnostics.error(
                number,
                fmt::format("'{}' needs one weight, a number of 0 or more, as in '{} 2.5'", line, *name),
                "weight");
        } else if (!weights.insert_or_assign(replaceable_types()[name - names.begin()].number, *weight)
                        .second) {
            diagnostics.warning(number, fmt::format("{} has a weight already; this later one counts", *name));
        }
    });
    return weights;
}

void check_mode(std::int64_t mode, bool has_weights) {
    if (mode < 0 || mode > 2) throw Error(fmt::format("there is no mode {}; use 0, 1 or 2", mode));
    if (mode == 2 && !has_weights) throw Error("mode 2 needs a file of weights; name one, or use mode 1");
    if (mode != 2 && has_weights) throw Error("only mode 2 reads weights; use that mode, or leave them out");
}

std::string clock_seed() {
    const auto now = std::chrono::system_clock::now().time_since_epoch();
    return std::to_string(std::chrono::duration_cast<std::chrono::milliseconds>(now).count());
}

Bytes randomized(const doom::Wad& wad, const doom::Wad* iwad, const Options& options) {
    if (wad.level_count() == 0) throw Error("this WAD has no levels; name one that has");
    const TypeSet available = types_in(wad) | (iwad != nullptr ? types_in(*iwad) : TypeSet{});
    std::vector<std::vector<doom::Thing>> things(wad.level_count());
    Effort effort;
    parallel_for(things.size(), 1, [&](std::size_t index) {
        const doom::Level level = wad.level(index);
        LevelRandomizer randomizer(level, options, effort);
        things[index] = options.shuffle ? randomizer.shuffle() : randomizer.draw(available);
    });
    return wad.with_things(things);
}

}  // namespace difbuild::randomize
