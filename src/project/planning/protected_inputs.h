// Which files are inputs, and so may never be written over. The engine's SafeWriter enforces what this
// decides.
#pragma once

#include "engine/files/file_tree.h"
#include "project/manifest/manifest.h"

namespace difbuild {

// What a file of this name is to a level designer: "a map", "a texture" and so on. Null for any other file.
const char* input_kind(std::string_view path);
// Whether difbuild keeps this path for itself: the manifest, or anything in its own two folders.
bool is_reserved(std::string_view path);

// Throws an Error at the entry's place in the manifest.
[[noreturn]] void refuse_input(const Entry& entry, const std::string& path, std::string_view kind);
// For the output of a target that has this place among its rule's. If the user's file there is plainly an
// input, this throws Error. If it may as well be an output that the state has forgotten, the build is left to
// refuse it, which it does unless the new output is equal to it.
void guard_output(const Entry& entry, std::size_t place, File& output, const Disk& disk);

}  // namespace difbuild
