#include "project/manifest/schema.h"

#include "cli/building/workspace.h"

namespace difbuild {
namespace {

// The manifest is not read, since one with a mistake is when the schema is wanted most.
int run_schema(const Invocation& invocation) {
    System& system = invocation.system;
    const auto disk = system.open_disk(find_root(*invocation.open_disk(), invocation.folder));
    State state({*disk, system.clock(), system.processes()}, State::Access::none, {});
    FileTree tree(state);
    Console(system, false).say(manifest_schema(load_rules(tree)));
    return exit_done;
}

}  // namespace

Command schema_command() {
    return {.name = "schema",
            .summary = "Prints the manifest's JSON Schema for editors, with this project's own rules",
            .examples = {"difbuild schema > difbuild.schema.json"},
            .run = run_schema};
}

}  // namespace difbuild
