// Words that no built-in rule needs. They count against a rule unless its own keywords or examples hold them.

export const foreignActions = `downgrade repartition deploy replace encrypt decrypt toggle overclock increase
    decrease reduce shrink fsck generate email translate explain teach recommend buy order book draw design debug
    optimize optimise tune block forward chown rotate commit merge lock unlock bind export convert patch swapoff
    swapon mask write_a write_me write_an make_a build_a build_me implement port_to teach_me remind set_up setup ln
    dd mkfs.ext4 mkfs.vfat fdisk parted mkswap apt_get yum dnf npm wget curl rsync ftp tftp sed awk i2cset devmem
    fw_setenv setenv saveenv flashcp nandwrite sysupgrade useradd userdel adduser usermod chgrp renice taskset
    chroot cmake decompile disassemble reinitialize reconfigure provision migrate detach spoof calibrate trace
    solder wire_up reserve cook paint draft rewrite refactor pay sell ring sing dance shop invite boost speed_up
    slow_down cool_down defragment trim overwrite prepend type_in paste log_into log_out sign_in ssh_into telnet
    reassign remap redirect bridge tunnel blacklist ban revoke grant 降级 重新分区 部署 替换 加密 解密 刷 翻转 超频
    减少 调高 调低 调大 调小 提高 降低 生成 翻译 解释 推荐 买 订 画 设计 调试 优化 屏蔽 转发 提交 锁定 绑定 导出
    转换 移植 编写 讲 教 介绍 换 写一个 写一段 写一份 写篇 做一个 搭建 搭 实现 开发 提醒 反编译 反汇编 打补丁 补丁
    绑 绑到 锁 量下 测量 焊 焊接 接线 迁移 克隆 提速 加速 加大 缩小 裁剪 合并 拆分 整理 碎片整理 覆盖 登陆到 登出
    注销 重连 重配 映射 桥接 授权 拉黑 封 封掉 申请 划一个 分个 添 删减 换个 更换 起个名 调节 呼吸 取反 腾出 腾 回收
    排序一下 唱 煮 做饭 叫个 点个 定个 预订 预约 写首 写封 写点 画个 讲个 讲讲 科普 教我 学习 学 factory_reset
    恢复出厂 叠层 布线 选型 截屏 截图 screenshot rebase diff mute unmute dial log_me_out 拨号 压一压 拆 unpair throttle_down
    undo 撤销 hand_out swap_out reprogram 旋转 bake`;

export const foreignThings = `dac gps python gcc git java certificate vpn proxy history database motor relay
    humidity router traceroute tcpdump selinux locale mouse printer browser windows code schematic datasheet
    oscilloscope multimeter jtag swd gdb gdbserver perf valgrind toolchain sdk makefile menuconfig layer eeprom
    efuse otp secure_boot tpm nfc zigbee lora sms modbus accelerometer gyroscope imu barometer buzzer servo mipi
    font theme wallpaper language keymap alias shell_prompt group sudoers licence license email_address website url
    webpage branch ticket jira excel spreadsheet pdf editor vscode compiler function pointer struct regex algorithm
    opencv tensorflow qt node.js current_draw watts entropy dma qos vnc 电流 证书 代理 历史 数据库 电机 继电器 湿度
    路由器 鼠标 打印机 浏览器 代码 原理图 手册 示波器 万用表 逻辑分析仪 工具链 编译器 调试器 电路 电阻 电容 封装
    陀螺仪 加速度 蜂鸣器 舵机 图片 照片 字体 主题 壁纸 语言 输入法 用户组 属组 许可证 邮件 邮箱 网站 网页 仓库
    分支 表格 函数 指针 结构体 算法 正则 短信 流量费 电源模块 电源适配器 开发环境 虚拟机 论文 简历 文案 亲和性
    优先级 配额 壳 外壳 pull_up_resistor pullup resistor capacitor project npm 项目 工程 烙铁 电话 jumper
    capacitance crystal pull_up_should dip_switch boot_switch 跳线 跳线帽 短接 拨码开关 晶振 pipeline connector
    chamber 流水线 报文 二维码 时序图 时序 pr pull_request review_comments slack outlook yocto_build bitbake sstate
    ccache dhcp_server dhcp服务器 tracefs configfs dry_run top_level recipe_file logo splash wireguard tunnel ssh_key fuse fuses 雷电 开机logo 开机画面 专案`;

export const offTopic = `weather forecast joke poem story song music movie pizza coffee lunch dinner
    breakfast recipe restaurant flight hotel taxi meeting calendar stock price cost bitcoin news
    football game phone iphone car tv kitchen bedroom living_room homework essay holiday vacation
    birthday capital president girlfriend boyfriend wife husband boss salary difference meaning
    definition tutorial dog oven fridge water boiling dishwasher conversation chat lottery bus_stop
    train outside_temperature rain snow sunny umbrella tea beer wine sandwich burger cake food novel
    film video_game chess soccer basketball election politics country city population planet moon
    universe love marry friend mom dad mother father kid child baby pet doctor medicine headache gym
    dream money dollar euro tax bank invest crypto cheap expensive cheaper worth amazon ebay
    aliexpress shipping delivery warranty refund discount airport traffic_jam parking garage
    microwave washing_machine air_conditioner thermostat xbox playstation netflix youtube spotify
    instagram facebook twitter tiktok chatgpt interview career exam school teacher math history_of
    french spanish japanese german london paris tokyo beijing shanghai new_york china america versus
    vs pros_and_cons best_practice stand_for means mean concept theory invented inventor your_name
    favorite favourite how_are_you who_are_you good_morning good_night goodbye bye 天气 气温 下雨 笑话 诗 故事
    歌 音乐 电影 外卖 咖啡 午饭 晚饭 早饭 吃饭 吃什么 菜 餐厅 机票 酒店 打车 会议 开会 股票 价格 多少钱 新闻 足球 游戏 手机 汽车 电视 空调 客厅 卧室 厨房 作业 周报
    放假 生日 首都 老板 工资 区别 意思 原理 教程 什么是 冰箱 快递 淘宝 微信 价 服务员 买单 彩票 火车 体温 室温 室外 外面 聊天 对话 报价 哪里买 品牌 下雪 晴天 雨伞
    奶茶 啤酒 火锅 水果 小说 电视剧 篮球 比赛 世界杯 国家 城市 人口 月亮 宇宙 女朋友 男朋友 老婆 老公 孩子 妈妈 爸爸 朋友 医生 医院 感冒 减肥 健身 睡觉 睡不着 做梦 钱
    汇率 银行 基金 理财 比特币 便宜 贵 划算 性价比 京东 拼多多 包邮 发货 保修 退货 打折 机场 高铁 地铁 公交 堵车 停车 洗衣机 微波炉 热水器 电饭煲 抖音 微博 面试 跳槽
    考试 学校 老师 数学 英语 英文 日语 北京 上海 深圳 广州 杭州 中国 美国 纽约 伦敦 东京 优缺点 概念 定义 含义 发明 你叫什么 你是谁 喜欢 早上好 晚安 再见 无聊 心情
    加班 请假 周末 旅游 哪个好 怎么学 入门 房间 房价 人生 hiring recruiting cheapest customer marketing office lab_lights
    founder 售后 客服 服务区 招聘 公司 办公室 elephant brain human 好处 坏处 模块化 advantage benefit macbook lead_time
    trade_show cruise visa roast chicken teeth seat 汇报 付款 谈判 请两天假 衣柜 ppt bread 餐馆 饭店 食堂`;
