// For code that sees bytes only, called by code that knows which file they came from.
#pragma once

#include <string>
#include <utility>

#include "base/diagnostics/diagnostic.h"

namespace difbuild {

// Runs `work`. An Error from it that names no file is given this one.
template <class Work>
auto in_file(const std::string& file, const Work& work) {
    try {
        return work();
    } catch (const Error& error) {
        const Diagnostic& problem = error.diagnostic();
        if (!problem.file.empty()) throw;
        throw Error(problem.message, file, problem.line, problem.column);
    }
}

// The same for work(Diagnostics&), whose reports go on to `diagnostics`.
template <class Work>
auto in_file(const std::string& file, Diagnostics& diagnostics, const Work& work) {
    Diagnostics own;
    auto result = in_file(file, [&] { return work(own); });
    for (Diagnostic& problem : own.list()) {
        if (problem.file.empty()) problem.file = file;
        const std::string kind = file + problem.message;
        diagnostics.add(std::move(problem), kind);
    }
    return result;
}

}  // namespace difbuild
