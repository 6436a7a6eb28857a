// A program for tests to name in rules and in after-build.
//
//   helper show WORD...         prints each word on a line of its own, between brackets
//   helper gate FROM TO FOLDER  copies a file, creates FOLDER/arrived, and ends once it has removed FOLDER/go
#include <chrono>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <string>
#include <thread>
#include <vector>

namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

int gate(const fs::path& from, const fs::path& to, const fs::path& folder) {
    std::ofstream(to, std::ios::binary) << std::ifstream(from, std::ios::binary).rdbuf();
    fs::create_directory(folder / "arrived");
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    for (std::error_code ignored; !fs::remove(folder / "go", ignored); std::this_thread::sleep_for(5ms)) {
        if (std::chrono::steady_clock::now() > deadline || !fs::exists(folder, ignored)) return 1;
    }
    return 0;
}

}  // namespace

int main(int count, char** arguments) try {
    const std::vector<std::string> words(arguments + 1, arguments + count);
    if (words.at(0) == "gate") return gate(words.at(1), words.at(2), words.at(3));
    for (std::size_t i = 1; i < words.size(); ++i) std::printf("[%s]\n", words[i].c_str());
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "helper: %s\n", error.what());
    return 2;
}
