#include "project/rules/rule_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/paths.h"
#include "base/text/text.h"
#include "project/rules/packed_yaml.h"

namespace difbuild {
namespace {

constexpr int format_version = 1;

using Names = std::vector<std::string>;

std::string text_or(const Yaml& map, std::string_view key, std::string_view otherwise = {}) {
    const Yaml* value = map.find(key);
    return value != nullptr ? value->text() : std::string(otherwise);
}

Names texts_of(const Yaml& map, std::string_view key) {
    const Yaml* value = map.find(key);
    return value != nullptr ? value->texts() : Names{};
}

void add_once(Names& names, std::string_view name) {
    if (!contains(names, name)) names.emplace_back(name);
}

void require_known(const Yaml& place, std::string_view what, std::string_view name, const Names& known) {
    if (!contains(known, name))
        place.fail(fmt::format("there is no {} '{}'; {}", what, name, suggest(name, known)));
}

// Names become placeholders, options and temporary files.
void check_name(const Yaml& place, const std::string& name) {
    const bool plain = std::ranges::all_of(name, [](char c) {
        return c == '-' || c == '_' || (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
    });
    if (name.empty() || !plain || name.starts_with('-')) {
        place.fail(fmt::format("'{}' cannot be a name here; use letters, digits, - and _", name));
    }
    const Names reserved{"source", "sources", "inputs", "dir", "stem", "ext", "source-path", "output-path"};
    if (contains(reserved, name))
        place.fail(fmt::format("'{}' already has a meaning in rules; choose another name", name));
}

// Of a `when`, which is NAME or NAME=VALUE.
std::string subject_of(const std::string& condition) {
    return condition.substr(0, condition.find('='));
}

Names placeholders_in(const Yaml& text) {
    Names names;
    try {
        expand(text.text(), [&](std::string_view name) { return names.emplace_back(name); });
    } catch (const Error& error) {
        text.fail(error.diagnostic().message);
    }
    return names;
}

class Parser {
public:
    Parser(Yaml document, std::string_view text, const std::string& path,
           std::span<const BuiltInStage> stages)
        : document_(std::move(document)), built_in_stages_(stages), versions_(text) {
        file_.path = path;
        file_.rule.name = stem_of(path);
    }

    RuleFile parse() {
        check_format_version(document_);
        document_.allow_keys({"version", "summary", "examples", "noun", "source", "match", "on-request",
                              "exclude", "group", "group-when", "source-kind", "uses", "follows", "outputs",
                              "options", "stages"});
        file_.summary = text_or(document_, "summary");
        file_.examples = texts_of(document_, "examples");
        file_.rule.noun = text_or(document_, "noun", file_.rule.name);
        file_.rule.source_kind = text_or(document_, "source-kind", "source");
        file_.source_key = text_or(document_, "source", "source");
        if (file_.source_key == "none") file_.source_key.clear();
        file_.match = parse_patterns(document_.find("match"));
        if (!file_.match.empty() && file_.source_key.empty())
            document_.at("match").fail("a rule with 'source: none' matches nothing; remove one of the two");
        file_.on_request = parse_patterns(document_.find("on-request"));
        file_.exclude = parse_patterns(document_.find("exclude"));
        file_.follows = text_or(document_, "follows");
        file_.uses = parse_patterns(document_.find("uses"));
        if (const Yaml* group = document_.find("group"))
            file_.numbered = !group->choice(Names{"numbered"}).empty();
        if (const Yaml* options = document_.find("options")) {
            for (const Yaml& option : options->map()) parse_option(option);
        }
        if (const Yaml* when = document_.find("group-when"))
            file_.numbered_when = when->choice(file_.option_names());
        for (const Yaml& output : document_.at("outputs").map()) parse_output(output);
        if (file_.rule.outputs.empty() || file_.rule.outputs.front().side ||
            file_.rule.outputs.front().many) {
            document_.at("outputs").fail(
                "a rule needs an output, and its first cannot be a side output or many");
        }
        for (const Yaml& stage : document_.at("stages").list()) parse_stage(stage);
        for (const Yaml& output : document_.at("outputs").map()) {
            if (!contains(given_, output.key)) {
                output.fail_at_key(
                    fmt::format("no stage gives this output; use {{{}}} in a command", output.key));
            }
        }
        file_.rule.version = hash_of(versions_);
        return std::move(file_);
    }

private:
    Names path_placeholders() const {
        Names names = file_.option_names();
        if (!file_.source_key.empty() || !file_.rule.outputs.empty())
            names.insert(names.end(), {"dir", "stem", "ext"});
        return names;
    }

    void parse_option(const Yaml& declaration) {
        check_name(declaration, declaration.key);
        if (contains({"rule", "output", "output-dir", "exclude", "lods", file_.source_key},
                     declaration.key)) {
            declaration.fail_at_key(fmt::format(
                "'{}' is already a key of manifest entries; choose another name", declaration.key));
        }
        file_.options.push_back(parse_option_rule(declaration));
    }

    void parse_output(const Yaml& declaration) {
        check_name(declaration, declaration.key);
        const bool long_form = declaration.kind == Yaml::Kind::map;
        const Yaml& path = long_form ? declaration.at("path") : declaration;
        OutputRule output{declaration.key, path.text()};
        for (const std::string& name : placeholders_in(path))
            require_known(path, "placeholder", name, path_placeholders());
        if (long_form) {
            declaration.allow_keys({"path", "when", "or-source", "side", "many"});
            if (const Yaml* names = declaration.find("or-source")) output.or_source = parse_patterns(names);
            output.when = text_or(declaration, "when");
            if (!output.when.empty())
                require_known(declaration.at("when"), "option", subject_of(output.when),
                              file_.option_names());
            if (const Yaml* side = declaration.find("side")) output.side = side->flag();
            if (const Yaml* many = declaration.find("many")) output.many = many->flag();
        }
        if (output.many &&
            (std::ranges::count(output.path, '*') != 1 || !has_wildcard(name_of(output.path)))) {
            path.fail("with 'many', put one * in the file's name, where the names differ");
        }
        outputs_.push_back(output.part);
        file_.rule.outputs.push_back(std::move(output));
    }

    void parse_stage(const Yaml& declaration) {
        declaration.allow_keys({"name", "command", "run", "each", "needs", "gives", "options", "when", "scan",
                                "check", "does", "affects", "inputs", "stdout"});
        StageRule stage{declaration.at("name").text()};
        if (std::ranges::count(file_.rule.stages, stage.name, &StageRule::name) > 0) {
            declaration.at("name").fail("another stage has this name; choose another");
        }
        stage.does = text_or(declaration, "does", stage.name);
        stage.affects = text_or(declaration, "affects");
        stage.each = texts_of(declaration, "each");
        if (stage.each == Names{"target"}) stage.each.clear();
        stage.needs = texts_of(declaration, "needs");
        stage.gives = texts_of(declaration, "gives");
        stage.options = texts_of(declaration, "options");
        stage.when = text_or(declaration, "when");
        if (const Yaml* scan = declaration.find("scan")) stage.scan = scan->flag();
        if (const Yaml* check = declaration.find("check")) stage.check = check->flag();

        const auto check_all = [&](const char* key, const Names& names, const char* what, Names known,
                                   const Names& more) {
            known.insert(known.end(), more.begin(), more.end());
            for (const std::string& name : names) require_known(declaration.at(key), what, name, known);
        };
        check_all("each", stage.each, "list", given_, {"source"});
        check_all("needs", stage.needs, "earlier part", given_, {"source", "source-path", "output-path"});
        check_all("options", stage.options, "option", file_.option_names(), {});
        if (!stage.when.empty())
            check_all("when", {subject_of(stage.when)}, "option or earlier part", file_.option_names(),
                      given_);
        for (const std::string& name : stage.gives) check_name(declaration.at("gives"), name);

        if ((declaration.find("run") != nullptr) == (declaration.find("command") != nullptr)) {
            declaration.fail("a stage needs either 'command' or 'run'");
        }
        if (const Yaml* run = declaration.find("run")) {
            bind_built_in(stage, *run);
        } else {
            parse_command(stage, declaration);
        }
        // What a stage may reach is as much a part of it as its code.
        stage.code_version =
            to_hex(hash_of(stage.code_version + encode(std::array{stage.needs, stage.gives})));
        versions_ += stage.code_version;
        for (const std::string& name : stage.gives) add_once(given_, name);
        file_.rule.stages.push_back(std::move(stage));
    }

    void bind_built_in(StageRule& stage, const Yaml& run) {
        Names known;
        for (const BuiltInStage& built_in : built_in_stages_) {
            known.emplace_back(built_in.name);
            if (built_in.name != run.text()) continue;
            stage.function = built_in.function;
            stage.code_version = fmt::format("{} {}", built_in.name, built_in.code_version);
        }
        require_known(run, "built-in stage", run.text(), known);
    }

    void parse_command(StageRule& stage, const Yaml& declaration) {
        const Yaml& command = declaration.at("command");
        if (command.kind != Yaml::Kind::list || command.list().empty()) {
            command.fail(
                "a command is a list of arguments, as in [cp, \"{source}\", \"{copy}\"]; there is no shell");
        }
        stage.command = command.texts();
        stage.inputs = texts_of(declaration, "inputs");
        stage.standard_output = text_or(declaration, "stdout");
        if (!stage.standard_output.empty()) {
            check_name(declaration.at("stdout"), stage.standard_output);
            add_once(stage.gives, stage.standard_output);
        }
        Names known = file_.option_names();
        if (!file_.source_key.empty()) known.insert(known.end(), {"source", "sources", "dir", "stem", "ext"});
        if (const Yaml* inputs = declaration.find("inputs")) {
            for (const Yaml& input : inputs->one_or_more()) declare_placeholders(stage, input, known);
        }
        known.emplace_back("inputs");
        for (const Names* parts : {&outputs_, &given_, &stage.gives})
            known.insert(known.end(), parts->begin(), parts->end());
        for (const Yaml& argument : command.list()) declare_placeholders(stage, argument, known);
        // The command sees its outputs' names, and may choose a format by them.
        if (std::ranges::any_of(stage.gives,
                                [&](const std::string& part) { return contains(outputs_, part); })) {
            add_once(stage.needs, output_path_part);
        }
        stage.code_version = encode(std::array{stage.command, stage.inputs, Names{stage.standard_output}});
    }

    void declare_placeholders(StageRule& stage, const Yaml& text, const Names& known) {
        if (text.kind == Yaml::Kind::map)
            text.fail("put quotes around this argument, or YAML takes its braces for a mapping");
        for (const std::string& name : placeholders_in(text)) {
            require_known(text, "placeholder", name, known);
            if (contains(stage.gives, name) || name == "inputs") continue;
            if (contains(given_, name)) {
                add_once(stage.needs, name);
            } else if (contains(outputs_, name)) {
                add_once(stage.gives, name);
            } else if (file_.option(name) != nullptr) {
                add_once(stage.options, name);
            } else {
                add_once(stage.needs, source_path_part);
                if (name.starts_with(source_part)) add_once(stage.needs, source_part);
            }
        }
    }

    Yaml document_;
    std::span<const BuiltInStage> built_in_stages_;
    RuleFile file_;
    Names outputs_;
    Names given_;
    std::string versions_;
};

}  // namespace

const OptionRule* RuleFile::option(std::string_view name) const {
    const auto found = std::ranges::find(options, name, &OptionRule::name);
    return found == options.end() ? nullptr : &*found;
}

std::vector<std::string> RuleFile::option_names() const {
    Names names;
    for (const OptionRule& one : options) names.push_back(one.name);
    return names;
}

bool RuleFile::builds_on_request(std::string_view source) const {
    return std::ranges::any_of(
        on_request, [&](const std::string& pattern) { return matches_name(pattern, name_of(source)); });
}

Options RuleFile::defaults() const {
    Options values;
    for (const OptionRule& one : options) values.values.push_back({one.name, one.default_items});
    return values;
}

void check_format_version(const Yaml& document) {
    const Yaml* version = document.find("version");
    if (version != nullptr && version->integer() != format_version) {
        version->fail(fmt::format("this difbuild reads version {} only; update it, or correct the number",
                                  format_version));
    }
}

std::vector<std::string> parse_patterns(const Yaml* patterns) {
    Names result;
    if (patterns == nullptr) return result;
    for (const Yaml& pattern : patterns->one_or_more()) {
        result.push_back(normal_path(pattern.path()));
        if (result.back().empty()) pattern.fail("this names no file; use a pattern such as **/*.map");
    }
    return result;
}

RuleFile parse_rule_file(std::string_view text, const std::string& path,
                         std::span<const BuiltInStage> stages) {
    return Parser(parse_yaml(text, path), text, path, stages).parse();
}

RuleFile parse_rule_file(const EmbeddedFile& file, std::span<const BuiltInStage> stages) {
    const std::string path(file.path);
    if (file.packed.empty()) return parse_rule_file(file.text, path, stages);
    return Parser(unpack_yaml(file.packed, path), file.text, path, stages).parse();
}

}  // namespace difbuild
