/** Verbs that change something. An order is never given to a rule that lacks its verb. */
export const actions = {
  start: `start launch fire_up spin_up start_up kick_off boot_up resume get_going fire begin 启动 起 起来
    拉起 拉起来 跑起来 起一下 开起来 起起来 开跑 跑上 运行起来 启起来 启 wake wake_up 开启一下 拉起一下 跑着吧 拉一下 起一起`,
  stop: `stop halt cease pause quiesce 停 停止 停掉 停下 停下来 暂停 停一下 中止 停了 歇 停运 掐了 掐 关停 停服 歇了`,
  restart: `restart reboot bounce cycle re_start re_boot start_over recycle give_it_a_kick a_kick
    kick_it a_restart a_reboot a_bounce fresh_start restart_cycle 重启 重新启动 重起 重开 重来 重新起 重新开 重新来 重新开一下
    重新开始 再启动 fresh_boot warm_reset cold_reset soft_reset hard_reset warm_restart warm_reboot
    cold_boot 重起一下 重开一下 重新拉 重新起一下 重新跑起来 热重启 软重启 重新启 重启一遍 重新拉一下 重新启一下 重启下`,
  reset: `reset 复位 重置`,
  shutdown: `shutdown shut_down shut shut_off`,
  kill: `kill terminate killall pkill sigkill sigterm murder slay force_quit quit end_process put_down
    put_an_end_to end_task finish_off shoot axe 杀 杀掉 杀死 干掉 终止 结束 结束掉 强杀 弄死 毙掉 宰了 强制结束
    强制退出 强退 灭了 杀了 掐死 砍掉 毙了 做掉 搞死 搞掉 终结 中断掉 finish_it_off finish_them_off has_to_die
    must_die needs_to_die go_away force_kill hard_kill 送走 打死 砍了 干死 send_a_signal 杀一下 杀下`,
  delete: `delete remove rm del erase unlink get_rid_of rid trash discard nuke drop purge destroy throw_away toss
    ditch zap scrap bin_it blow_away do_away_with dispose shred 删 删除 删掉 删去 移除 去掉 扔掉 扔了 丢掉 抹掉
    不要了 删了 清走 铲掉 扔 wipe 干掉`,
  clear: `clear empty truncate wipe blank zero_out clean clean_up 清空 清 清掉 清除 清理 清零 置空 截断 清干净 free_up
    释放 释放一下`,
  set: `set write drive pull make put change assign assert configure modify adjust correct fix update lock_to
    pin_to 设 设置 设定 置 写 写入 输出 拉 改 修改 更改 调 调整 配置 变 弄 切 更新 赋予 加 加上 添加 给予 配 配个
    配一下 设成 设为 改成 改为 调到 调成 锁到 固定 指定为 切换 切到 置为 置成 赋值 拉到 拉成 给个 改掉 拽 point 对成
    换成 设到 降到 升到 切成 开到 加个 加一个 force 强制成 指到 锁在 dim 调亮 调暗 强制为 写到 写进 poke 搞成 弄成
    整成 怼到 打到 给到 改用 换用 切回 改回 设回 调回 换回 切换到 切换成 切换为 配成 配为 配置成 配置为 设置成
    设置为 修改为 修改成 调整为 调整到 调为 调至 设定为 设定成 提到 加到 减到 压到 写成 写为 写一下 改个 改一下 改下
    设个 设一下 设下 调一下 调下 拉至 置到 bump knock_down crank switch_over 定在 固定在 固定为 固定成 锁定在 锁定到
    锁成 quiet_down 调小到 调大到 调高到 调低到 降为 升为 turn_it_up turn_it_down wind 锁定 clone_mac`,
  switch: `turn switch flip`,
  enable: `enable activate 启用 使能 激活`,
  disable: `disable deactivate disconnect cut unplug 禁用 停用 断开 断掉 禁止 禁掉 禁 切断 掐掉 掐断 断`,
  bring: `bring take get knock 获取`,
  load: `load insert 加载 装载 载入 插入 装入 挂上 装上 装进 装到 加进 插进 加载上 加载进 插一下 插进去 装一下
    装上去 挂一下 pull_in 装 bring_in 插 装载上 重新装 加载一下 load_up`,
  unload: `unload eject yank take_out pull_out kick_out kick take_away 卸载 卸掉 卸 卸下 摘掉 拿掉 踢掉 踢出 卸了 退掉
    摘了 撤掉 撤下 拔掉 摘出去 摘除 拿出去 摘 摘下 摘下来 rip_out 下掉`,
  copy: `copy cp duplicate clone back_up backup 复制 拷贝 拷 备份 make_a_copy make_copy take_a_copy 拷一份 复制一份
    备一份 备份一下`,
  move: `move mv rename relocate 移动 移 挪 搬 重命名 改名 更名 剪切 转移`,
  upload: `upload push scp transfer 上传 传到 传上去 推送 推到 传输 sideload 传 推 丢到 扔到 传给 拷进 ship 送到
    发到 放到板子 丢到板子 扔到板子 丢板子 丢上去 扔上去 放上去 弄到板子 拷到板子 拷上去 推上去 传板子 传过去
    放到板子上 放到板子的`,
  download: `download 下载 下载下来 拉取 取回 拷回 拉回 拉下来 拷出来 拷下来 拿回 传回 导出来 取下来 拿下来
    拉到本地 下到 拖回 拖下来 pull_down bring_back copy_back fetch_back 拿到本地 拷到本地 传到电脑 存到本地 弄到本地
    抓回来 拿回来 传下来 retrieve_from 拖到本地 拖到电脑 拷到电脑 拷到我电脑 传到本地 传回来 拷回来 拉回来 取回来
    下回来 下下来 导到本地 copy_it_back 导到电脑 导出到电脑 下到电脑 下到本地`,
  edit: `edit vi vim nano 编辑 for_editing in_the_editor in_an_editor 编辑一下 tweak 改改 改 修改 modify 改一下
    改下`,
  compile: `compile rebuild recompile 构建 编译一下 交叉编译 重新编译 编 编个 编一下 编一把 编一遍 重编 编下 编译下
    kick_off_a_build run_the_build run_a_build do_a_build start_a_build start_the_build`,
  make: `gmake`,
  reflash: `reflash burn 烧录 烧写 刷机 刷写 烧 刷入 烧进 烧到 刷到`,
  chmod: `chmod`,
  remount: `remount re_mount 重新挂载 重挂 重挂载 挂成 重新挂成 重新挂 重挂成`,
  sync: `sync synchronize synchronise resync 同步 校准 校正 对齐 对准 校一下 校下 对一对 同步一下`,
  unmount: `unmount umount 解挂 取消挂载 卸载 卸掉 卸下 eject 弹出 卸 卸了 解除挂载 摘掉 退盘`,
  format: `reformat mkfs 格式化 格成 格掉 格了 格式化成`,
  install: `install reinstall 安装 装个 重装 装 装上 装一下 get_installed`,
  uninstall: `uninstall 卸载 卸掉 卸 卸了 解除安装`,
  upgrade: `upgrade 升级 up_to_date 升一下级 升个级 升级一下`,
  create: `create mkdir 创建 新建 建 建个 建立 make_me_a make_me_an 新建个 创建个 建一个 建一下`,
  pack: `compress zip tar tar_up gzip 压缩 打包 zip_up pack pack_up bundle_up`,
  unpack: `extract unzip untar unpack gunzip decompress 解压 解开 解包 解压缩 解出来 解到`,
  suspend: `suspend hibernate sleep standby 休眠 待机 睡眠 挂起`,
  flush: `flush 落盘 刷盘 写回 刷回`,
  reread: `reread re_read daemon_reload reload_systemd systemd_reload depmod 重读 重新读取 重新读 re_scan_units`,
  blink: `blink 闪烁 闪 闪一下 闪起来`,
  capture: `capture sniff tcpdump 抓包 抓 抓个包 抓一下包 snap 拍 抓取 采集`,
  play: `play 播放 放音 播 放出来 回放 放一下 play_back hear listen_to 听一下`,
  record: `record 录 录音 录制`,
  send: `send transmit 发送 发`,
  append: `append 追加 to_the_end_of at_the_end_of 末尾加 加到末尾 追加到`,
  wipeflash: `flash_erase 擦除 擦掉 擦 擦写`,
  wait: `wait 等待 wait_until wait_till wait_for block_until tell_me_when let_me_know_when notify_me_when
    hold_until 等到出现`,
  stress: `stress stress_test burn_in benchmark 压测 烤机 压力测试 跑分 加压 烤 压一下 压一压 压力 拷机 跑满载
    满载跑 torture hammer 压压 压`,
  save: `save store 保存 存 存到 存成 存为 另存 保存到 保存为 保存成 存进 存一下 录到 save_as`,
  enlarge: `grow expand extend enlarge resize 扩 扩容 扩展 扩大 撑满 撑大 扩到 扩满`,
  connect: `connect join associate 连接到 接入 加入 连一下 连到 连上 连 连下 连线 连接上 连去 hop_on get_it_on
    get_on`,
  invoke: `invoke`,
  pair: `pair 配对`,
  allow: `allow permit let_through whitelist 放行 允许 open_up punch_a_hole 放开 放通 开个口子 放过`,
  unblock: `unblock lift 解除 解封 解锁`,
  renew: `renew 续租 续约`,
  limit: `limit cap 限制 限到 限频 封顶 限制到 限制在 限在 最高限 不超过 no_higher_than at_most`,
  add: `add 增加 新增 添加 加一条`,
  restore: `restore revert roll_back rollback go_back 恢复 还原 回滚 回退 退回 回到 切回上一个 恢复成 恢复到
    fall_back`,
  apply: `apply 应用一下 套用 应用上 pick_up`,
  mark: `标记 标成 标为 mark_it mark_this mark_the mark_as mark_slot`,
  trigger: `trigger 触发`,
  regenerate: `regenerate regen 重建 重新生成`,
  refresh: `refresh 刷新`,
  attach: `attach`,
  enter: `enter go_into get_into 进入 进 进到`,
  repair: `repair 修复 修一下 修下 修一修`,
  accept: `accept 接受`,
};

/** Verbs and question words that only look. */
export const looks = {
  show: `show display print view see look look_at check get give_me tell tell_me report read dump output inspect
    examine query fetch obtain retrieve determine verify confirm know find_out figure_out monitor watch peek glance
    pull_up grab gimme review dont_know wonder wondering curious identify describe measure calculate compute
    estimate count test let_me_see take_a_look give gather collect reveal share recite spit_out have_a_look
    look_into look_through go_through check_out check_on observe survey assess analyze analyse diagnose investigate
    查看 看 看看 看下 查 查下 查查 查询 显示 打印 读 读取 读出 获取 检查 检测 瞧瞧 瞅瞅 瞅 瞄 告诉 确认 知道 不知道
    了解 观察 监控 监视 展示 报告 统计 打出来 调出 打出 算 计算 测 测试 验证 核对 排查 报 取 拿 获得 浏览 察看 给我
    给我看 发我 发给我 贴 贴出来 贴一下 调出来 报一下 说说 说下 告知 展现 呈现 查阅 查一查 看一看 瞧 瞟 过一遍
    摸一下 分析 诊断 判断 确定 搞清楚 弄清楚 remind_me whats_up_with lemme_see let_me_know bring_me pull_me eyeball
    翻 翻翻 翻下 瞅一眼 看一眼 瞄一眼 让我看 让我看看 来个 来一份 数 数一下 数数 see_if let_me_have need_to_see 算出
    显示出来 读下 瞧一眼 望一眼 秀一下 汇总 recheck double_check 印出 请问 倒出来 列印 读回 回读 读回来 read_back
    sample 采一下 采样一下 读一下 看一下 查一下 查清楚 记录一下 记一下 love_to_know like_to_know like_to_see
    汇报一下 报下 打一下 打下 打印出来 快照一下 核实 核查 复查 拉出来 拉一份 调出来看 看一下下`,
  list: `list enumerate inventory 列出 列 列表 列举 罗列 清单 枚举 列一下 browse 列出来 列下`,
  search: `search find look_for locate hunt seek look_up lookup filter 搜索 搜 查找 找 寻找 检索 过滤 筛选 找找
    找出 搜搜 筛 筛一下 搜一下 过滤出 筛出 搜寻 ctrl_f 搜下 找下 找一下 找出来 搜搜看`,
  scan: `scan probe detect sweep discover 扫描 扫 探测 扫扫 rescan re_scan 重扫 侦测 扫一圈 扫一遍 扫下 扫一下`,
  ask: `what whats which who whos where wheres when how hows whether if_any anything anyone does_it
    does_the do_we do_i does_this 什么 啥 哪 哪个 哪里 哪儿 谁 怎么 怎样 怎么样 咋 咋样 是否 是不是 有没有 有无 能不能 能否 可不可以 没 没有 几
    多 什么时候 啥时候 何时 在哪 怎么看 怎么查 怎么查看 多不多 高不高 大不大 是啥 是什么 啥样 什么样 如何 whichever 哪些个 哪种 哪一个 哪条 哪块 如何了 啥情况
    怎么了 咋了 对吗 有没有人 how_often`,
  open: `open opened 打开的 开放 开着 开了 开启的`,
  follow: `follow tail_f stream live_tail 跟踪 追踪 实时查看 实时看 持续查看 持续看 滚动查看 live real_time
    realtime keep_watching keep_an_eye_on as_it_grows as_they_come tailing 盯 盯着 持续 实时 实时刷 跟着看 持续跟
    一直看 滚动 实时刷新 scrolling 即时 一直刷 刷着 刷着看 一直盯 滚着看 实时输出 实时打印 实时显示 持续输出
    持续打印 keep_showing keep_printing as_it_happens as_they_arrive as_it_comes`,
  run: `run execute 运行 跑 执行 敲 运行一下`,
  help: `help usage_help what_can_you_do what_can_i_ask what_can_i_say what_do_you_do how_do_i_use_this how_does_this_work
    what_commands capabilities what_are_you_able_to_do 帮助 你能做什么 你能干什么 你会什么 你会做什么 能做什么 能干啥 你能干嘛 怎么用 有什么功能 有哪些功能 支持哪些命令 使用说明`,
  receive: `receive arriving coming_in 收 收到 接收`,
};
