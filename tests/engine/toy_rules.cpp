#include "base/text/lines.h"
#include "base/text/paths.h"
#include "sandbox.h"

namespace difbuild::test {
namespace {

void strip(Stage& stage) {
    std::string text;
    for_each_line(stage.part("source"), [&](int number, std::string_view line) {
        if (line == "error") stage.diagnostics().error(number, "the source asks for an error");
        if (line == "warning") stage.diagnostics().warning(number, "the source asks for a warning");
        if (!line.starts_with('#')) text.append(line) += '\n';
    });
    if (!stage.diagnostics().failed()) stage.give("text", text);
}

std::string used_file(Stage& stage, std::string_view name) {
    std::optional<std::string> path = stage.find(std::string(folder_of(stage.source_path())), name);
    if (!path) path = stage.find("", name);
    return std::string(path ? trim(stage.read(*path)) : "nothing");
}

std::string expanded_line(Stage& stage, std::string_view line) {
    if (line.starts_with("use ")) return used_file(stage, line.substr(4));
    if (line.starts_with("try ")) {
        try {
            return used_file(stage, line.substr(4));
        } catch (const Error&) {
            return "unreadable";
        }
    }
    if (!line.starts_with("all ")) return std::string(line);
    std::string all;
    for (const std::string& path : stage.match(std::string(line.substr(4))))
        all += '[' + path + ' ' + std::string(trim(stage.read(path))) + ']';
    return all;
}

void expand(Stage& stage) {
    std::string text;
    for_each_line(stage.part("text"),
                  [&](int, std::string_view line) { text += expanded_line(stage, line) + '\n'; });
    stage.give("expanded", text);
}

void join_sources(Stage& stage) {
    const auto bracketed = [&](std::string_view option) {
        std::string text;
        for (const std::string& item : stage.options().list(option)) text += '<' + item + '>';
        return text;
    };
    std::string text = bracketed("prefix");
    for (const Scope* source : stage.sources()) text += source->part("expanded");
    stage.give("out", std::string(trim(text)) + bracketed("suffix"));
}

void paginate(Stage& stage) {
    const std::string stem(stem_of(stage.output_path()));
    std::vector<NamedFile> pages;
    stage.give("out", "");
    for_each_line(stage.sources().front()->part("expanded"), [&](int number, std::string_view line) {
        if (const std::size_t equals = line.find('='); equals != std::string_view::npos) {
            pages.push_back({std::string(line.substr(0, equals)), Bytes(line.substr(equals + 1))});
        } else if (number == 1) {
            stage.give("out", Bytes(line));
        } else {
            pages.push_back({stem + '-' + std::to_string(number) + ".out", Bytes(line)});
        }
    });
    stage.give_files("pages", std::move(pages));
}

}  // namespace

Rule text_rule() {
    return {.name = "text",
            .outputs = {{"out"}},
            .stages = {{.name = "strip",
                        .each = {"source"},
                        .needs = {"source"},
                        .gives = {"text"},
                        .scan = true,
                        .function = strip},
                       {.name = "expand",
                        .each = {"source"},
                        .needs = {"text", "source-path"},
                        .gives = {"expanded"},
                        .function = expand},
                       {.name = "join",
                        .needs = {"expanded"},
                        .gives = {"out"},
                        .options = {"prefix", "suffix"},
                        .function = join_sources}},
            .version = hash_of("text")};
}

Rule pages_rule() {
    Rule rule = text_rule();
    rule.name = "pages";
    rule.version = hash_of(rule.name);
    rule.outputs.push_back({.part = "pages", .many = true});
    rule.stages.back() = {.name = "paginate",
                          .needs = {"expanded", "output-path"},
                          .gives = {"out", "pages"},
                          .function = paginate};
    return rule;
}

}  // namespace difbuild::test
