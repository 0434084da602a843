#!/bin/sh
# Puts Roundkeeper in the desktop's menu. Run it again if you move this folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
menu=${XDG_DATA_HOME:-$HOME/.local/share}/applications
mkdir -p "$menu"
{
    grep -v -e '^Exec=' -e '^Icon=' "$here/roundkeeper.desktop"
    printf 'Exec="%s/roundkeeper" %%f\nIcon=%s/roundkeeper.png\n' "$here" "$here"
} >"$menu/roundkeeper.desktop"
echo "Roundkeeper is in the menu."
