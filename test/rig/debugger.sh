#!/usr/bin/env bash
# Puts into DIR what the tests of debugging need: Debian's gdbserver and scp for the emulated board, with the libraries
# that the board lacks, and Eclipse CDT's debug adapter for the editor. Nothing is installed.
#
#   debugger.sh DIR
set -euo pipefail
# shellcheck source=test/rig/emulator.sh
. "$(dirname "$0")/emulator.sh"

DIR=$(realpath -m "$1")
work=$DIR/build.tmp
rm -rf "$DIR"
private_apt "$work"
unpack "$work" gdbserver openssh-client libstdc++6 libc6
mkdir -p "$DIR"/board/{lib,usr/bin} "$DIR/adapter"
cd "$DIR/board"
cp "$work"/pkg/usr/bin/{gdbserver,scp} usr/bin/
copy_libraries "$work/pkg" libstdc++.so.6 libm.so.6
tar -cf ../board.tar lib/* usr/bin/*
rm -rf "$work"

cd "$DIR/adapter"
echo '{ "private": true }' >package.json
# Its install script only builds a terminal for programs that run on this computer.
npm install --ignore-scripts --no-audit --no-fund --loglevel=error cdt-gdb-adapter@1.7.0
