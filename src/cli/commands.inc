// The subcommands, in the order of --help. Each line names a function `Command NAME()` in namespace difbuild.
