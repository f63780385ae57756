# Bash completion for typein. The options, commands and bundled programs are asked of typein itself.
# shellcheck shell=bash

_typein_offer() {
    mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen "$@" -- "$current")
}

_typein_offer_files() {
    compopt -o filenames 2>/dev/null
    _typein_offer "$1"
}

# Succeeds if the word is an option that takes a value.
_typein_takes_value() {
    [[ $1 == --* && $help == *" $1="* ]]
}

_typein() {
    local typein=${1/#\~/$HOME} current=${2#=} help word option='' command=''
    help=$("$typein" --help 2>/dev/null) || return
    COMPREPLY=()
    # Bash makes three words of --name=value.
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if [[ $option ]]; then
            [[ $word == = ]] || option=
        elif _typein_takes_value "$word"; then
            option=$word
        elif [[ $word != -* ]]; then
            command=${command:-$word}
        fi
    done
    if [[ $option ]]; then
        case $option in
        --dialect) _typein_offer -W 'auto gw 8k ibasic qbasic' ;;
        --arithmetic) _typein_offer -W 'microsoft ieee' ;;
        --engine) _typein_offer -W 'auto vm native' ;;
        --display) _typein_offer -W 'auto window terminal none' ;;
        --speed) _typein_offer -W 'auto pc full' ;;
        --seed) _typein_offer -W random ;;
        --root) _typein_offer_files -d ;;
        *) [[ $help != *" $option=FILE"* ]] || _typein_offer_files -f ;;
        esac
    elif [[ $current == -* ]]; then
        _typein_offer -W "$(grep -o -- '--[a-z-]*' <<<"$help")"
    elif [[ $command != programs ]]; then
        [[ $command ]] || _typein_offer -W "$(sed -n 's/^  typein \[\?\([a-z]\+\).*/\1/p' <<<"$help")"
        _typein_offer -W "$("$typein" programs | cut -d ' ' -f 1)"
        _typein_offer_files -f
    fi
}

complete -F _typein typein
