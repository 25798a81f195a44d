import { t } from "../locale";

/** Debian's packages, whose names Yocto, Buildroot and OpenWrt mostly share. A * marks what BusyBox can provide too. */
const PACKAGES: Record<string, string> = {
  coreutils: `*base64 *cat *chmod *chown *cp *cut *date *dd *df *du *head *id *ln *ls *md5sum *mkdir *mv *nohup *od
    *readlink *rm *sha256sum *sort *stat *stty *sync *tail *tee *timeout *touch *tr *truncate *uname *uniq *wc`,
  "util-linux": "*blkid *dmesg *fdisk *fstrim *hwclock *logger lsblk lscpu *mount *rtcwake *umount",
  procps: "*free *kill *pgrep *pkill *ps *sysctl *top *uptime *watch",
  psmisc: "*fuser *killall",
  "sysvinit-utils": "*pidof",
  findutils: "*find *xargs",
  grep: "*grep",
  sed: "*sed",
  gawk: "*awk",
  kmod: "*depmod *insmod *lsmod *modinfo *modprobe *rmmod",
  iproute2: "*ip ss",
  "net-tools": "*arp *ifconfig *netstat *route",
  "iputils-ping": "*ping",
  "wireless-tools": "iwconfig iwlist",
  wpasupplicant: "wpa_cli wpa_passphrase wpa_supplicant",
  bluez: "bluetoothctl hciconfig hcitool",
  dnsutils: "dig *nslookup",
  hostapd: "hostapd",
  "libqmi-utils": "qmicli",
  "network-manager": "nmcli",
  nftables: "nft",
  iptables: "iptables",
  rfkill: "*rfkill",
  tcpdump: "tcpdump",
  traceroute: "*traceroute",
  udhcpc: "*udhcpc",
  wget: "*wget",
  "i2c-tools": "*i2cdetect *i2cdump *i2cget *i2cset *i2ctransfer",
  gpiod: "gpiodetect gpioget gpioinfo gpiomon gpioset",
  usbutils: "*lsusb",
  "v4l-utils": "media-ctl v4l2-ctl",
  "alsa-utils": "amixer aplay arecord speaker-test",
  evtest: "evtest",
  udev: "udevadm",
  "spidev-test": "spidev_test",
  devmem2: "*devmem",
  pciutils: "*lspci",
  "can-utils": "candump cansend",
  systemd: "journalctl systemctl",
  openrc: "rc-service rc-status rc-update",
  "busybox-syslogd": "*logread",
  e2fsprogs: "e2fsck mkfs.ext4 resize2fs",
  dosfstools: "*mkdosfs mkfs.vfat",
  exfatprogs: "mkfs.exfat",
  "f2fs-tools": "mkfs.f2fs",
  parted: "parted",
  "mtd-utils": "flash_erase *flashcp mtdinfo *nanddump *nandwrite *ubiattach ubinfo",
  "libubootenv-tool": "fw_printenv fw_setenv",
  ethtool: "ethtool",
  iw: "iw",
  lsof: "*lsof",
  sudo: "sudo",
  unzip: "*unzip",
  dpkg: "dpkg",
  opkg: "opkg",
  rpm: "rpm",
  strace: "strace",
  iperf3: "iperf3",
  memtester: "memtester",
  tar: "*tar",
};

/** Says that the board lacks a program, and where to get it. */
export function missingProgramText(program: string): string {
  for (const [name, programs] of Object.entries(PACKAGES)) {
    const listed = programs.split(/\s+/);
    if (listed.includes(program)) return t("This board has no {0}. Install the package {1}.", program, name);
    if (listed.includes(`*${program}`)) {
      const option = `CONFIG_${program.toUpperCase()}`;
      return t("This board has no {0}. Install the package {1}, or build BusyBox with {2}.", program, name, option);
    }
  }
  return t("This board has no {0}. Install it, or add its folder to PATH.", program);
}
