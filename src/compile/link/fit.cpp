#include "compile/link/fit.h"

#include <fmt/core.h>

#include <map>
#include <set>

#include "base/text/text.h"
#include "compile/link/collision.h"

namespace difbuild::compile {
namespace {

constexpr std::uint32_t wide_version = 14;

// These two predate the border block, and read a vehicle hull's counts as bytes.
bool is_early(Target target) {
    return target == Target::tribes2 || target == Target::mbg;
}

// Tribes 2's doors find their triggers by name, so triggers may share one only if they start the same doors.
void tell_triggers_apart(dif::File& file) {
    std::vector<std::set<std::size_t>> doors(file.triggers.size());
    for (std::size_t door = 0; door < file.path_followers.size(); ++door) {
        for (const std::uint32_t trigger : file.path_followers[door].triggers) doors[trigger].insert(door);
    }
    std::map<std::string, std::size_t> first_named;
    for (std::size_t i = 0; i < doors.size(); ++i) first_named.try_emplace(lower(file.triggers[i].name), i);
    for (std::size_t i = 0; i < doors.size(); ++i) {
        std::string& name = file.triggers[i].name;
        const std::string stem = name.substr(0, 240);
        for (std::size_t number = i + 1;
             doors[first_named.try_emplace(lower(name), i).first->second] != doors[i]; ++number)
            name = fmt::format("{}_{}", stem, number);
    }
}

void fit_to_tribes2(dif::File& file, Diagnostics& diagnostics) {
    const auto warn = [&](const std::string& text) { diagnostics.warning_at(anchor("worldspawn", 0), text); };
    file.resource = dif::Resource::tribes2;
    tell_triggers_apart(file);
    std::vector<std::string> idle;
    for (const auto& [count, noun] : {std::pair{file.path_followers.size(), "door"},
                                      {file.triggers.size(), "trigger"},
                                      {file.force_fields.size(), "force field"}}) {
        if (count > 0) idle.push_back(counted(count, noun));
    }
    if (!idle.empty()) {
        warn(
            fmt::format("Tribes 2 loads this map's {} but never creates such things, so they are neither "
                        "drawn nor solid; "
                        "place them in the mission",
                        join(idle, ", ")));
    }
    if (!file.entities.empty()) {
        warn(fmt::format(
            "Tribes 2's files hold no game entities, so {} left out, such as {}; place them in the "
            "mission",
            counted(file.entities.size(), "is", "are"), file.entities[0].datablock));
        file.entities.clear();
    }
}

}  // namespace

std::vector<dif::Usage> fit_to_target(dif::Interior& interior, Target target) {
    // The padding stays around each lightmap, and does no harm there.
    if (is_early(target)) interior.lighting.border = 0;
    if (target == Target::mbu) make_null_surfaces_real(interior);
    // OpenMBU takes version 14 too, but then misreads its tree.
    if (target == Target::t3d && !dif::exceeded(interior, target).empty()) interior.version = wide_version;
    return dif::exceeded(interior, target);
}

void fit_records_to_target(dif::File& file, Target target, Diagnostics& diagnostics) {
    file.vehicle.byte_counts = is_early(target);
    if (target == Target::tribes2) fit_to_tribes2(file, diagnostics);
}

}  // namespace difbuild::compile
