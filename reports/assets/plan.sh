# shellcheck shell=sh disable=SC2154
# The rest is the same for every plan. `operation N` sets:
#   kind, from, to       move or copy the file `from`, or write the text `from`, to the file `to`
#   maker, vacater       the earlier operations that provide `from` and that clear `to`, or 0
#   refiller             the later operation that puts another file at `from`, or 0
#   successors           the later operations that can only have run after this one
# Whether an operation is done is read from the files, so a run that was cut short can be finished or undone.

folder_mark=.made-by-jarclash

say() {
    printf '%s\n' "$*" | LC_ALL=C tr '\001-\011\013-\037\177' '[?*]'
}

refuse() {
    say "$0: $*" >&2
    exit 1
}

exists() {
    [ -e "$1" ] || [ -L "$1" ]
}

# A write leaves one of these two beside its file.
choose() {
    operation "$1"
    original=$to.before-jarclash-$1
    absence=$to.absent-before-jarclash-$1
}

is_done() (
    [ "$1" -gt 0 ] || exit 0
    choose "$1"
    for successor in $successors; do
        if is_done "$successor"; then exit 0; fi
    done
    case $kind in
    move) exists "$to" && ! exists "$from" ;;
    copy) cmp -s -- "$from" "$to" ;;
    write) exists "$original" || exists "$absence" ;;
    esac
)

need_writable_folder() {
    folder=${1%/*}
    while [ -n "$folder" ] && ! exists "$folder"; do folder=${folder%/*}; done
    if [ ! -d "$folder/" ] || [ ! -w "$folder/" ]; then refuse "cannot write in $folder/; nothing was changed"; fi
}

need_absent() {
    if exists "$1"; then refuse "$1 is in the way, and is never overwritten; nothing was changed"; fi
}

check_apply() {
    if [ "$kind" != write ] && is_done "$maker" && ! exists "$from"; then
        refuse "$from is gone; scan again. Nothing was changed"
    fi
    if [ "$kind" != write ] && is_done "$vacater"; then need_absent "$to"; fi
    if [ "$kind" = move ]; then need_writable_folder "$from"; fi
    need_writable_folder "$to"
}

# A later move can look done only because some other file has its target's name.
check_has_left() {
    if [ "$kind" = move ] && exists "$from" && { [ "$refiller" = 0 ] || ! is_done "$refiller"; }; then
        refuse "there is a file both at $from and where the plan moves it; nothing was changed"
    fi
}

rename() {
    if exists "$2"; then refuse "$2 has just appeared, and is never overwritten"; fi
    mv -- "$1" "$2"
}

check_undo() {
    if [ "$kind" = move ]; then need_writable_folder "$from"; fi
    need_writable_folder "$to"
}

make_folder() {
    if [ -n "$1" ] && [ ! -d "$1" ]; then
        make_folder "${1%/*}"
        mkdir -- "$1"
        : >"$1/$folder_mark"
    fi
}

# Only a folder that this script made, and that holds nothing else.
remove_folder() {
    if [ -f "$1/$folder_mark" ] && [ "$(ls -A -- "$1")" = "$folder_mark" ]; then
        rm -- "$1/$folder_mark"
        rmdir -- "$1"
        remove_folder "${1%/*}"
    fi
}

# Jars are often hard links, so a file is only ever renamed, never written into.
apply() {
    make_folder "${to%/*}"
    partial=$to.jarclash-$$
    case $kind in
    move)
        rename "$from" "$to"
        say "moved $from to $to"
        ;;
    copy)
        cp -- "$from" "$partial"
        rename "$partial" "$to"
        say "copied $from to $to"
        ;;
    write)
        if [ -f "$to" ]; then cp -p -- "$to" "$partial"; fi # for its permissions: it may hold passwords
        if [ -f "$partial" ]; then chmod u+w "$partial"; fi
        printf '%s' "$from" >"$partial"
        if exists "$to"; then rename "$to" "$original"; else : >"$absence"; fi
        rename "$partial" "$to"
        say "wrote $to"
        ;;
    esac
}

undo() {
    case $kind in
    move)
        rename "$to" "$from"
        say "moved $to back to $from"
        ;;
    copy)
        rm -f -- "$to"
        say "removed the copy $to"
        ;;
    write)
        if printf '%s' "$from" | cmp -s -- - "$to"; then
            rm -f -- "$to"
        elif exists "$to"; then
            rename "$to" "$to.edited-$$"
            say "kept your later edits as $to.edited-$$"
        fi
        if exists "$original"; then rename "$original" "$to"; else rm -- "$absence"; fi
        say "restored $to"
        ;;
    esac
    remove_folder "${to%/*}"
}

# A file that has taken a moved one's place makes the move look as if it had never run.
check_place_is_free() {
    if [ "$kind" = move ] && is_done "$vacater" && exists "$to"; then need_absent "$from"; fi
}

pending='' finished='' number=1
while [ "$number" -le "$operation_count" ]; do
    if is_done "$number"; then finished="$number $finished"; else pending="$pending $number"; fi
    number=$((number + 1))
done

for number in $finished; do choose "$number"; check_has_left; done

case $#:${1-} in
0: | 1:apply)
    for number in $pending; do choose "$number"; check_apply; done
    for number in $pending; do choose "$number"; apply; done
    if [ -n "$finished" ] && [ -z "$pending" ]; then say "Already applied; nothing was changed."; fi
    if [ -n "$finished$pending" ]; then say "To revert: sh $0 undo"; fi
    print_notes
    ;;
1:undo)
    for number in $pending; do choose "$number"; check_place_is_free; done
    for number in $finished; do choose "$number"; check_undo; done
    for number in $finished; do choose "$number"; undo; done
    if [ -z "$finished" ]; then say "Nothing to undo."; fi
    ;;
*)
    say "usage: sh $0 [undo]" >&2
    exit 2
    ;;
esac
