#!/usr/bin/env bash
# A static armhf BusyBox with only the listed options on, from Debian 12's source package.
#
#   build.sh OPTIONS_FILE FOLDER   writes FOLDER/busybox, and FOLDER/busybox.links with the path of each applet
#
# yocto.on and buildroot.on list the options that those two build systems switch on by default.
# Host packages: gcc gcc-arm-linux-gnueabihf libc6-dev-armhf-cross make bzip2
set -euo pipefail
# shellcheck source=test/rig/emulator.sh
. "$(dirname "$0")/../emulator.sh"

need arm-linux-gnueabihf-gcc gcc make bzip2
options=$(realpath "$1") output=$(realpath "$2") url=$(mirror) work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $url $SUITE main" >sources.list
private_apt "$work/apt" -o "Dir::Etc::sourcelist=$work/sources.list" -o Dir::Etc::sourceparts=/dev/null
apt-get "${APT[@]}" source --download-only busybox >&2
tar -xf busybox_*.orig.tar.bz2 --strip-components=1

make -s allnoconfig >/dev/null
# An option appears in .config only once the one that it depends on is set, hence the rounds.
for _ in 1 2 3; do
  { cat "$options"; echo STATIC; } | sed 's|.*|s/^# CONFIG_& is not set/CONFIG_&=y/|' | sed -i -f - .config
  sed -i '/^CONFIG_.*=\(0\|""\)$/d' .config
  { yes '' || true; } | make -s oldconfig >/dev/null 2>&1
done
make -s -j"$(nproc)" CROSS_COMPILE=arm-linux-gnueabihf- busybox busybox.links >build.log 2>&1 ||
  die "$(tail -n 20 build.log)"
cp busybox busybox.links "$output"
