#include "platform/heap.h"

// Replaces new and delete. Threads wait for each other in the system's heap, and a build allocates all the
// time.
#include <mimalloc-new-delete.h>

namespace difbuild {

// Windows grants huge pages only to an administrator. The next best is to keep the pages that we have had.
void prepare_heap() {
    mi_option_disable(mi_option_allow_decommit);
}

}  // namespace difbuild
