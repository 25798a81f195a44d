/**
 * More things that a board has. A request about one of them goes to a rule that knows it, or to none: so the RTC is
 * not "time" here, and a container's log is not the system's.
 */
export const equipment = {
  rtc: `rtc hwclock hw_clock hardware_clock real_time_clock 硬件时钟 实时时钟 硬件时间 硬时钟 硬体时钟 ds3231
    ds1307 pcf8563 rx8010 rx8025 hym8563`,
  rtcsource: `hctosys`,
  ntp: `ntp ntp_server time_server 时间服务器 授时`,
  hostname: `hostname host_name hostnamectl 主机名 机器名 主机名称 设备名 板子名字 板子的名字`,
  serialnumber: `serial_number serial_no unique_id chip_id chipid soc_id cpu_id cpuid machine_id sn 序列号 唯一id
    芯片id 唯一标识 唯一码 sn号`,
  cause: `reason cause reset_cause reset_reason pstore ramoops 原因 复位原因 last_crash 死因`,
  previousboot: `previous_boot prior_boot boot_before last_boots earlier_boot previous_session 上次启动的 上一次启动的
    上次开机的 上一次开机的 重启前的 重启之前的 上个boot 前一次启动`,
  cache: `cache caches page_cache 缓存 页缓存 快取 脏页`,
  slab: `slab slabs cma hugepages vmalloc buddyinfo slabinfo 大页`,
  voltage: `voltage volt undervoltage under_voltage undervolt brownout regulator rail pmic vdd vcc 电压 欠压 供电 稳压器 电源轨`,
  battery: `battery charger 电池 电量 充电`,
  powersaving: `power_saving power_save power_management power_consumption low_power 省电 节能 低功耗 功耗 电源管理`,
  watchdog: `watchdog wdt wdog 看门狗 喂狗 硬件狗 狗`,
  loglevel: `loglevel log_level console_level printk_level verbosity 打印等级 打印级别 日志级别 日志等级
    console_loglevel console_log_level console_printk printk_console 控制台打印级别 控制台日志级别 串口打印级别
    串口打印等级`,
  kconfig: `kconfig defconfig kernel_config kernel_configuration config.gz built_with compiled_with compiled_in
    内核配置 编译选项 配置项 编进`,
  sysctl: `sysctl swappiness ip_forward ip_forwarding tunable`,
  debugfs: `debugfs`,
  clocktree: `clock_tree clk clk_summary pll 时钟树`,
  deferred: `deferred deferred_probe probe_deferral 延迟探测 推迟 被推迟`,
  devicenumber: `major major_number minor_number 设备号 主设备号`,
  dependency: `dependency depend vermagic modinfo lib libs library shared_library ldd 依赖 动态库 共享库 库 库文件
    so_file so库 deps dep so文件 链接了 链了 linked_against`,
  udev: `udev udevadm mdev`,
  systemd: `systemd unit_file unit_files`,
  coprocessor: `remoteproc coprocessor co_processor rpmsg m4 m7 m33 r5 r5f pru dsp mcu cortex_m cortex_m4 协处理器
    从核 m核 r核 m4核 m7核 小核固件 实时核 小核`,
  devicetree: `device_tree devicetree dtb dts fdt 设备树 dt`,
  dtoverlay: `dtbo overlay overlays dtoverlay 设备树插件`,
  environment: `environment env environment_variable fw_printenv 环境变量 环境变数`,
  bootvariable: `boot_variable 启动变量`,
  bitfield: `bitfield bit_field bitmask 位域`,
  slot: `slot rauc swupdate mender ota bundle a/b 槽位 升级包 a分区 b分区 a_/_b a槽 b槽 槽 分区槽`,
  dhcp: `dhcp lease udhcpc dhclient 租约 自动获取`,
  static: `static fixed_ip 静态`,
  duplex: `duplex negotiate negotiation autoneg gigabit gig mbit mbps ethtool phy carrier cable link_speed 协商
    双工 全双工 半双工 千兆 百兆 网线 link_light 链路状态 link_status link_state 网速协商 网路线 链路速率 协商速率
    link_detected link_is_up`,
  drops: `rx tx drops dropped overrun collision crc_error 收发 错包 丢包率 丢包数 收包 发包 丢包 packet_loss
    rx_/_tx tx_/_rx drop_counter drop_count packet_drop`,
  promiscuous: `promiscuous promisc multicast offload mtu vlan jumbo 混杂 混杂模式 组播`,
  neighbour: `arp neighbour neighbor neigh 邻居`,
  firewall: `firewall iptables nftables nft ufw nat 防火墙 ruleset`,
  profile: `profile nmcli netplan uci`,
  hotspot: `hotspot softap ap_mode 热点`,
  nearby: `nearby in_range around_here 附近 周围 周边 around visible neighbouring neighboring`,
  radio: `rfkill radio airplane_mode 射频 飞行模式`,
  bluetooth: `bluetooth ble bt hci bluetoothctl 蓝牙 蓝芽`,
  modem: `modem lte 4g 5g cellular sim sim_card imei apn mmcli 4g模块 5g模块 4g模组 sim卡 蜂窝 基站 tbox 模组信号
    4g信号 基带 模组状态`,
  label: `uuid label partuuid blkid 卷标`,
  nfs: `nfs cifs smb nfs_share`,
  wear: `wear lifetime life_time life extcsd ext_csd eol worn 寿命 磨损`,
  eraseblock: `erase_block erase_size eraseblock page_size oob bad_block 擦除块 页大小 坏块 块大小`,
  ubi: `ubi ubinfo ubi卷`,
  hex: `hex hexadecimal hexdump xxd 十六进制 16进制 十六进位 in_hex`,
  symlink: `symlink symbolic_link soft_link softlink 软链接 软连接 符号链接`,
  owner: `owner ownership owned 属主 所有者 拥有者 所属用户 归属`,
  archive: `archive tarball 压缩包`,
  binary: `binary elf 二进制 可执行文件`,
  thread: `thread 线程 执行绪`,
  descriptor: `fd fds descriptor file_descriptor file_handle 文件描述符 描述符 文件句柄`,
  syscall: `syscall system_call strace 系统调用`,
  coredump: `coredump core_dump core_file crash_dump coredumpctl 核心转储 core文件 转储`,
  detached: `in_the_background in_background nohup 后台运行 后台跑 后台启动 后台执行`,
  timer: `timer cron_job cronjob crontab scheduled 定时任务 定时器 计划任务`,
  package: `package pkg feed repo repository opkg apt dpkg rpm 软件包 安装包 软件源 软件 源 software 套件 软体
    软体包 deb ipk`,
  container: `container podman compose 容器 docker`,
  gadget: `otg udc usb_gadget usb_role gadget_mode`,
  spi: `spi qspi`,
  canbus: `canbus can_bus can_fd canfd socketcan candump can总线 can口 bus_off busoff`,
  frame: `frame 帧`,
  serial: `serial uart tty serial_port com_port rs485 rs232 stty 串口 序列埠 串列埠 串行口`,
  baud: `baud bps baudrate baud_rate bitrate bit_rate parity 波特率 比特率 校验位 停止位 数据位 仲裁段 数据段 arb
    arbitration 速率是`,
  loopback: `loopback 回环 自发自收`,
  gpiochip: `gpiochip gpio_chip gpio_bank bank`,
  pinmux: `pinmux pinctrl mux muxed iomux pin_function 复用 引脚复用`,
  pwm: `pwm pwmchip duty duty_cycle 占空比 占空`,
  duty: `duty duty_cycle 占空比 占空`,
  adc: `adc iio saradc analog 模数`,
  input: `touch touchscreen touch_screen touch_panel keypad keyboard button input_device evtest 触摸 触摸屏 按键 按钮
    键盘 输入设备`,
  event: `event 事件 上报`,
  camera: `camera cam webcam v4l2 v4l csi isp video 摄像头 相机 视频 摄像机 镜头`,
  resolution: `resolution fps frame_rate framerate pixel_format 分辨率 帧率`,
  audio: `audio sound sound_card soundcard alsa speaker mixer codec headphone i2s 音 音频 声音 声卡 喇叭 扬声器 耳机
    音效 麦克风和喇叭 混音器 混音`,
  loudness: `volume 音量 sound_level`,
  screen: `screen lcd hdmi panel dsi lvds edid drm framebuffer displayport 屏 屏幕 显示屏 显示器 萤幕 液晶屏
    显示接口 mipi屏`,
  backlight: `backlight brightness 背光 亮度 bright`,
  gpu: `gpu 显卡 graphics_chip graphics 图形`,
  npu: `npu tpu`,
  fan: `fan 风扇`,
  throughput: `throughput bandwidth iperf iperf3 iops read_speed write_speed speed_test 带宽 网速 吞吐 吞吐量 测速
    读速 写速 读写速度 写入速度 读取速度 打流 打个流`,
  password: `password passwd passphrase psk 密码`,
  installed: `installed 已装 已安装 装没装过`,
  channel: `channel 通道 信道 ch chan`,
  cycle: `period 周期`,
  microphone: `microphone mic 麦克风 话筒`,
  pip: `pip pip3`,
  meminfo: `meminfo`,
  variable: `variable var 变量 变数`,
};

/** What a number may count. An argument takes such a number only if it is about that unit. */
export const units = {
  second: `second sec secs 秒 秒钟`,
  minute: `minute min mins 分钟`,
  hour: `hour hr hrs 小时 个小时 钟头 个钟头`,
  day: `days 天`,
  byte: `byte 字节 位元组`,
  times: `times 次 遍 轮 round rounds loop pass`,
  kilobyte: `kilobyte kb kib`,
  megabyte: `megabyte mb mib`,
  gigabyte: `gigabyte gb gib`,
  millisecond: `millisecond ms 毫秒`,
  microsecond: `microsecond 微秒`,
  nanosecond: `nanosecond ns 纳秒`,
  hertz: `hertz hz 赫兹`,
  kilohertz: `kilohertz khz`,
  megahertz: `megahertz mhz 兆赫`,
  gigahertz: `gigahertz ghz`,
  megabit: `megabit`,
};
