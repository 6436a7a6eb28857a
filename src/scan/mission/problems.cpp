#include "scan/mission/problems.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/paths.h"
#include "base/text/text.h"

namespace difbuild::scan {
namespace {

class Checker {
public:
    Checker(const FollowedMission& followed, Severity severity, Diagnostics& diagnostics)
        : followed_(followed), severity_(severity), diagnostics_(diagnostics) {}

    void check() {
        for (const MissionLink& link : followed_.links) {
            if (link.reference.often_stale || link.file == nullptr) continue;
            const mission::Field& field = *link.reference.field;
            check_files(field, *link.file);
            check_split(link);
            if (link.reference.object != nullptr && link.reference.object->is("PathedInterior"))
                check_platform(*link.reference.object, field, *link.file);
        }
    }

private:
    void check_files(const mission::Field& field, const NeededFile& named) {
        if (!named.problem.empty()) {
            say(severity_, field.line,
                fmt::format("{} '{}' {}", kind_name(named.kind), written_name(field), named.problem));
        }
        if (!checked_.insert(named.lookup.path.value_or("")).second) return;
        for_each_file(named, [&](const NeededFile& file, const NeededFile* named_by) {
            if (named_by == nullptr || file.problem.empty()) return;
            say(severity_, field.line,
                fmt::format("{} '{}' of {} {}", kind_name(file.kind), file.lookup.name,
                            named_by->lookup.path.value_or(""), file.problem));
        });
        check_case(field, named);
    }

    // A platform needs only the file that holds it.
    void check_split(const MissionLink& link) {
        if (link.reference.object == nullptr || !link.reference.object->is("InteriorInstance")) return;
        for (const std::string& other : link.file->split_with) {
            const auto places_it = [&](const MissionLink& any) {
                return any.file != nullptr && any.file->lookup.path == other;
            };
            if (std::ranges::any_of(followed_.links, places_it)) continue;
            say(Severity::warning, link.reference.field->line,
                fmt::format("this interior's map was split, and the mission does not place {}; add an "
                            "InteriorInstance for it with the same position, rotation and scale",
                            other));
        }
    }

    void check_case(const mission::Field& field, const NeededFile& file) {
        if (!file.lookup.path || file.stock) return;
        const std::string& path = *file.lookup.path;
        std::string written = normal_path(field.value);
        if (written.starts_with("~/")) written.erase(0, 2);
        if (path.ends_with(written) || !lower(path).ends_with(lower(written))) return;
        say(Severity::note, field.line,
            fmt::format("the file is spelled {}; the games ignore case on Windows, but may not elsewhere",
                        path));
    }

    void check_platform(const mission::Object& platform, const mission::Field& field,
                        const NeededFile& file) {
        const bool is_short = field.value.starts_with('~') || field.value.starts_with('.');
        if (followed_.game == dif::Target::mbg && is_short && field.expression.empty()) {
            say(Severity::warning, field.line,
                "Marble Blast Gold expands neither ~ nor . in interiorResource, so it will not find this "
                "platform; write the whole path, as in marble/data/interiors/NAME.dif");
        }
        const mission::Field* index = platform.find("interiorIndex");
        const std::int64_t number = index != nullptr ? parse_integer(trim(index->value)).value_or(0) : 0;
        if (!file.moving_parts || (number >= 0 && static_cast<std::size_t>(number) < *file.moving_parts))
            return;
        say(severity_, index != nullptr ? index->line : field.line,
            fmt::format("interiorIndex is {}, but {} has {}, numbered from 0; correct the number", number,
                        file.lookup.path.value_or(""), counted(*file.moving_parts, "moving part")));
    }

    void say(Severity severity, int line, const std::string& message) {
        diagnostics_.add({severity, message, followed_.path, line}, followed_.path + message);
    }

    const FollowedMission& followed_;
    Severity severity_;
    Diagnostics& diagnostics_;
    std::set<std::string> checked_;  // Paths.
};

}  // namespace

void report_gaps(const FollowedMission& followed, Diagnostics& diagnostics) {
    const auto note = [&](int line, const std::string& message) {
        diagnostics.add({Severity::note, message, followed.path, line}, followed.path + message);
    };
    if (followed.mission->objects.empty() && followed.mission->script_line == 0) {
        diagnostics.add({Severity::warning, "this mission is empty, so no game can load it; save it again",
                         followed.path},
                        followed.path);
    }
    if (const int line = followed.mission->script_line; line > 0) {
        note(line,
             "difbuild runs no script, so its list of this mission's files may be incomplete; name any "
             "other in a comment such as // @include \"~/data/file.cs\"");
    }
    for (const auto& [reference, file] : followed.links) {
        if (file != nullptr || reference.often_stale) continue;
        note(reference.field->line,
             fmt::format("only the running game can work out {}, so this {} is not followed",
                         reference.field->expression, kind_name(reference.kind)));
    }
}

void report_problems(const FollowedMission& followed, Severity severity, Diagnostics& diagnostics) {
    report_gaps(followed, diagnostics);
    Checker(followed, severity, diagnostics).check();
}

}  // namespace difbuild::scan
