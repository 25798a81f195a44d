#!/usr/bin/env bash
# The board of board.sh, with BusyBox and the boot scripts as Yocto or Buildroot ships them. board.sh starts it.
#
#   lean-board.sh yocto|buildroot BASE DIR   write an image to DIR, from the one that board.sh built in BASE
#
# Its only programs are the applets of that BusyBox, Dropbear and the two sample daemons. Yocto's BusyBox has no init,
# so that board also has SysVinit's init, shutdown and halt, as Yocto's images do.
# Host packages: cpio, and those of busybox/build.sh
set -euo pipefail
HERE=$(dirname "$(realpath "$0")")
# shellcheck source=test/rig/emulator.sh
. "$HERE/emulator.sh"

# $1 is the pattern of the scripts to start.
write_rcs() {
  local load_modules
  load_modules=$(grep insmod etc/init.d/rcS)
  cat >etc/init.d/rcS <<EOF
#!/bin/sh
hostname board
$load_modules
ip link set lo up
ip addr add 10.0.2.15/24 dev eth0
ip link set eth0 up
dropbear
for i in $1; do \$i start; done
EOF
}

# Buildroot's scripts have no "status", and name the PID file after the program. $1 is the script, $2... its program.
write_buildroot_script() {
  cat >"etc/init.d/$1" <<EOF
#!/bin/sh
DAEMON="${2##*/}"
PIDFILE="/var/run/\$DAEMON.pid"
start() {
  printf 'Starting %s: ' "\$DAEMON"
  start-stop-daemon -b -m -S -q -p "\$PIDFILE" -x $2 -- ${*:3} && echo OK || { echo FAIL; return 1; }
}
stop() {
  printf 'Stopping %s: ' "\$DAEMON"
  start-stop-daemon -K -q -p "\$PIDFILE" && rm -f "\$PIDFILE" && echo OK || { echo FAIL; return 1; }
}
case "\$1" in
  start|stop) "\$1" ;;
  restart|reload) stop; sleep 1; start ;;
  *) echo "Usage: \$0 {start|stop|restart|reload}"; exit 1 ;;
esac
EOF
}

buildroot() {
  write_rcs '/etc/init.d/S??*'
  rm -r etc/init.d/{sensord,webui} var/log
  ln -s ../tmp var/log
  write_buildroot_script S01syslogd /sbin/syslogd -n
  write_buildroot_script S50sensord /usr/bin/sensord
  write_buildroot_script S50webui /usr/bin/webui
  printf '%s\n' NAME=Buildroot ID=buildroot 'PRETTY_NAME="Buildroot test board"' >etc/os-release
}

yocto() {
  local name
  private_apt "$WORK"
  unpack "$WORK" sysvinit-core libselinux1 libpcre2-8-0
  copy_libraries "$WORK/pkg" libselinux.so.1 libpcre2-8.so.0
  cp "$WORK"/pkg/sbin/{init,shutdown,halt} sbin/
  ln -sf halt sbin/reboot
  ln -sf halt sbin/poweroff
  cat >etc/inittab <<'EOF'
id:5:initdefault:
si::sysinit:/etc/init.d/rcS
l0:0:wait:/sbin/poweroff -d -f
l6:6:wait:/sbin/reboot -d -f
AMA0:12345:respawn:/sbin/getty -L 115200 ttyAMA0 vt100
EOF
  write_rcs '/etc/rc5.d/S*'
  cat >etc/init.d/syslog <<'EOF'
#!/bin/sh
case "$1" in
  start) start-stop-daemon -S -b -n syslogd -a /sbin/syslogd -- -n -O /var/log/messages ;;
  stop) start-stop-daemon -K -n syslogd ;;
  restart) "$0" stop; "$0" start ;;
  *) echo "Usage: syslog { start | stop | restart }" >&2; exit 1 ;;
esac
EOF
  rmdir var/log
  mkdir -p var/volatile/log etc/rc5.d
  ln -s volatile/log var/log
  ln -s ../init.d/syslog etc/rc5.d/S20syslog
  for name in sensord webui; do
    sed -i "s|^name=[^;]*|name=$name|" "etc/init.d/$name"
    ln -s "../init.d/$name" "etc/rc5.d/S50$name"
  done
  : >var/run/utmp
  printf '%s\n' ID=poky 'NAME="Poky"' 'PRETTY_NAME="Poky test board"' >etc/os-release
}

[[ $# == 3 && $1 =~ ^(yocto|buildroot)$ ]] || die "usage: lean-board.sh yocto|buildroot BASE DIR"
need cpio gzip
BASE=$(realpath "$2") DIR=$(realpath -m "$3") WORK=$(mktemp -d)
trap 'rm -rf "$WORK"' EXIT
mkdir -p "$DIR" "$WORK/root"
"$HERE/busybox/build.sh" "$HERE/busybox/$1.on" "$WORK"

umask 022
cd "$WORK/root"
gzip -dc "$BASE/initrd.gz" | cpio --quiet -id
cp "$WORK/busybox" bin/busybox
while read -r applet; do ln -s /bin/busybox ".$applet"; done <"$WORK/busybox.links"
mkdir run
cat >init <<'EOF'
#!/bin/sh
mount -t proc proc /proc
mount -t sysfs sysfs /sys
mount -t devtmpfs devtmpfs /dev
mkdir -p /dev/pts && mount -t devpts devpts /dev/pts
exec /sbin/init
EOF
"$1"
chmod +x etc/init.d/*
find . | cpio --quiet -o -H newc -R 0:0 | gzip >"$DIR/initrd.gz"
cp "$BASE"/{vmlinuz,id_ed25519} "$DIR"
