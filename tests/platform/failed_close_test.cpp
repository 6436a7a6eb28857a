// A network share may tell only when a file is closed that its bytes did not arrive. No local disk does that
// on request, so this program has its own `close`, which the real Disk then calls.
#ifdef __linux__

#include <doctest/doctest.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>

#include "base/diagnostics/diagnostic.h"
#include "platform/system.h"
#include "support/folder.h"

namespace {

std::atomic<bool> writes_get_lost = false;

}  // namespace

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
extern "C" int close(int descriptor) {
    const bool lost = writes_get_lost && (::fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_WRONLY;
    const auto result = static_cast<int>(::syscall(SYS_close, descriptor));
    if (!lost) return result;
    errno = EDQUOT;
    return -1;
}

namespace difbuild::test {

TEST_CASE("a file that fails to close is an error, and does not replace the old one") {
    const Folder folder;
    folder.write("file", "old");
    folder.write("other", "new");
    const std::unique_ptr<Disk> disk = native_system().open_disk(folder.path());
    writes_get_lost = true;
    CHECK_THROWS_WITH_AS(disk->write("file", "new"), doctest::Contains("quota"), Error);
    CHECK_THROWS_WITH_AS(disk->copy("other", "file"), doctest::Contains("quota"), Error);
    CHECK_THROWS_WITH_AS(disk->append("other", "more"), doctest::Contains("quota"), Error);
    writes_get_lost = false;
    CHECK(folder.read("file") == "old");
    CHECK(folder.files() == std::vector<std::string>{"file", "other"});
}

}  // namespace difbuild::test

#endif
