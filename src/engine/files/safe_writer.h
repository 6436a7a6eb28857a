// The one way in which difbuild writes or removes a file among the user's. It keeps two rules:
//
// 1. A file that difbuild did not write, or that has changed since, is the user's. Before it is replaced,
//    a copy goes to the same path under .difbuild-replaced, and when ours is removed, that copy comes back.
//    A read-only file is left alone.
// 2. An input is never written over.
#pragma once

#include <optional>

#include "base/data/hash.h"
#include "base/diagnostics/diagnostic.h"
#include "platform/disk.h"

namespace difbuild {

inline constexpr const char* replaced_folder = ".difbuild-replaced";

// What stands for a file's content where there is none to hash.
inline constexpr Hash no_file{};
inline constexpr Hash not_a_readable_file{1, 0};

Hash hash_on_disk(const Disk& disk, const std::string& path, const Stamp& stamp);

// Paths are relative to the disk's folder. Every call throws an Error that names the file, and then has
// changed nothing.
class SafeWriter {
public:
    // Is asked only about a file of the user's. Returns what input it is, as in "a map", or else nothing.
    using InputTest = std::function<std::optional<std::string>(const std::string& path)>;
    // The note for the user, if a file of theirs was moved aside.
    using Kept = std::optional<Diagnostic>;

    explicit SafeWriter(Disk& disk, InputTest input_test = {})
        : disk_(disk), input_test_(std::move(input_test)) {}

    // For a caller that knows whether the file that is there, if any, is ours.
    Kept write(const std::string& path, ByteView bytes, bool ours);
    // Removes the file if it is ours. If the place is then empty, the user's latest file is put back; returns
    // whether one was.
    bool remove(const std::string& path, bool ours);
    // Writes only if nothing is there, and returns whether it did.
    bool create(const std::string& path, ByteView bytes);
    // Where the user's latest file from this path is kept.
    std::optional<std::string> kept_copy(const std::string& path) const;

    // For a file of which the build's state has no record, such as a picture or a trace. A log says whose it
    // is. The log needs .difbuild or .difbuild-replaced to lie in, since neither is made for its sake.
    Kept write_logged(const std::string& path, ByteView bytes);
    void log(const std::string& path, const Hash& hash);
    bool is_logged(const std::string& path) const;
    // Throws if `write_logged` would refuse, so that a command can find out before it writes anything.
    void check_logged(const std::string& path) const;

private:
    void check(const std::string& path, bool ours) const;
    std::string keep(const std::string& path);
    int versions_kept(const std::string& path) const;

    Disk& disk_;
    InputTest input_test_;
};

// The error for a path that would write over an input, such as "a map".
Error overwrites_input(const std::string& path, std::string_view input);

}  // namespace difbuild
