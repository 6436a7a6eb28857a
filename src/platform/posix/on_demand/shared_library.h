// A library that is loaded when it is first called. Linked in the usual way, libcurl and libzip bring some
// thirty others with them, and double the time that the program takes to start; docs/performance.md has the
// figures.
//
// The files beside this one define each function that we use under the library's own name, so callers include
// the library's header and know nothing of this. A function that has no line there fails to link.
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

// The real function of this name, from the SharedLibrary that `library()` returns.
// NOLINTNEXTLINE(bugprone-macro-parentheses)
#define DIFBUILD_REAL(name) reinterpret_cast<decltype(&::name)>(library().symbol(#name))

}  // namespace difbuild
