// The subcommands, in the order of --help. Each line names a function `Command NAME()` in namespace difbuild.
COMMAND(watch_command)
COMMAND(deps_command)
COMMAND(users_command)
COMMAND(explain_command)
COMMAND(graph_command)
COMMAND(check_command)
COMMAND(clean_command)
COMMAND(randomize_command)
