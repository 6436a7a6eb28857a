// What goes into a stage's key, and why the key has changed.
#pragma once

#include "engine/running/stage_call.h"

namespace difbuild {

struct StageKey {
    std::vector<KeyInput> list;
    bool complete = true;  // False if a needed part is unknown.
    // For each entry of `list`, the part that it stands for, or null. A part knows why it has changed.
    std::vector<const Part*> parts;

    Hash key() const;
};

// May wait for other targets, and throws as InputTracker does.
StageKey stage_key(const Job& job);

// In the user's words. `before` is null if the stage has not run on this scope.
std::vector<std::string> causes_of_change(const Job& job, const StageKey& now, const StageRecord* before);
// "SUBJECT was OLD, is NEW"
std::vector<std::string> changed_facts(const std::vector<Fact>& before, const std::vector<Fact>& now);

}  // namespace difbuild
