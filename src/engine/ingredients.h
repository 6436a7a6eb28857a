// What goes into a stage's key, and why the key has changed.
#pragma once

#include "engine/stage_call.h"

namespace difbuild {

struct Ingredients {
    std::vector<Ingredient> list;
    bool complete = true;  // False if a needed part is unknown.
    // For a part that differs or is unknown, its causes; in step with `list`.
    std::vector<const Part*> parts;

    Hash key() const;
};

// May wait for other targets, and throws as Inquiry does.
Ingredients gather_ingredients(const Job& job);

// In the user's words. `before` is null if the stage has not run on this scope.
std::vector<std::string> causes_of_change(const Job& job, const Ingredients& now, const StageRecord* before);
// "SUBJECT was OLD, is NEW"
std::vector<std::string> changed_facts(const std::vector<Fact>& before, const std::vector<Fact>& now);

}  // namespace difbuild
