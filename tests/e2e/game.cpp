#include "e2e/game.h"

#include <doctest/doctest.h>

namespace difbuild::test {

Gate::Gate(const Folder& project) {
    run({pipes_.path(), {"mkfifo", "arrived", "go"}});
    pipes_.write("pass", R"(cp "$1" "$2"; cd "${0%/*}"; echo >arrived; read -r line <go)");
    project.write(
        "rules/slow.yaml",
        "{version: 1, match: '**/*.slow', outputs: {image: '{dir}/{stem}.png'}, stages: [{name: slow, "
        "command: [timeout, '60', sh, '" +
            pipes_ / "pass" + "', '{source}', '{image}']}]}");
}

void Gate::await_arrival() const {
    REQUIRE(run({pipes_.path(), {"cat", "arrived"}}).status == 0);
}

void Gate::let_through() const {
    REQUIRE(run({pipes_.path(), {"sh", "-c", "echo >go"}}).status == 0);
}

std::map<std::string, Bytes> files_in(const Folder& folder, bool with_state) {
    std::map<std::string, Bytes> files;
    for (const std::string& path : folder.files()) {
        if (with_state || !path.starts_with(".difbuild/")) files[path] = folder.read(path);
    }
    return files;
}

void check_equals_clean_build(const Folder& folder, const Words& arguments) {
    const Folder clean;
    for (const auto& [path, bytes] : files_in(folder)) {
        if (!path.ends_with(".dif") && !path.ends_with("WHITE.png")) clean.write(path, bytes);
    }
    const Run result = difbuild_json(clean, arguments);
    REQUIRE_FALSE(result.outputs().empty());
    for (const Event& output : result.events("output")) {
        const std::string path = output["path"];
        CHECK_MESSAGE((folder.has(path) && folder.read(path) == clean.read(path)), path);
    }
}

}  // namespace difbuild::test
