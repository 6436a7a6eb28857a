#include "e2e/game.h"

#include <doctest/doctest.h>

#include <filesystem>
#include <thread>

#include "support/paths.h"

namespace difbuild::test {

Gate::Gate(const Folder& project) {
    project.write("rules/slow.yaml",
                  "{version: 1, match: '**/*.slow', outputs: {image: '{dir}/{stem}.png'}, stages: "
                  "[{name: slow, command: " +
                      command("{source}", "{image}") + "}]}");
}

std::string Gate::command(const std::string& from, const std::string& to) const {
    return fmt::format("['{}', gate, '{}', '{}', '{}']", program_path("tests/helper"), from, to,
                       signs_.path());
}

void Gate::await_arrival() const {
    using namespace std::chrono_literals;
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    while (!signs_.has("arrived") && std::chrono::steady_clock::now() < deadline)
        std::this_thread::sleep_for(5ms);
    REQUIRE(signs_.has("arrived"));
    signs_.remove("arrived");
}

void Gate::let_through() const {
    std::filesystem::create_directory(signs_ / "go");
}

bool Gate::has_visitor() const {
    let_through();
    // A command that waits looks for the sign every 5 ms, and takes it away.
    std::this_thread::sleep_for(std::chrono::milliseconds(200));
    return !std::filesystem::remove(signs_ / "go");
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
