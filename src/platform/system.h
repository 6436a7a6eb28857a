// All that difbuild needs of the operating system. The programs pass the native one down from `main`; a test
// may pass its own. posix/ and windows/ each implement it.
#pragma once

#include <memory>
#include <string>

#include "platform/disk.h"
#include "platform/processes.h"
#include "platform/terminal.h"
#include "platform/watcher.h"

namespace difbuild {

// Thread-safe.
class System {
public:
    virtual ~System() = default;

    // The disk as seen from this absolute folder. If the folder is not there, nor is anything below it, and
    // nothing can be written there. If it is later replaced, open it again.
    virtual std::unique_ptr<Disk> open_disk(const std::string& folder) = 0;
    // Throws Error.
    virtual std::unique_ptr<Watcher> make_watcher(const std::string& folder, Watcher::Listener listener) = 0;
    virtual Clock& clock() = 0;
    virtual Processes& processes() = 0;
    virtual Terminal& terminal() = 0;

    // The folder that the program was started in, absolute. Throws Error.
    virtual std::string current_folder() const = 0;
    // The file that this program was started from, absolute. Empty if the system cannot tell.
    virtual std::string program_path() const = 0;
    // Empty if it is not set.
    virtual std::string variable(const char* name) const = 0;

    // From now on Ctrl-C and its like only set what `interrupted` returns; a second one ends the process.
    virtual void catch_interrupts() = 0;
    virtual bool interrupted() const = 0;
};

System& native_system();

}  // namespace difbuild
