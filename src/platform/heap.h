#pragma once

namespace difbuild {

// Asks for the start of this thread's heap to be in huge pages, and to stay ours when freed. A build is over
// so soon that taking memory from the system 4 KiB at a time would be an eighth of it.
void prepare_heap();

}  // namespace difbuild
