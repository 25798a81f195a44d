export const things = {
  board: `board device system machine box target unit devkit dev_board evk sbc host hardware platform this_thing
    appliance rig node 板子 板 开发板 板卡 单板 主板 系统 设备 机器 整机 主机 本机 目标板 硬件 平台 盒子 机子 这板子
    小板 核心板 底板 终端 工控机 下位机 样机 这玩意 dut 板上 板端 板卡上 carrier som module_board 机 这机器 装置
    控制板 主控板 工控板 样板 整台 controller_board controller_unit 车机 域控 ecu head_unit 机台 网关板`,
  cpu: `cpu processor soc core chip mpu silicon vcpu 处理器 中央处理器 芯片 核 核心 主控 主芯片 算力 大核 内核数
    cpus`,
  workload: `loadavg load_average load_avg workload 负载 负荷 平均负载`,
  architecture: `architecture arch instruction_set isa armv7 armv8 aarch64 arm64 neon bogomips 32_bit
    64_bit endianness arm x86 x86_64 riscv risc_v mips cortex fpu vfp armhf bitness little_endian
    big_endian 架构 指令集 体系结构 32位 64位 大小端 浮点 多少位 floating_point 浮点运算 32bit 64bit bit_width 三十二位 六十四位`,
  frequency: `frequency freq mhz ghz clock_speed clock_rate clocked governor cpufreq dvfs scaling throttle
    throttling underclocked clocking clock_frequency megahertz gigahertz powersave ondemand schedutil hz opp 频率
    主频 调频 降频 时钟频率 兆赫 调速器 频点 跑多快 运行频率 工作频率 变频 性能模式 兆赫兹 赫兹 吉赫 调频策略
    调频模式 core_clock cpu_clock`,
  memory: `memory mem ram swap ddr dram sdram oom heap malloc kmalloc buffers rss memfree memavailable
    out_of_memory 内存 运存 运行内存 交换空间 交换分区 交换区 物理内存 记忆体 虚拟内存 内存条 堆 內存 记忆体用量`,
  disk: `disk storage drive emmc sd sdcard sd_card flash nand ssd hdd nvme tf_card hard_drive hard_disk sdmmc mmc
    microsd micro_sd nor_flash ufs disk_drive 磁盘 硬盘 存储 闪存 sd卡 tf卡 盘 存储卡 储存 磁碟 硬碟 存储器 存储设备
    外存 卡里 系统盘 数据盘 固态 emmc卡 内存卡 usb_drive usb_disk usb_stick 记忆卡 随身碟 整盘 整块盘 整张卡`,
  space: `space room 空间 地方`,
  filesystem: `filesystem file_system fs rootfs root_filesystem root_fs ext4 ext3 ext2 squashfs ubifs jffs2 tmpfs
    overlayfs vfat fat32 f2fs btrfs 文件系统 根文件系统 根分区 data_volume 档案系统`,
  mount: `mount mounted mountpoint mount_point findmnt mtab 挂载 挂载点 挂在`,
  partition: `partition partitioned lsblk mtd mtdparts block_device blockdev fdisk_l partition_table 分区 分区表
    块设备 block_dev blk 分割区`,
  inode: `inode i_node 索引节点 i节点`,
  uptime: `uptime up_time 运行时间 运行时长 开机时间 开机时长 been_up stayed_up been_running_for 撑了多长 撑了多久
    连续运行 连续开了 开了多久 开了几天 running_long up_for 跑了多久 跑多久 运行多久 运行了多久 启动多久 跑几天
    跑了几天 开机多久 上电多久 上电到现在 开机到现在 开多久 起来多久 up_since`,
  kernel: `kernel 内核 kern`,
  uboot: `uboot u_boot bootloader boot_loader 引导程序 引导加载程序`,
  linux: `linux`,
  os: `os distro distribution operating_system os_release lsb_release yocto buildroot openwrt debian ubuntu
    firmware image bsp poky alpine fedora centos android raspbian armbian openeuler kylin petalinux userland
    userspace 操作系统 发行版 发行版本 固件 镜像 作业系统 麒麟 欧拉 bullseye bookworm buster jammy focal kirkstone
    dunfell scarthgap build_id 系统镜像 flashed 烧的 刷的 韧体 安卓`,
  cmdline: `cmdline bootargs command_line commandline boot_args boot_arguments boot_parameters boot_params
    boot_options kernel_parameters kernel_args kernel_arguments kernel_params 启动参数 引导参数 命令行 内核参数
    命令行参数 启动命令行 开机参数`,
  time: `time date clock day year datetime timestamp the_hour oclock wall_clock 时间 日期 时钟 几点 几号 星期几
    几月 哪天 年月日 钟 几点几分 时刻`,
  temperature: `temperature 温区 temp thermal hot warm heat overheat degrees celsius heatsink thermals running_cool
    cool_enough toasty thermal_zone burning scorching thermometer fever frying cooking overheating centigrade 温度
    烫 热 发热 发烫 过热 多少度 几度 摄氏度 温控 散热 结温 烫手 温升 热不热 烫不烫 发烧 度数 降温 temps 温 温度值`,
  sensor: `sensor zone 传感器`,
  interrupt: `interrupt irq isr softirq 中断 中断号 软中断 硬中断 中断源 irqs`,
  overview: `overview summary dashboard snapshot at_a_glance rundown health_check sysinfo neofetch overall big_picture vitals summarize summarise
    概览 概况 总览 概要 整体 总体 体检 摘要 基本情况 基本信息 综合`,
  user: `user username account uid login logged_in root identity privileges credentials superuser logged_in_as 用户
    用户名 账号 账户 帐号 身份 登录 超级用户 管理员 groups 使用者 登入`,
  process: `process proc task program job procs application zombie app 进程 程序 任务 行程 应用 应用程序 僵尸进程
    僵尸 instance 实例 程式 处理程序`,
  pid: `pid process_id 进程号 进程id`,
  service: `service daemon svc systemctl init_script init.d rc_service rc_status sv init units
    initscript service_unit 服务 守护进程 后台服务 守护程序 后台程序 服务项 启动项 守护服务 守护 unit_status`,
  log: `log logging message journal logfile 日志 消息 记录 日记 日志记录 运行记录 logs logged_in_the 讯息 纪录
    日志档`,
  line: `line entry row 行 条 项 条目 entries`,
  network: `network net networking lan 网络 网 网路 联网 connection 网络连接`,
  interface: `interface iface nic ethernet link adapter 网卡 网口 接口 以太网 网络接口 链路 有线 网络设备
    network_port ethernet_port lan_port eth network_device net_device netdev 有线网 介面 网路卡`,
  address: `address addr 地址 addrs 位址`,
  ip: `ip ipv4 ipv6 inet mac netmask subnet 掩码 子网掩码 网段 ips 遮罩 子网路遮罩`,
  route: `route routing gateway gw next_hop default_gw routetable hop 路由 路由表 网关 下一跳 出口 选路 转发表 闸道
    闸道器 加条路由 跳 几跳`,
  dns: `dns nameserver name_server resolver resolv resolve resolv.conf resolvectl name_resolution
    domain domain_name hostnames name_lookup 域名 解析 域名服务器 名称解析 解析器 name_servers dns_servers`,
  port: `port socket listener 端口 端口号 套接字 埠 口 ports`,
  protocol: `tcp udp`,
  packet: `packet traffic 包 数据包 流量 报文 payload 封包`,
  internet: `internet outside outbound external 外网 公网 互联网 上网`,
  ping: `ping icmp
    send_a_ping`,
  wifi: `wifi wi_fi wlan wireless ssid rssi access_point ap iwconfig iw bssid wpa 802.11 iwinfo
    wpa_cli essid sta 无线 无线网 热点 无线网络 无线网卡 无线路由`,
  signal: `signal dbm reception 信号 讯号`,
  file: `file document script 文件 文档 脚本 档案 image_file`,
  folder: `folder directory dir subdirectory path 目录 文件夹 路径 子目录 资料夹`,
  checksum: `checksum hash md5 md5sum sha sha1 sha256 sha256sum sha1sum sha512 sha_256 crc crc32 cksum digest
    fingerprint integrity corrupted intact sum sha224 sha384 tampered 校验 校验和 校验值 校验码 哈希 散列 指纹
    完整性 损坏 md5值 摘要值 消息摘要 校验一下 篡改 传坏`,
  permission: `permission perm mode rights 权限`,
  module: `module driver ko kmod kernel_module kernel_driver lkm 模块 驱动 内核模块 驱动程序 模组 驱动模块 核心模组
    核心模块 kos 驱动程式`,
  usb: `usb dongle thumb_drive flash_drive pendrive udisk u盘 优盘 usb_stick stick usb_drive usb_disk`,
  pci: `pci pcie pci_e pci_express m.2`,
  i2c: `i2c iic smbus twi`,
  bus: `bus controller 总线 控制器 适配器 汇流排 busses`,
  slave: `slave peripheral ack client 从机 从设备 外设 器件`,
  register: `register reg offset 寄存器 regs 暂存器`,
  gpio: `gpio pin io gpio_line 引脚 管脚 脚 io口 针脚 通用输入输出 端子 gpios 脚位 接脚`,
  led: `led light lamp indicator 灯 指示灯 led灯`,
  power: `power 电源 电`,
  computer: `computer pc laptop desktop workstation 电脑 笔记本 上位机 计算机 本地 vm virtual_machine my_machine
    my_host host_machine host_pc dev_machine dev_box build_server build_machine build_host ci_server
    my_desk wsl 虚拟机 宿主机 编译服务器 编译机 开发机 ubuntu主机 我的主机 我这边 本地电脑`,
  timezone: `timezone time_zone tz utc 时区`,
  server: `server 服务器 服务端 伺服器`,
};
