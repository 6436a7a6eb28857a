// `difbuild randomize`, with RanDOOM's switches. Unlike the rule it can work in place, which no build may.
#include <fmt/core.h>

#include "assets/randomize/originals.h"
#include "assets/randomize/randomize.h"
#include "base/diagnostics/in_file.h"
#include "base/text/paths.h"
#include "base/text/text.h"
#include "cli/arguments/command.h"
#include "cli/output/console.h"
#include "engine/files/safe_writer.h"
#include "platform/disk_view.h"
#include "project/planning/protected_inputs.h"

namespace difbuild {
namespace {

constexpr std::string_view usage =
    "usage: difbuild randomize [WAD] [-C<seed>] [-M<mode>] [-W<weights>] [-D] [-o OUTPUT]";

// As DOS would find it: DOOM.WAD is doom.wad.
std::string find_file(const Disk& disk, const std::string& written) {
    const std::string path = normal_path(written);
    return DiskView(disk).find(std::string(folder_of(path)), name_of(path)).value_or(path);
}

std::string seed_record_of(const std::string& output) {
    return join_path(folder_of(output), std::string(stem_of(output)) + ".seed");
}

bool is_link(const Disk& disk, const std::string& path) {
    return disk.real_path(path) != join_path(disk.real_path(std::string(folder_of(path))), name_of(path));
}

// A WAD that is changed in place, and the originals that are saved beside it. This is the one input that
// difbuild writes over, and the originals take the place of a copy under .difbuild-replaced.
class InPlace {
public:
    InPlace(Disk& disk, const std::string& path)
        : disk_(disk),
          bytes_(disk.read(path)),
          path_(is_link(disk, path) ? disk.real_path(path) : path),
          originals_(path_ + ".originals") {}

    bool has_originals() const { return disk_.stamp(originals_).exists(); }
    Bytes original() const {
        if (!has_originals()) return bytes_;
        return in_file(originals_, [&] { return randomize::restored(bytes_, disk_.read(originals_)); });
    }
    // The originals go first, so that an interruption loses nothing.
    void replace(const doom::Wad& original, ByteView result) const {
        if (!has_originals()) disk_.write(originals_, randomize::save_originals(original));
        disk_.write(path_, result);
    }
    void restore() const {
        if (!has_originals()) {
            throw Error(
                fmt::format("there is nothing to restore: no {} was saved beside it", name_of(originals_)),
                path_);
        }
        disk_.write(path_, original());
        disk_.remove_file(originals_);
    }

private:
    Disk& disk_;
    Bytes bytes_;
    std::string path_;
    std::string originals_;
};

randomize::Options options_of(const Invocation& call, const Disk& disk, Diagnostics& diagnostics) {
    randomize::Options options{.shuffle = parse_integer(call.value("--mode", "0")) == 0,
                               .seed = call.has("--seed") ? call.value("--seed") : randomize::clock_seed(),
                               .keep_apart = call.has("--keep-apart")};
    if (call.has("--weights")) {
        const std::string path = find_file(disk, call.value("--weights"));
        options.weights = in_file(path, diagnostics, [&](Diagnostics& own) {
            return randomize::read_weights(disk.read(path), own);
        });
    }
    return options;
}

void announce(Console& console, const std::string& path, const std::string& line) {
    console.emit(Event("output").text("path", path).text("status", "written"));
    console.say(line);
}

// False if the weights have mistakes.
bool write_randomized(const Invocation& call, Disk& disk, const std::string& path, Console& console) {
    Diagnostics diagnostics;
    const randomize::Options options = options_of(call, disk, diagnostics);
    for (const Diagnostic& diagnostic : diagnostics.list()) console.diagnostic(diagnostic);
    if (diagnostics.failed()) return false;

    Bytes iwad_bytes;
    std::optional<doom::Wad> iwad;
    if (call.has("--iwad")) {
        const std::string iwad_path = find_file(disk, call.value("--iwad"));
        iwad_bytes = disk.read(iwad_path);
        iwad = in_file(iwad_path, [&] { return doom::Wad(iwad_bytes); });
    }
    std::optional<InPlace> in_place;
    if (!call.has("--output")) in_place.emplace(disk, path);
    const std::string output = in_place ? path : normal_path(call.value("--output"));
    SafeWriter writer(disk, [](const std::string& file) -> std::optional<std::string> {
        const char* kind = input_kind(file);
        return kind != nullptr && kind != input_kind("output.wad") ? std::optional(kind) : std::nullopt;
    });
    const auto tell = [&](const SafeWriter::Kept& kept) {
        if (kept) console.diagnostic(*kept);
    };
    // The seed beside a WAD that has been changed in place is the one that we recorded then.
    const bool own_record = in_place && in_place->has_originals();
    const Bytes bytes = in_place ? in_place->original() : disk.read(path);
    in_file(path, [&] {
        const doom::Wad wad(bytes);
        const Bytes result = randomize::randomized(wad, iwad ? &*iwad : nullptr, options);
        if (in_place) {
            in_place->replace(wad, result);
        } else {
            tell(writer.write_logged(output, result));
        }
    });
    const std::string record = seed_record_of(output);
    tell(in_place ? writer.write(record, options.seed + '\n', own_record)
                  : writer.write_logged(record, options.seed + '\n'));
    announce(console, output, fmt::format("wrote {} with the seed {}", output, options.seed));
    return true;
}

void check_usage(const Invocation& call, const Disk& disk, const std::string& path) {
    if (call.given.empty()) throw Error(std::string(usage));
    if (call.has("--restore")) return;
    const auto mode = parse_integer(call.value("--mode", "0"));
    if (!mode) throw Error(fmt::format("the mode is '{}'; use 0, 1 or 2", call.value("--mode")));
    randomize::check_mode(*mode, call.has("--weights"));
    const std::string output = normal_path(call.value("--output", path));
    const std::string record = seed_record_of(output);
    if (record == output) throw Error("the seed is recorded under this name; give the WAD another", output);
    for (const std::string& input :
         {path, find_file(disk, call.value("--iwad")), find_file(disk, call.value("--weights"))}) {
        if (input.empty() || !disk.stamp(input).exists()) continue;
        if (call.has("--output") && disk.real_path(input) == disk.real_path(output)) {
            throw Error(
                "the output would replace this file; give it another name, or leave out -o to change the WAD "
                "in place",
                input);
        }
        if (disk.real_path(input) == disk.real_path(record))
            throw Error("the seed would be recorded over this file; rename it", input);
    }
}

int run(const Invocation& call) {
    const std::unique_ptr<Disk> opened = call.open_disk();
    Disk& disk = *opened;
    const std::string path = find_file(disk, call.value("WAD", "doom.wad"));
    check_usage(call, disk, path);
    Console console(call);
    bool ok = true;
    try {
        if (call.has("--restore")) {
            InPlace(disk, path).restore();
            SafeWriter(disk).remove(seed_record_of(path), true);
            announce(console, path, "restored " + path);
        } else {
            ok = write_randomized(call, disk, path, console);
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
