function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Programs whose name starts a command whatever follows it. No sentence begins with one. */
export const PROGRAMS = setOf(`
  amixer aplay apk apt apt-get arecord arping awk base64 basename bash blkid bluetoothctl brctl busybox bzip2 candump
  cansend chattr chgrp chown chroot chrt cmp connmanctl crontab curl dd depmod devmem devmem2 dirname dnf dpkg e2fsck
  echo ethtool evtest fdisk flash_erase flashcp fsck fstrim fuser fw_printenv fw_setenv gdb gdbserver gst-launch-1.0
  gunzip gzip hciconfig hcitool hdparm hexdump hostnamectl hwclock i2cdump i2cset i2ctransfer ifconfig ifdown ifup insmod
  ionice iperf iperf3 iptables iw iwlist ldconfig ldd ln losetup lsattr lsof media-ctl microcom mkdir mke2fs mkfifo mkfs
  mkfs.ext4 mkfs.vfat mknod mkswap mktemp mmcli modinfo nanddump nandwrite nc networkctl nft nmcli nohup nslookup ntpdate
  objdump od opkg parted passwd perl pip pip3 printf readelf readlink realpath renice resize2fs rfkill rmdir rpm rsync sed
  seq setsid sfdisk sh shred stty strace su swapoff swapon sysctl systemctl systemd-analyze tar taskset tcpdump tee
  timedatectl traceroute ubiattach ubiformat ubinfo udevadm umount unxz unzip useradd userdel usermod v4l2-ctl vmstat wc
  booti bootm bootz ext4load ext4ls fatload fatls fatwrite mw mw.b mw.l mw.w tftpboot
  wget wpa_cli xargs xxd xz yum zcat zgrep
`);

/** Programs that are a command when typed alone, and otherwise may be an ordinary word. */
export const LONE_PROGRAMS = setOf("alias cd clear cls env exit history jobs logout printenv pwd sync tty umask w who");

/** Ordinary words that are a program when a path follows: `touch /tmp/x`. */
export const PATH_PROGRAMS = setOf("cd cut diff file find mount sort source stat strings touch tree uniq");

/** Programs that start a command only with an option or with shell syntax: "docker logs" may ask about a service. */
export const OTHER_PROGRAMS = setOf("docker export git gpio kill last less more nice python python3 sleep time watch");

/** Programs that are everyday words too, each with the first operands that make a command of it. */
export const SUBCOMMANDS: ReadonlyMap<string, RegExp> = new Map([
  ["ip", /^(a|addr|address|l|link|r|ro|route|rule|n|neigh|neighbou?r|netns|tunnel|maddr|monitor)( |$)/],
  ["route", /^(add|del|delete|flush) /],
  ["service", / (disable|(force-)?reload|try-restart)$/],
  ["docker", /^(ps|images|run|exec|pull|rm|rmi|inspect|compose|stats)( |$)/],
  ["sleep", /^[\d.]+$/],
  ["mmc", /^(dev|erase|extcsd|hwpartition|partconf|read|rescan|write)( |$)/],
  ["env", /^(default|delete|erase|export|import)( |$)/],
  ["sf", /^(erase|probe|read|update|write)( |$)/],
  ["nand", /^(erase|read|scrub|write)/],
]);

/** Programs with forms that are also verbs, so that a plain word after one is as likely to be English. */
export const VERBS = setOf("find free head kill less more mount ping route tail top view which");

/** Programs whose operand is a file even where it is a plain word. */
export const FILE_PROGRAMS = setOf("cat chmod cp du ll ls md5sum mv rm sha1sum sha256sum vi vim nano wc");

/** Words that show a line to be a sentence, where one stands unquoted as an operand. */
export const PROSE = setOf(`
  about after again against an and any are as at because been before both but by can't could did didn't do does doesn't don't
  each every everything fail failed fails for from gave give gives has have how i if in instead into is isn't it it's its
  just last later latest like lines me mean means my never no not now of on only or our please returns said say says
  should show showed shows so still than thanks that the their them then there these they this those times to tomorrow
  until via was we were what what's when where whether which while who why will with without won't work works would
  tonight worked yesterday you your
`);
