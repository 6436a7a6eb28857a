// `difbuild randomize`, with RanDOOM's switches. Unlike the rule it can work in place, which no build may.
#include <fmt/core.h>

#include <filesystem>

#include "assets/randomize/originals.h"
#include "assets/randomize/randomize.h"
#include "base/diagnostics/in_file.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "cli/arguments/command.h"
#include "cli/output/console.h"
#include "platform/files.h"
#include "scan/disk_view.h"

namespace difbuild {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view usage =
    "usage: difbuild randomize [WAD] [-C<seed>] [-M<mode>] [-W<weights>] [-D] [-o OUTPUT]";

// As DOS would find it: DOOM.WAD is doom.wad.
std::string find_file(const std::string& written) {
    const std::string path = normal_path(written);
    return scan::DiskView().find(std::string(folder_of(path)), name_of(path)).value_or(path);
}

std::string seed_record_of(const std::string& output) {
    return join_path(folder_of(output), std::string(stem_of(output)) + ".seed");
}

// A WAD that is changed in place, and the originals that are saved beside it.
class InPlace {
public:
    explicit InPlace(const std::string& path)
        : bytes_(read_file(path)),
          path_(fs::is_symlink(path) ? fs::canonical(path).string() : path),
          originals_(path_ + ".originals") {}

    bool has_originals() const { return fs::exists(originals_); }
    Bytes original() const {
        if (!has_originals()) return bytes_;
        return in_file(originals_, [&] { return randomize::restored(bytes_, read_file(originals_)); });
    }
    // The originals go first, so that an interruption loses nothing.
    void replace(const doom::Wad& original, ByteView result) const {
        if (!has_originals()) write_file_atomically(originals_, randomize::save_originals(original));
        write(result);
    }
    void restore() const {
        if (!has_originals()) {
            throw Error(
                fmt::format("there is nothing to restore: no {} was saved beside it", name_of(originals_)),
                path_);
        }
        write(original());
        fs::remove(originals_);
    }

private:
    void write(ByteView bytes) const {
        const fs::perms permissions = fs::status(path_).permissions();
        write_file_atomically(path_, bytes);
        std::error_code ignored;  // Not every file system has permissions.
        fs::permissions(path_, permissions, ignored);
    }

    Bytes bytes_;
    std::string path_;
    std::string originals_;
};

randomize::Options options_of(const Invocation& call, Diagnostics& diagnostics) {
    randomize::Options options{.shuffle = parse_integer(call.value("--mode", "0")) == 0,
                               .seed = call.has("--seed") ? call.value("--seed") : randomize::clock_seed(),
                               .keep_apart = call.has("--keep-apart")};
    if (call.has("--weights")) {
        const std::string path = find_file(call.value("--weights"));
        options.weights = in_file(path, diagnostics, [&](Diagnostics& own) {
            return randomize::read_weights(read_file(path), own);
        });
    }
    return options;
}

void announce(Console& console, const std::string& path, const std::string& line) {
    console.emit(Event("output").text("path", path).text("status", "written"));
    console.say(line);
}

// False if the weights have mistakes.
bool write_randomized(const Invocation& call, const std::string& path, Console& console) {
    Diagnostics diagnostics;
    const randomize::Options options = options_of(call, diagnostics);
    for (const Diagnostic& diagnostic : diagnostics.list()) console.diagnostic(diagnostic);
    if (diagnostics.failed()) return false;

    Bytes iwad_bytes;
    std::optional<doom::Wad> iwad;
    if (call.has("--iwad")) {
        const std::string iwad_path = find_file(call.value("--iwad"));
        iwad_bytes = read_file(iwad_path);
        iwad = in_file(iwad_path, [&] { return doom::Wad(iwad_bytes); });
    }
    std::optional<InPlace> in_place;
    if (!call.has("--output")) in_place.emplace(path);
    const std::string output = in_place ? path : normal_path(call.value("--output"));
    const Bytes bytes = in_place ? in_place->original() : read_file(path);
    in_file(path, [&] {
        const doom::Wad wad(bytes);
        const Bytes result = randomize::randomized(wad, iwad ? &*iwad : nullptr, options);
        if (in_place) {
            in_place->replace(wad, result);
        } else {
            write_file_atomically(output, result);
        }
    });
    write_file_atomically(seed_record_of(output), options.seed + '\n');
    announce(console, output, fmt::format("wrote {} with the seed {}", output, options.seed));
    return true;
}

void check_usage(const Invocation& call, const std::string& path) {
    if (call.given.empty()) throw Error(std::string(usage));
    if (call.has("--restore")) return;
    const auto mode = parse_integer(call.value("--mode", "0"));
    if (!mode) throw Error(fmt::format("the mode is '{}'; use 0, 1 or 2", call.value("--mode")));
    randomize::check_mode(*mode, call.has("--weights"));
    const std::string output = normal_path(call.value("--output", path));
    const std::string record = seed_record_of(output);
    if (record == output) throw Error("the seed is recorded under this name; give the WAD another", output);
    for (const std::string& input :
         {path, find_file(call.value("--iwad")), find_file(call.value("--weights"))}) {
        std::error_code missing;
        if (fs::equivalent(input, normal_path(call.value("--output")), missing)) {
            throw Error(
                "the output would replace this file; give it another name, or leave out -o to change the WAD "
                "in place",
                input);
        }
        if (fs::equivalent(input, record, missing))
            throw Error("the seed would be recorded over this file; rename it", input);
    }
}

int run(const Invocation& call) {
    const std::string path = find_file(call.value("WAD", "doom.wad"));
    check_usage(call, path);
    Console console(call.has("--json"));
    bool ok = true;
    try {
        if (call.has("--restore")) {
            InPlace(path).restore();
            fs::remove(seed_record_of(path));
            announce(console, path, "restored " + path);
        } else {
            ok = write_randomized(call, path, console);
        }
    } catch (const Error& error) {
        console.diagnostic(error.diagnostic());
        ok = false;
    }
    console.done(ok);
    return ok ? exit_done : exit_failed;
}

}  // namespace

Command randomize_command() {
    return {"randomize",
            "Shuffles the monsters and pickups of a Doom WAD, keeping it playable",
            {"difbuild randomize doom.wad -Ck -M1 -o random.wad",
             "difbuild randomize doom.wad -M2 -Whorde.weights", "difbuild randomize doom.wad -D"},
            {{"WAD", "The file to randomize; by default doom.wad"},
             {"-o,--output", "Write this file, and leave the WAD alone"},
             {"-C,--seed", "Any text; by default taken from the clock"},
             {"-M,--mode", "0 rearranges each level's own things, 1 draws new ones, 2 draws them by weight"},
             {"-W,--weights", "For mode 2: lines of NAME WEIGHT"},
             {"--iwad", "For modes 1 and 2: the game's WAD, whose types may be drawn too"},
             {"--keep-apart", "A monster gives way only to a monster, a pickup to a pickup", Argument::flag},
             {"-D,--restore", "Undo the changes that were made in place", Argument::flag}},
            run};
}

}  // namespace difbuild
