#include "base/text/yaml.h"

#include <doctest/doctest.h>

namespace difbuild {
namespace {

std::string problem(const std::string& text) {
    try {
        parse_yaml(text, "a.yaml").allow_keys({"maps", "output"});
    } catch (const Error& error) {
        return to_string(error.diagnostic());
    }
    return "";
}

TEST_CASE("YAML reads alike with a BOM, CRLF and no last newline") {
    const Yaml root = parse_yaml("\xEF\xBB\xBFsize: 3\r\nnames:\r\n  - h\xC3\xBCtte\r\n  - b", "a.yaml");
    CHECK(root.at("size").integer() == 3);
    CHECK(root.at("names").texts() == std::vector<std::string>{"h\xC3\xBCtte", "b"});
    CHECK(root.at("names").list()[1].line == 4);
}

TEST_CASE("aliases and merges are written out") {
    const Yaml root = parse_yaml("a: &base {x: 1, y: 2}\nb: {<<: *base, y: 3}\n", "a.yaml");
    CHECK(root.at("b").at("x").integer() == 1);
    CHECK(root.at("b").at("y").integer() == 3);
}

TEST_CASE("a YAML mistake has a place and a remedy") {
    CHECK(problem("maps: a\noutptu: b") == "a.yaml:2:1: error: unknown key 'outptu'; did you mean 'output'?");
    CHECK(problem("maps: a\nmaps: b") == "a.yaml:2:1: error: 'maps' is given twice; remove one");
    CHECK(problem("maps: *.map").find("put quotes around") != std::string::npos);
    CHECK(problem("maps:\n\t- a").find("replace the tabs") != std::string::npos);
    CHECK(problem("maps: &a [*a]").find("its own anchor") != std::string::npos);
}

TEST_CASE("a choice may be in any case, and comes back as it is declared") {
    const std::vector<std::string> choices{"mbg", "Up", "up"};
    CHECK(parse_yaml("MBG", "a.yaml").choice(choices) == "mbg");
    CHECK(parse_yaml("up", "a.yaml").choice(choices) == "up");
    CHECK_THROWS_AS(parse_yaml("mb", "a.yaml").choice(choices), Error);
}

TEST_CASE("a pasted no-break space is named, wherever it leads YAML astray") {
    for (const char* text : {"maps:\u00A0a", "maps:\u00A0a\noutput: b", "maps: a\noutput:\u00A0b\n",
                             "maps:\n\u00A0\u00A0- a: b", "maps\u00A0: a"}) {
        CAPTURE(problem(text));
        CHECK(problem(text).find("<no-break space>") != std::string::npos);
    }
    CHECK_THROWS_WITH(parse_yaml("-\u00A0maps: a", "a.yaml").list(), doctest::Contains("line 1 has '-"));
    CHECK(problem("# a\u00A0note\nmaps: [a").find("no-break") == std::string::npos);
}

TEST_CASE("deep nesting and multiplying aliases are refused") {
    CHECK(problem("maps: " + std::string(100, '[') + std::string(100, ']')).find("nested deeper") !=
          std::string::npos);
    std::string text = "a: &a [1, 1, 1, 1, 1, 1, 1, 1]\n";
    for (char name = 'b'; name <= 'z'; ++name) {
        text += std::string{name} + ": &" + name + " [";
        for (int i = 0; i < 8; ++i) text += std::string("*") + static_cast<char>(name - 1) + ", ";
        text += "1]\n";
    }
    CHECK(problem(text).find("each use of an alias") != std::string::npos);
}

}  // namespace
}  // namespace difbuild
