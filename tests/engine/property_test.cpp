// After any sequence of edits and of builds, whole or not, the outputs are those of a clean build.
// DIFBUILD_SEEDS=N tries more sequences.
#include <doctest/doctest.h>

#include <algorithm>
#include <array>

#include "base/data/random.h"
#include "base/text/text.h"
#include "sandbox.h"
#include "support/seed_count.h"

namespace difbuild::test {
namespace {

constexpr int steps = 60;
// A source uses only the outputs of those after it, so that there is no cycle.
constexpr std::array sources{"town/a.src", "b.src", "book.src", "town/c.src"};
constexpr std::array includes{"x.txt", "X.TXT", "town/x.txt", "art/y.txt", "art/deep/z.txt"};
constexpr std::array words{"red", "tan", "# a comment", "use x.txt", "use art/y.txt", "all art/**/*.txt"};
constexpr std::array uses_of_outputs{"use b.out", "use book-2.out", "all book*.out", "use town/c.out"};
constexpr std::array<std::size_t, sources.size()> first_allowed_use{0, 1, 3, 4};

class RandomEdits {
public:
    explicit RandomEdits(std::uint64_t seed) : random_(seed) {
        for (std::size_t i = 0; i < sources.size(); ++i) edit_source(i);
    }

    void step() {
        if (chance(2)) box_.clock.advance_seconds(3);
        switch (random_.below(10)) {
            case 0:
            case 1: return edit_source(random_.below(sources.size()));
            case 2: return save(pick(includes), chance(2) ? "red" : "tan");
            case 3: return remove(chance(3) ? pick(sources) : pick(includes));
            case 4: return remove(pick(std::array{"b.out", "book.out", "book-2.out", "town/c.out"}));
            case 5: return change_option();
            case 6: return build_in_part();
            default: return build_and_compare();
        }
    }

private:
    bool chance(int one_in) { return random_.below(one_in) == 0; }
    std::string pick(const auto& choices) { return choices[random_.below(choices.size())]; }

    void save(const std::string& path, const Bytes& bytes) {
        history_ += "save " + path + ": " + on_one_line(bytes) + '\n';
        box_.disk.save(path, users_files_[path] = bytes);
    }
    static std::string on_one_line(std::string text) {
        std::ranges::replace(text, '\n', '|');
        return text;
    }

    void remove(const std::string& path) {
        history_ += "remove " + path + '\n';
        users_files_.erase(path);
        box_.disk.remove_file(path);
    }

    void edit_source(std::size_t index) {
        const auto uses = std::span(uses_of_outputs).subspan(first_allowed_use.at(index));
        std::string text = chance(20) ? "error\n" : "";
        for (std::uint64_t lines = random_.below(4); lines > 0; --lines)
            text += (!uses.empty() && chance(2) ? pick(uses) : pick(words)) + '\n';
        save(sources.at(index), text);
    }

    void change_option() {
        history_ += "change the option\n";
        box_.set_option("prefix", chance(2) ? Names{} : Names{pick(words)});
    }

    void plan(Sandbox& box) const {
        box.targets.clear();
        for (const std::string source : sources) {
            if (users_files_.contains(source)) box.add(source == "book.src" ? box.pages : box.text, {source});
        }
    }

    // Of one target, or cancelled, or a mere check; and it may evict every stored result.
    void build_in_part() {
        plan(box_);
        const Names wanted = chance(2) ? Names{pick(std::array{"town/a.out", "b.out", "book.out"})} : Names{};
        const BuildSettings usual = box_.settings;
        int questions_left = chance(2) ? static_cast<int>(random_.below(20)) : 1000;
        box_.threads = 1;
        box_.settings.cancelled = [&] { return --questions_left < 0; };
        box_.settings.mode = chance(4) ? Mode::check : Mode::build;
        if (chance(4)) box_.settings.size_limit = 0;
        history_ += "build in part: " + join(wanted, "") + ' ' + std::to_string(questions_left) + '\n';
        box_.build_at_once(wanted);
        box_.settings = usual;
    }

    void build_and_compare() {
        history_ += "build\n";
        INFO(history_);
        plan(box_);
        box_.threads = chance(4) ? 3 : 1;
        const BuildLog log = box_.build_at_once();

        Sandbox clean;
        clean.options = box_.options;
        for (const auto& [path, bytes] : users_files_) clean.disk.save(path, bytes);
        plan(clean);
        const bool fails = !clean.build().failed.empty();
        REQUIRE_MESSAGE(log.failed.empty() != fails, log.messages);
        if (fails) return;

        REQUIRE(log.messages == "");
        MemoryDisk::Files files = box_.disk.files();
        for (const std::string_view orphan : split(log.orphans, " ")) files.erase(std::string(orphan));
        REQUIRE(listing(files) == listing(clean.disk.files()));
        if (chance(2)) return;
        history_ += "build\n";
        const BuildLog again = box_.build_at_once();
        REQUIRE((again.ran + again.written + again.removed) == "");
    }

    static std::string listing(const MemoryDisk::Files& files) {
        std::string text;
        for (const auto& [path, bytes] : files) text += path + ": " + on_one_line(bytes) + '\n';
        return text;
    }

    Random random_;
    Sandbox box_;
    MemoryDisk::Files users_files_;
    std::string history_;
};

}  // namespace

TEST_CASE("any sequence of edits ends as a clean build does") {
    for (std::uint64_t seed = 1; seed <= seed_count(40); ++seed) {
        CAPTURE(seed);
        RandomEdits edits(seed);
        for (int step = 0; step < steps; ++step) edits.step();
    }
}

}  // namespace difbuild::test
