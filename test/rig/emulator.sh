# shellcheck shell=bash
# What the scripts of the emulated boards share. They source this file, and set DIR.

PASSWORD=board
SUITE=bookworm

die() { echo "${0##*/}: $*" >&2; exit 1; }
need() { for tool; do command -v "$tool" >/dev/null || die "$tool is not installed"; done; }

# Print the mirror from which the host gets Debian 12.
mirror() {
  # shellcheck disable=SC2016 # apt expands this
  apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' "Codename: $SUITE" | sed -n 1p | grep . ||
    die "apt knows no mirror of Debian $SUITE; run 'apt-get update'"
}

# Set APT to options for armhf packages, with apt's state in $1 so that the host's is not touched.
private_apt() {
  local work=$1; shift
  mkdir -p "$work"/{lists/partial,cache/archives/partial}
  : >"$work/status"
  APT=(-qq -o "Dir::State=$work" -o "Dir::State::lists=$work/lists" -o "Dir::State::status=$work/status"
    -o "Dir::Cache=$work/cache" -o APT::Architecture=armhf -o APT::Architectures=armhf
    -o "APT::Sandbox::User=$(id -un)" "$@")
  apt-get "${APT[@]}" update >&2
}

# Unpack the armhf packages $2... into $1/pkg.
unpack() {
  local work=$1 deb; shift
  mkdir -p "$work"/{debs,pkg}
  (cd "$work/debs" && apt-get "${APT[@]}" download "$@" >&2)
  for deb in "$work"/debs/*.deb; do dpkg-deb -x "$deb" "$work/pkg"; done
}

# Copy the armhf libraries $2... from the unpacked packages in $1 to ./lib.
copy_libraries() {
  local pkg=$1 name; shift
  for name; do cp -L "$(find "$pkg" -path '*/arm-linux-gnueabihf/*' -name "$name" -print -quit)" "lib/$name"; done
}

# A daemon that writes a line to its own log twice a minute.
write_daemons() {
  cat >usr/bin/sensord <<'EOF'
#!/bin/sh
while :; do echo "$(date '+%F %T') INFO ${0##*/} alive" >>"/var/log/${0##*/}.log"; sleep 30; done
EOF
  cp usr/bin/{sensord,webui}
  chmod +x usr/bin/{sensord,webui}
}

write_samples() {
  local i
  mkdir -p data/logs
  printf '%s\n' 'INFO boot complete' 'WARN temperature 81C' 'ERROR i2c timeout on bus 1' >data/logs/app.log
  echo 'INFO previous boot' >data/logs/app.log.1
  echo 'name with spaces' >'data/logs/old run.log'
  echo '温度正常' >'data/logs/测试日志.log'
  printf 'no newline' >data/logs/no-newline.txt
  for i in {1..320}; do printf '%04d INFO sample %046d\n' "$i" "$i"; done >data/logs/20k.log # 20480 bytes
  for i in {0..255}; do printf '%b' "\\0$(printf %03o "$i")"; done >data/all-bytes.bin
}

# Print the pid of instance $1, if that pid is still the QEMU started from DIR.
pid_of() {
  local pid
  pid=$(cat "$DIR/$1.pid" 2>/dev/null) &&
    grep -qzxF "$DIR/$1.pid" "/proc/$pid/cmdline" 2>/dev/null && echo "$pid"
}

# Start the emulator $2... as instance $1. Everything the console prints is copied to DIR/$1.log.
emulate() {
  local name=$1; shift
  "$@" -nodefaults -display none -chardev "pty,id=con,logfile=$DIR/$name.log" -serial chardev:con \
    -daemonize -pidfile "$DIR/$name.pid" </dev/null >"$DIR/$name.out" 2>&1
}

pty_of() { grep -o '/dev/pts/[0-9]*' "$DIR/$1.out"; }

# Call the function $2 with each port of the range $1 as PORT, until one is free. QEMU exits if it cannot bind, so
# this is free of races.
on_free_port() {
  local range=$1; shift
  for PORT in $(seq "${range%-*}" "${range#*-}"); do
    "$@" && return
    grep -q 'host forwarding' "$DIR/linux.out" || die "$(cat "$DIR/linux.out")"
  done
  die "no free port in $range"
}

# Wait until the command $2... succeeds, for as long as instance $1 runs.
await() {
  local name=$1 deadline=$((SECONDS + ${BOARD_TIMEOUT:-300})); shift
  until "$@"; do
    if ! pid_of "$name" >/dev/null || ((SECONDS > deadline)); then
      halt "$name"
      die "$name did not come up; see $DIR/$name.log"
    fi
    sleep 0.2
  done
}

has_printed() { grep -qaE "$2" "$DIR/$1.log"; }

print_login() {
  printf '{"pty":"%s","host":"127.0.0.1","sshPort":%d,"user":"root","password":"%s","key":"%s","pid":%d}\n' \
    "$(pty_of linux)" "$PORT" "$PASSWORD" "$DIR/id_ed25519" "$(pid_of linux)"
}

halt() {
  local pid
  if pid=$(pid_of "$1"); then
    kill "$pid"
    for _ in {1..30}; do pid_of "$1" >/dev/null || break; sleep 0.1; done
    if pid_of "$1" >/dev/null; then kill -9 "$pid"; fi
  fi
  rm -f "$DIR/$1".{pid,out}
}
