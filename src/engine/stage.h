// What a stage is given. It can reach only what its rule declares for it and what it asks of the FileView,
// and all of that is in its key, so a forgotten dependency cannot be written. Reaching for anything else
// throws std::logic_error. docs/rules.md describes the declarations.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/data/byte_sink.h"
#include "base/data/memo.h"
#include "base/data/serial.h"
#include "base/diagnostics/diagnostic.h"
#include "base/file_view.h"
#include "engine/graph/options.h"

namespace difbuild {

// A file that a target consumes, as `deps` and `users` show it.
struct Dependency {
    std::string kind;                 // "texture", "wad", "prefab", ...
    std::string name;                 // As the user wrote it.
    std::optional<std::string> path;  // None if it was not found.
    std::vector<std::string> tried;   // Where it was looked for in vain.
};

// One file of an output that is a folder or a set of files.
struct NamedFile {
    // A path with '/'. It is relative to the output if that is a folder, and else to the output's folder.
    std::string name;
    Bytes bytes;
};

// A value that was given as a part, without its type.
struct PartValue {
    std::shared_ptr<const void> value;
    const std::type_info* type = nullptr;
    void (*encode)(const void* value, ByteSink&) = nullptr;
};
using PartDecoder = std::shared_ptr<const void> (*)(ByteView);
template <class T>
std::shared_ptr<const void> decode_part(ByteView bytes) {
    return std::make_shared<T>(decode<T>(bytes));
}

// Stages pass their results on as parts. A part is a value or some bytes, with a name such as a map's
// "lights". Each is hashed by itself, so a stage runs again only if a part that it needs has changed. A value
// reaches later stages as it is; it is decoded only if it comes from a stored result.
//
// A scope is what parts belong to: a target (one .dif), one of its sources (one map), or an item in a list of
// a source (one door). An item also sees its source's parts, and a source its target's. Reading is
// thread-safe; giving and reporting are not.
class Scope {
public:
    virtual ~Scope() = default;

    // For the parts in the stage's `needs`. The part "source" is the source file's bytes.
    virtual bool has(std::string_view name) const = 0;
    virtual ByteView part(std::string_view name) const = 0;
    // The value itself, for a memo to hold. If this is the pointer that a memo has, the part is unchanged.
    // The reverse is usual too, but not certain.
    template <class T>
    std::shared_ptr<const T> share(std::string_view name) const {
        return std::static_pointer_cast<const T>(value_of(name, typeid(T), decode_part<T>));
    }
    // Valid until the stage returns.
    template <class T>
    const T& view(std::string_view name) const {
        return *share<T>(name);
    }
    // A copy, for a stage that changes it.
    template <class T>
    T get(std::string_view name) const {
        return view<T>(name);
    }
    // Those in the stage's `options`, with this source's overrides.
    virtual const Options& options() const = 0;
    // The stage must have "source-path" in its `needs`. For a target, this is its first source's path.
    virtual const std::string& source_path() const = 0;
    // The items of a list in the stage's `needs`.
    virtual std::vector<Scope*> items(std::string_view list) = 0;

    // For the parts in the stage's `gives`; it need not give them all. One that is named in the rule's
    // `outputs` is written to that file.
    virtual void give(std::string_view name, Bytes bytes) = 0;
    template <class T>
    void give_value(std::string_view name, T value) {
        const auto encode_given = [](const void* given, ByteSink& sink) {
            serial::write(sink, *static_cast<const T*>(given));
        };
        give_untyped(name, {std::make_shared<T>(std::move(value)), &typeid(T), encode_given});
    }
    // For an output that is a folder, or that the rule marks as `many`. A later stage reads the part as
    // a std::vector<NamedFile>.
    virtual void give_files(std::string_view name, std::vector<NamedFile> files) = 0;
    // Adds an item to a list in the stage's `gives`; give it parts through the result. Only for a source.
    virtual Scope& add_item(std::string_view list) = 0;

    // An empty `file` means this scope's source, and anchors are resolved with its part "places". An error
    // fails the target, but the parts that were given still reach later stages, so that these can report too.
    virtual Diagnostics& diagnostics() = 0;

private:
    virtual std::shared_ptr<const void> value_of(std::string_view name, const std::type_info& type,
                                                 PartDecoder decoder) const = 0;
    virtual void give_untyped(std::string_view name, PartValue value) = 0;
};

// One run of a stage, on the scope that its `each` names. The FileView is thread-safe.
class Stage : public Scope, public FileView {
public:
    // For a stage that runs once for the target: its sources, in order.
    virtual std::vector<Scope*> sources() = 0;
    // The path of the output with this name, or of the first. The stage must have "output-path" in its
    // `needs`.
    virtual const std::string& output_path(std::string_view name = {}) const = 0;

    // A file that is read is a dependency in any case. This adds the kind and the name that `deps` shows for
    // it, or records a file that was not found.
    virtual void depend(Dependency dependency) = 0;
    // What the target that makes this output consumed, without `tried`, and then, with the kind "part", each
    // file of its `many` outputs. Empty for any other file.
    virtual std::vector<Dependency> dependencies_of(const std::string& output) = 0;
    // For `explain`, which says "SUBJECT was OLD, is NEW" when the value changes.
    virtual void fact(std::string subject, std::string value) = 0;

    // What this stage left in its last run on this scope. Not thread-safe.
    virtual Memo& memo() = 0;
};

// May throw Error, which fails the stage.
using StageFunction = void (*)(Stage&);

}  // namespace difbuild
