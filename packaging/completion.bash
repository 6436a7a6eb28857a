# Bash completion for difbuild and map2dif. It reads their --help, so it knows every command, option and choice.

_difbuild() {
    # shellcheck disable=SC2034 # _init_completion sets them all.
    local cur prev words cword split
    _init_completion -s || return

    local program=$1 help commands word
    __expand_tilde_by_ref program
    help=$("$program" --help 2>/dev/null) || return
    commands=$(sed -n '/^Commands/,/^$/s/^  \([^ ]*\).*/\1/p' <<<"$help")
    for word in "${words[@]:1:cword-1}"; do
        grep -qxF -e "$word" <<<"$commands" || continue
        help=$("$program" "$word" --help 2>/dev/null)
        commands=$(sed -n 's/^  [A-Z]* \([a-z|-]\+\)\( .*\)\?$/\1/p' <<<"$help" | tr '|' ' ')
        break
    done

    # One option a line: its names, then what it takes.
    local options takes
    options=$(sed -n 's/^ \{2,6\}\(-[^ ]*\(, -[^ ]*\)*\( [^ ]\+\)\?\)\( .*\)\?$/\1/p' <<<"$help" | tr -d ,)
    takes=$(awk -v name="$prev" '$NF !~ /^-/ { for (i = 1; i < NF; i++) if ($i == name) print $NF }' <<<"$options")

    if [[ $takes == DIR || $prev == -C ]]; then
        _filedir -d
    elif [[ $takes == *[a-z\|]* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "${takes//|/ }" -- "$cur")
    elif [[ $takes ]]; then
        _filedir
    elif [[ $cur == -* ]]; then
        mapfile -t COMPREPLY < <(compgen -W "$(grep -o -e '--[^ ]*' <<<"$options")" -- "$cur")
    elif [[ $program == *map2dif ]]; then
        _filedir map
    else
        mapfile -t COMPREPLY < <(compgen -W "$commands" -- "$cur")
        _filedir
    fi
}

complete -F _difbuild difbuild map2dif
