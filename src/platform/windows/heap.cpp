#include "platform/heap.h"

// Replaces new and delete. Threads wait for each other in the system's heap, and a build allocates all the
// time.
#include <mimalloc-new-delete.h>

namespace difbuild {

// Windows grants huge pages only to an administrator.
void prepare_heap() {}

}  // namespace difbuild
