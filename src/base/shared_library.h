// A library that is loaded when it is first needed. Linked in the usual way, libcurl and libzip would bring
// some thirty others with them, and take longer to load than a build with nothing to do takes to run.
#pragma once

namespace difbuild {

class SharedLibrary {
public:
    // It stays loaded. These throw Error.
    explicit SharedLibrary(const char* file);
    void* symbol(const char* name) const;

private:
    const char* file_;
    void* handle_;
};

// Declares a member that stands for the C function of its name, in a class that has a member `library`.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define DIFBUILD_IMPORT(name) \
    decltype(&::name) name = reinterpret_cast<decltype(&::name)>(library.symbol(#name))
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace difbuild
