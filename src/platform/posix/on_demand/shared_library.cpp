#include "platform/posix/on_demand/shared_library.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include "base/diagnostics/diagnostic.h"

namespace difbuild {

SharedLibrary::SharedLibrary(const char* file)
    : file_(file), handle_(::dlopen(file, RTLD_LAZY | RTLD_LOCAL)) {
    if (handle_ == nullptr) throw Error(fmt::format("cannot load {}; install it ({})", file, ::dlerror()));
}

void* SharedLibrary::symbol(const char* name) const {
    void* address = ::dlsym(handle_, name);
    if (address == nullptr) throw Error(fmt::format("{} has no {}; install a newer one", file_, name));
    return address;
}

}  // namespace difbuild
