function anyOf(alternatives: string): RegExp {
  return new RegExp(`^(?:${alternatives.trim().split(/\s+/).join("|")})$`);
}

/** How the names of each kind of thing usually look. The first that fits is taken. */
export const namePatterns: [source: string, pattern: RegExp][] = [
  ["locators", anyOf(String.raw`\w+:\/\/\S+ [\d.]+(?:\/\d+|:\/\S*) (?:[\da-f]{2}:){5}[\da-f]{2}`)],
  [
    "interfaces",
    anyOf(String.raw`(?:eth|wlan|can|vcan|usb|br|wwan|ppp|tun|tap|bond|veth|docker|end|eno|ens|lan|wan|wg|mlan|ra|vlan|rmnet|swp|sfp|sit|dummy|ap|uap|wlx|slcan|virbr|bnep|gre|em|fec|net|qmimux|p2p)\d+(?:\.\d+)?
      (?:enp|wlp)\d\w+ (?:enx|wlx)[\da-f]{12} lo br-\w+`),
  ],
  ["leds", anyOf(String.raw`[\w-]*led[-_]?\d+ led[-_]\w+ [\w-]+[-_]led heartbeat act pwr usr\d \w+:\w*:[\w-]+`)],
  ["packages", anyOf(String.raw`[\w-]+-(?:utils|tools|progs) python3-[\w-]+`)],
  [
    "modules",
    anyOf(String.raw`[\w-]+\.ko (?:snd|nf|usb|i2c|spi|g|can|w1|gpio|leds|rtc|cdc|industrialio)[-_][a-z]\w+(?:-\w+)* (?:rtl|mt|ath|cp|ch|pl|mcp)\d{2,}\w* (?:ov|imx|gc|ads|bmp|bme|mpu|ina)\d{3,}\w*
      8\d{3}\w{1,3} \w+80211 brcmfmac btusb spidev uvcvideo usbserial ftdi_sio iwlwifi vcan`),
  ],
  [
    "services",
    anyOf(String.raw`[\w@.-]+\.service systemd-\w+ nginx apache2? httpd lighttpd uhttpd sshd? openssh dropbear crond? ntpd? chronyd?
      dnsmasq hostapd wpa_supplicant networkmanager networking network bluetoothd? dockerd? containerd mosquitto redis mysqld? mariadb
      postgresql dbus udevd? r?syslogd klogd avahi(?:-daemon)? connman weston telnetd vsftpd samba smbd dhcpcd udhcpc firewalld firewall
      watchdog gpsd mqtt cups logger recorder collector updater uploader broker agent player scheduler backend frontend
      webserver supervisor`),
  ],
  [
    "variables",
    anyOf("boot(?:cmd|delay|count|limit) altbootcmd (?:server|gateway)ip ipaddr fdt_?file upgrade_available"),
  ],
  ["cards", anyOf(String.raw`(?:plug)?hw:[\w,]+`)],
  ["zones", anyOf(String.raw`[a-z]+\/[\w/+-]+ utc gmt`)],
  ["governors", anyOf("performance powersave ondemand schedutil conservative userspace interactive")],
  ["processes", anyOf("iperf3? minicom tcpdump candump gdbserver strace stress evtest python3? java node")],
  [
    "hosts",
    anyOf(String.raw`\d{1,3}(?:\.\d{1,3}){3} [\da-f]*(?::[\da-f]*){2,7} localhost
      (?:[\w-]+\.){1,8}(?:com|org|net|cn|io|edu|gov|local|lan|dev|internal|home|de|uk|jp|co|me)`),
  ],
];

/** The nodes of /dev, by the terms for what they are. None is the name of a file, service or module. */
export const devicePatterns: [terms: string, pattern: RegExp][] = [
  ["partition", anyOf(String.raw`mtd(?:block)?\d+ (?:mmcblk|nvme\dn)\d(?:p|boot)\d+ [sv]d[a-z]\d+`)],
  ["disk", anyOf(String.raw`mmcblk\d+ nvme\d(?:n\d)? [sv]d[a-c] loop\d+`)],
  ["ubi", anyOf(String.raw`ubi\d+(?:_\d+)?`)],
  ["serial", anyOf(String.raw`tty[a-z]*\d+`)],
  ["camera", anyOf(String.raw`(?:video|media)\d+`)],
  ["input", anyOf(String.raw`event\d+`)],
  ["spi", anyOf(String.raw`spidev\d+\.\d+`)],
  ["rtc", anyOf(String.raw`rtc\d`)],
];

/** What a name of each kind says about the request. */
export const sourceTerms: Record<string, string[]> = {
  interfaces: ["interface"],
  leds: ["led"],
  variables: ["bootvariable"],
};

/** What a file is, by its ending. */
export const fileKinds: [term: string, pattern: RegExp][] = [
  ["module", /\.ko$/],
  ["slot", /\.(?:swu|raucb|mender)$/],
  ["dtoverlay", /\.dtbo$/],
  ["package", /\.(?:deb|ipk|rpm|apk)$/],
];

export const extensions =
  /\.(?:log|txt|conf|cfg|ini|json|ya?ml|xml|toml|csv|sh|py|js|lua|c|h|cpp|md|bin|img|hex|elf|dtb|dtbo|dts|so|wic|raucb|yuv|tar|gz|tgz|xz|bz2|zip|bak|old|orig|tmp|pid|lock|db|dat|pcap|core|dump|out|jpe?g|png|wav|mp4|html|pem|key|ipk|deb|swu|itb|env|rules|qml|qss|css|svg|bmp|ttf|otf|raw|pcm|nv12|mp3|aac|h26[45]|mkv|avi|apk|jar|whl|rpm|rknn|onnx|tflite|urdf|dlt|dbc|sql|sqlite|crt|cer|pub|fw|ubi|ubifs|ext4|squashfs|cpio|zst|mpy|uf2|patch|diff|list|scr|map|pcapng)(?:\.\d+){0,3}$/;
