// What platform/disk.h promises, tried on the real disk.
#include <doctest/doctest.h>

#include <fstream>
#include <future>
#include <set>

#include "base/diagnostics/diagnostic.h"
#include "platform/system.h"
#include "support/folder.h"

namespace difbuild::test {
namespace {

using Names = std::vector<std::string>;

struct RealDisk : Folder {
    std::unique_ptr<Disk> disk = native_system().open_disk(path());
};

}  // namespace

TEST_CASE("temporary names differ even where the machine's name and the process's number do not") {
    std::set<std::string> names;
    for (int i = 0; i < 1000; ++i) names.insert(temporary_name("builder", 1));
    CHECK(names.size() == 1000);
    CHECK(is_temporary_name(*names.begin()));
    CHECK(writer_of_temporary(*names.begin(), "builder") == 1);
    CHECK(writer_of_temporary(*names.begin(), "another") == 0);
    CHECK_FALSE(is_temporary_name("notes.tmp"));
}

TEST_CASE_FIXTURE(RealDisk, "another machine's temporary file is never taken for abandoned") {
    CHECK_FALSE(disk->is_abandoned_temporary(temporary_name("a machine of another name", 0x7FFFFFF0)));
}

TEST_CASE_FIXTURE(RealDisk, "threads that write one file leave one whole version, and no temporary file") {
    constexpr std::size_t size = 100'000;
    std::vector<std::future<void>> writers;
    for (const char letter : {'a', 'b', 'c', 'd'}) {
        writers.push_back(std::async(std::launch::async, [this, letter] {
            for (int i = 0; i < 10; ++i) disk->write("new/folder/file", Bytes(size, letter));
        }));
    }
    for (std::future<void>& writer : writers) CHECK_NOTHROW(writer.get());
    const Bytes bytes = read("new/folder/file");
    CHECK((bytes == Bytes(size, bytes.at(0))));
    CHECK(files() == Names{"new/folder/file"});
}

TEST_CASE_FIXTURE(RealDisk, "a write that fails names the path, and leaves nothing behind") {
    write("taken/inside", "mine");
    for (const std::string target : {"taken", "taken/inside/below"}) {
        std::string named;
        try {
            disk->write(target, "new");
        } catch (const Error& error) {
            named = error.diagnostic().file;
        }
        CHECK(named == target);
    }
    CHECK(files() == Names{"taken/inside"});
}

TEST_CASE_FIXTURE(RealDisk, "what is not there has no stamp, and can be neither read nor listed") {
    write("file", "x");
    const auto ignore = [](std::string_view, FileKind) {};
    CHECK_FALSE(disk->stamp("missing").exists());
    CHECK_THROWS_AS(disk->read("missing"), Error);
    CHECK_THROWS_AS(disk->list("missing", ignore), Error);
    CHECK_THROWS_AS(disk->list("file", ignore), Error);
    CHECK(disk->remove_file("missing"));
}

TEST_CASE_FIXTURE(RealDisk, "a copy keeps the time, and a replaced file has a new stamp at once") {
    disk->write("file", "one");
    const Stamp before = disk->stamp("file");
    disk->copy("file", "kept/file");
    CHECK(read("kept/file") == "one");
    CHECK(disk->stamp("kept/file").modified == before.modified);
    disk->write("file", "two");
    CHECK(disk->stamp("file") != before);
}

TEST_CASE_FIXTURE(RealDisk, "a file that is missing, or open for writing, is not taken for closed") {
    CHECK_FALSE(disk->is_closed("hut.map"));
    std::ofstream file(*this / "hut.map");
    file << "half" << std::flush;
    CHECK_FALSE(disk->is_closed("hut.map"));
    // Not every file system can tell.
    const bool can_tell = disk->is_being_written("hut.map");
    file.close();
    CHECK(disk->is_closed("hut.map") == can_tell);
}

TEST_CASE_FIXTURE(RealDisk, "readers share a folder's lock, and a writer has it alone") {
    disk->make_folders("state");
    std::unique_ptr<FolderLock> lock = disk->try_lock("state", false);
    CHECK(disk->try_lock("state", false) != nullptr);
    CHECK(disk->try_lock("state", true) == nullptr);
    lock.reset();
    lock = disk->try_lock("state", true);
    CHECK(lock != nullptr);
    CHECK(disk->try_lock("state", false) == nullptr);
}

}  // namespace difbuild::test
