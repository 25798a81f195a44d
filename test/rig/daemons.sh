#!/usr/bin/env bash
# Unpacks Debian's adbd, from backports, and the BusyBox that has telnetd into DIR. Nothing is installed.
#
#   daemons.sh DIR
set -euo pipefail
rm -rf "$1"
mkdir -p "$1"/apt/{lists/partial,archives/partial}
cd "$1"
# shellcheck disable=SC2016 # apt fills in $(REPO_URI).
url=$(apt-get indextargets --no-release-info --format '$(RELEASE) $(REPO_URI)' | awk '$1 == "bookworm" { print $2; exit }')
for suite in bookworm bookworm-backports; do
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $url $suite main"
done >apt/sources.list
apt=(apt-get -qq -o "Dir::Etc::sourcelist=$PWD/apt/sources.list" -o Dir::Etc::sourceparts=- -o APT::Sandbox::User=root
  -o "Dir::State::lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt")
"${apt[@]}" update
"${apt[@]}" download -t bookworm-backports adbd android-lib{base,boringssl,cutils,log} libprotobuf32 libbrotli1 busybox-static
for package in *.deb; do dpkg -x "$package" .; done
rm -rf apt ./*.deb

# adbd asks for no key and also listens on vsock, which a network namespace does not contain. So it is given none.
gcc -shared -fPIC -o no-vsock.so -x c - <<'C'
#include <errno.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>
int socket(int domain, int type, int protocol) {
  if (domain != AF_VSOCK) return syscall(SYS_socket, domain, type, protocol);
  errno = EAFNOSUPPORT;
  return -1;
}
C
