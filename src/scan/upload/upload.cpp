#include "scan/upload/upload.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/lines.h"
#include "base/text/paths.h"
#include "formats/mission/lexer.h"

namespace difbuild::scan {
namespace {

constexpr std::string_view info_opening = "new ScriptObject(MissionInfo) {";

// The first line of the MissionInfo that keeps a menu from reading it; 0 if there is none.
int line_unfit_for_menus(std::string_view text, const mission::Object& info) {
    std::vector<int> unfit;
    for_each_line(text, [&](int number, std::string_view line) {
        if ((number == info.line && line != info_opening) || (number == info.last_line && line != "};"))
            unfit.push_back(number);
    });
    mission::Lexer lexer(without_bom(text), [&](std::string_view, int number) {
        if (number >= info.line && number <= info.last_line) unfit.push_back(number);
    });
    for (mission::Token token = lexer.next();
         token.kind != mission::Token::Kind::end && token.line <= info.last_line;) {
        token = lexer.next();
    }
    return unfit.empty() ? 0 : std::ranges::min(unfit);
}

}  // namespace

void Upload::report(Severity severity, const std::string& file, int line, const std::string& message) {
    diagnostics.add({severity, message, file, line}, file + message);
}

BundledFile* Upload::packed(const std::optional<std::string>& source) {
    const auto found =
        std::ranges::find_if(files, [&](const BundledFile& file) { return file.source == source; });
    return found != files.end() ? &*found : nullptr;
}

void merge_by_name(Upload& upload, std::string_view why) {
    std::map<std::string, BundledFile> by_name;
    for (BundledFile& file : upload.files) {
        const std::string name(name_of(file.path));
        const auto known = by_name.find(lower(name));
        if (known == by_name.end()) {
            by_name.emplace(lower(name), std::move(file));
            continue;
        }
        BundledFile& kept = known->second;
        if (kept.bytes != file.bytes) {
            upload.report(Severity::error, file.source, 0,
                          fmt::format("{}, and would confuse this with {}; rename one", why, kept.source));
        }
        std::string_view folder = folder_of(kept.path);
        while (!is_within(file.path, folder)) folder = folder_of(folder);
        kept.path = join_path(folder, name_of(kept.path));
    }
    upload.files.clear();
    for (auto& [name, file] : by_name) upload.files.push_back(std::move(file));
}

void rewrite_mission(Upload& upload, const FollowedMission& followed, std::vector<NewValue> values) {
    // From the end, so that the earlier values stay where they are.
    std::ranges::sort(values, std::greater{},
                      [](const NewValue& value) { return value.field->written.data(); });
    BundledFile* packed = upload.packed(followed.path);
    if (packed == nullptr) return;  // It clashed with another file, which was reported.
    Bytes& text = packed->bytes;
    for (const auto& [field, expression] : values)
        text.replace(field->written.data() - followed.text.data(), field->written.size(), expression);
}

const mission::Object* check_mission_info(Upload& upload, const FollowedMission& followed,
                                          Severity for_menus) {
    const mission::Object* info = mission::find_object(*followed.mission, "MissionInfo");
    if (info == nullptr || info->class_name != "ScriptObject" || info->name != "MissionInfo") {
        upload.report(Severity::error, followed.path, info != nullptr ? info->line : 0,
                      fmt::format("the level's details must stand in an object that begins `{}`; write it so",
                                  info_opening));
        return nullptr;
    }
    if (const int line = line_unfit_for_menus(followed.text, *info); line > 0) {
        upload.report(
            for_menus, followed.path, line,
            fmt::format("the game's menu will not list this level; begin its details with a line of "
                        "just `{}`, end them with one of just `}};`, and put no comment between",
                        info_opening));
    }
    return info;
}

}  // namespace difbuild::scan
