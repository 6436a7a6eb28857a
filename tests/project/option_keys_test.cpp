// An option's value reaches a key as text. Equal values must give one text, and different values must not.
#include <doctest/doctest.h>

#include <map>

#include "engine/graph/rule.h"
#include "project/rules/option_rule.h"

namespace difbuild::test {
namespace {

// Each group holds the ways to write one value.
void check_keys(const std::string& declaration, const std::vector<std::vector<std::string>>& groups) {
    const OptionRule option = parse_option_rule(parse_yaml("x: " + declaration, "rule.yaml").at("x"));
    const auto key = [&](const std::string& value) {
        return make_settings({{option.parse(parse_yaml("x: " + value, "difbuild.yaml").map().front())}})
            ->hash;
    };
    std::map<Hash, std::string> seen;
    for (const std::vector<std::string>& group : groups) {
        const auto earlier = seen.emplace(key(group.front()), group.front()).first;
        CHECK_MESSAGE(earlier->second == group.front(), group.front(), " has the key of ", earlier->second);
        for (const std::string& spelling : group) CHECK_MESSAGE(key(spelling) == earlier->first, spelling);
    }
}

}  // namespace

TEST_CASE("every type of option has one key for each value") {
    check_keys("{type: bool}", {{""}, {"true", "True"}, {"false", "FALSE"}});
    check_keys("{type: integer}",
               {{""}, {"0"}, {"7", "007"}, {"-7"}, {"9007199254740992"}, {"9007199254740993"}});
    check_keys("{type: number}",
               {{""}, {"0"}, {"1", "1.0", "1e0"}, {"0.1", ".1"}, {"0.10000000000000002"}, {"1e-300"}});
    check_keys("{type: text}", {{""}, {"''"}, {"a", "'a'"}, {"A"}, {"'a '"}, {"1"}, {"1.0"}});
    check_keys("{type: choice, choices: [tge, t3d]}", {{""}, {"tge", "TGE"}, {"t3d"}});
    check_keys("{type: path}", {{""}, {".", "a/.."}, {"a/b", "./a//b/", "a\\b"}, {"A/b"}, {"../a/b"}});
    check_keys("{type: text, list: true}",
               {{"", "[]"}, {"['']"}, {"a", "[a]"}, {"[a, b]"}, {"[b, a]"}, {"['a, b']"}, {"[ab]"}});
    check_keys("{type: integer, list: true}", {{"[1, 23]"}, {"[12, 3]"}, {"[123]", "123"}});
}

}  // namespace difbuild::test
