#include "compile/light/ignored_controls.h"

#include <fmt/core.h>

#include "base/text/text.h"

namespace difbuild::compile {

void note_ignored_controls(const Lights& lights, LightingModel model, Diagnostics& diagnostics) {
    // Whoever asks for no light at all knows that it cannot be steered.
    if (model == LightingModel::none) return;
    const bool is_classic = model == LightingModel::classic;
    std::vector<std::string> keys;
    std::string first;
    bool smooth_would_heed = false;
    for (std::size_t i = 0; i < lights.controls.size(); ++i) {
        const ControlUse& use = lights.controls[i];
        if (use.is_heeded && !is_classic) continue;
        smooth_would_heed = smooth_would_heed || use.is_heeded;
        if (keys.empty()) first = anchor("control", i);
        if (std::ranges::count(keys, use.key) == 0) keys.push_back(use.key);
    }
    if (keys.empty()) return;
    const std::string remedy = smooth_would_heed
                                   ? "set `lighting: smooth` (--lighting smooth) for the controls that it has"
                                   : "the manual's page on lighting lists the keys that each class takes";
    diagnostics.add({.severity = Severity::note,
                     .message = fmt::format("{} lighting ignores {}; {}", is_classic ? "classic" : "smooth",
                                            join(keys, ", "), remedy),
                     .anchor = first});
}

}  // namespace difbuild::compile
