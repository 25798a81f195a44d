/** What is asked about a thing. */
export const qualities = {
  usage: `usage use used utilization utilisation consumption consume occupy occupied occupancy taken
    take_up taking_up eat eat_up hog percent percentage 使用 使用率 占用 占用率 利用率 用量 用了 已用 占 占了 消耗 吃 使用量 用掉
    百分比 using chewing burning_up hogging eating 在用 用着 占用情况 吃掉 耗`,
  free: `free available avail left remaining remain spare unused headroom enough fit fits 剩 剩余 还剩 剩下
    空闲 可用 余量 够 够不够 够用 富余 空余 放得下 存得下 装得下 还能存 还能放 还能用 还能装 余 空着 剩多少 还有多少 unallocated to_spare 剩的 剩几个
    剩余量`,
  amount: `how_much how_many amount number_of total quantity counter count tally 多少 几个 总共 总量 数量 个数 总
    次数 计数 几次 多少次 几路 几条 几组 几根 how_often`,
  size: `size how_big how_large big large weigh footprint capacity heavy bulky 大小 多大 容量 体积 大 多重
    add_up_to megs gigs megabytes gigabytes 加起来 包长 包大小 长度`,
  largest: `hogging eating chewing burning_up largest biggest huge heaviest fattest giant bulkiest most 最大 最占 超大 最多 最 top hungriest
    greediest worst 排行 排名 大户`,
  status: `status state health condition doing healthy 状态 状况 情况 正常 健康 跑得怎么样 运行状态 运行情况 运行状况 situation
    现状 咋回事 状态如何`,
  alive: `running alive active working going 活着 在跑 在运行 运行中 跑着 还在 在不在 在吗 存活 正在运行 起来了 起来没 起了 工作
    still_there still_up still_around around_still 还活着 健在 hanging_around running_around
    kicking_around`,
  info: `info information detail details spec specs specification stats statistics data 信息 详情 详细 规格
    数据 资料 numbers figure reading`,
  version: `version release revision ver build 版本 版本号 编译 rev 版 哪个版本 哪一版`,
  model: `model type variant brand vendor manufacturer product kind make_and_model sku part_number 型号 类型 厂商
    厂家 牌子 哪款 机型 款 什么牌 哪家 哪一款 料号`,
  speed: `speed how_fast fast rate 速度 多快 速率 快不快`,
  last: `last latest recent newest end bottom final trailing most_recent 最后 最近 最新 末尾 结尾 尾部 末 倒数 尾巴 后
    上次 上一次 past 近 过去 最末`,
  duration: `how_long duration elapsed since 多久 多长时间 时长 几天 多少天 多少小时 how_many_days how_many_hours
    how_many_minutes 几个小时 几小时 多少分钟 多长 耗时 用时 花了多久 花多久 花了多长时间 花了多少时间 几天了`,
  level: `level value logic reading 电平 值 读数 数值 级别 等级`,
  high: `high hi_level 高`,
  low: `low 低
    ground gnd`,
  on: `on lit glow shine 亮 开 亮着`,
  off: `off dark 灭 关 别亮 不要亮 灭了`,
  up: `up online 上线`,
  down: `down offline 下线`,
  loaded: `loaded inserted resident 已加载 加载了 加载的 装载了 已装载 已载入 载入了 装了 加载上了 加载成功 unloaded`,
  attached: `attached connected plugged plugged_in hooked_up recognized recognised enumerated present
    associated joined show_up shows_up showing_up hanging sitting_on wired seen detected came_up 连
    连接 连着 连上 接 接了 接着的 接入 插 插着 插了 插上 识别 认到 认出 挂着 挂了哪些 挂的 连的 枚举 挂了啥 挂了什么 检测到 看得到 认得 识别到 连到 连的是
    appear_on enumerate_ok recognise recognize picked_up found 认到了 认出来 识别出 找到 检测到了 上来了 挂上了 注册上
    registered`,
  listen: `listen listening bound 监听 侦听
    accepting_connections`,
  reach: `reach reachable reachability connectivity respond answer talk_to get_to latency rtt
    round_trip unreachable pingable accessible contact talk 通 通不通 连通 连通性 可达 能通 不通 延迟 时延 访问 连得上 连不连得上
    通吗 响应 应答 ping通 能到 到得了 访问到 可以访问 够得着 能连到 连得到 能连通 ping得通 ping不ping得通 连得通 能不能通 通得了 可以通 上得了 hit`,
  average: `average 平均`,
  default: `default 默认 缺省 预设`,
  error: `error err warning warn fault failure oops panic critical problem complaint bug complain 错误 报错 异常
    警告 告警 出错 故障 错`,
  content: `content contents text says say written 内容 写了什么 写的什么 写了啥 写的啥 写着 写的 怎么写的 怎么配的 里写 都写 动静 存了
    存着 存的 lying_around 写了`,
  contain: `contain containing mention match occurrence appear include keyword string pattern word phrase 包含 含有
    含 出现 关键字 关键词 字符串 字样 匹配 带 提到 提及 带有 refer_to reference 带着 turn_up turns_up comes_up_in
    打出了`,
  writable: `writable writeable rw read_write r/w 可写 读写 可读写 能写`,
  readonly: `read_only readonly ro 只读 唯读`,
  executable: `executable runnable exec 可执行 执行权限 能执行`,
  boot: `boot bootup startup booted booting power_on powered_on 开机 上电 引导 启动时`,
  automatic: `automatically auto persist permanently always 自动`,
  deleted: `deleted unlinked removed 已删除 被删除 删除了的 已删 被删 删除的 删掉的`,
  held: `held hold holding released 释放 占着 句柄`,
  supported: `supported support feature flag extension 支持 特性`,
  correct: `accurate right wrong drift drifted 准不准 对不对 准 不对 不准`,
  layout: `layout laid_out divided split carved scheme map sliced organized organised arrangement 划分 布局 分了
    分成 怎么分 切分 分布`,
  option: `option setting configuration config configured args arg param 选项 参数 设置项`,
  first: `beginning head first_few first_line first_lines earliest oldest 开头 前几 头几 最前面 最开始 最早 前面`,
  period: `today overnight this_week this_morning last_night yesterday 今天 昨天 昨晚 今早 夜里 半夜 上周`,
  thisboot: `since_boot this_boot current_boot since_it_booted since_startup 本次开机以来 开机以来 本次启动 这次开机
    本次开机 这次启动`,
  fine: `fine normal all_good looks_good looks_ok looks_right no_problem 挺正常 没问题 挺好 还行 还好 不错 够了 好了
    is_ok are_ok is_okay is_good works_now working_now as_before`,
  forcibly: `force forced forcibly forcefully hard force_kill hard_kill force_quit sigkill 强制 强行 强杀
    强制结束 强制退出 强退`,
  recursively: `recursive recursively 递归 连里面的 连同里面的 with_its_contents and_everything_in_it 连子目录
    连同子目录 包括子目录 含子目录 整个目录 整个文件夹 tree whole_folder whole_directory`,
  sorted: `sorted alphabetically alphabetical 排序 排个序 排好序 排 排一下 排列`,
  unique: `unique deduplicated dedupe dedup without_duplicates no_duplicates uniq 去重`,
  type: `kind_of_file file_type 文件类型`,
  changed: `changed modified newer older 改过 修改过`,
  caseless: `case_insensitive case_insensitively ignoring_case ignore_case any_case 不分大小写 不区分大小写 忽略大小写`,
  least: `minimum lowest at_least no_lower_than 最低 最小 下限 至少`,
  larger: `larger larger_than bigger bigger_than greater_than 超过 大于`,
  shape: `format 格式`,
  other: `other another 另 另一个 另外一个 另一`,
};

/** Complaints. Beside a request they are background, and alone they suggest a look. */
export const symptoms = {
  slow: `slow sluggish laggy lag lagging crawl crawling unresponsive 卡 卡顿 慢 很卡 好卡 迟钝`,
  stuck: `stuck hung hang frozen freeze wedged dead died die crash crashed broken misbehaving
    acting_up fail failed dying flaky exited 卡死 卡住 死机 挂了 挂掉 崩 崩溃 死了 僵死 没反应 无响应 不响应 失败 起不来 抽风 假死 卡了
    歇菜 跪了 僵住 退出 闪退 异常退出 不工作 不正常 连不上 打不开 segfault glitching dropping flapping garbage missing timeout
    掉线 断线 乱码 段错误 超时 有问题 出问题 坏了 丢了 没了 unstable weird strange odd wonky bricked keeps_dying hanging
    stalls stalled 不行 不稳 不稳定 抽了 花屏 黑屏 卡在 没动静 不动 连不了 上不去 用不了 不响 不亮 不出 认不到 识别不到 找不到 收不到 不了 timed_out
    times_out segfaults black awful terrible horrible 杂音 一卡一卡 丢数据`,
  busy: `busy idle loaded_down overloaded stressed pegged maxed maxed_out saturated hard_at_work sweating
    struggling swamped hammered spinning strain pressure 忙 繁忙 忙不忙 闲 跑满 压力 累 打满 飙 飙到 飙高 拉满 吃满
    满载 吃力 扛得住`,
  full: `full fill fill_up filling_up run_out running_out running_low out_of exhausted tight enospc nearly_full
    no_room cramped 满 满了 不足 不够 爆 耗尽 用完 写满 快满 吃紧 紧张 占满 塞满 撑爆 爆满 快没 见底 告急 放不下
    存不下 装不下 写不进`,
  leak: `leak 泄漏 泄露`,
};

/** A second term for some of the synonyms above, so that a keyword can ask for these and not for the rest. */
export const nuances = {
  system: `system 系统`,
  hardware: `hardware 硬件 硬体`,
  halt: `halt`,
  rollback: `roll_back rollback revert 回滚 回退`,
  pausing: `pause 暂停`,
  diagnosing: `diagnose investigate 诊断 排查`,
  checkup: `health_check healthy health 体检 健康`,
  snapshot: `snapshot`,
  reporting: `report 报告`,
  core: `core 核 核心 几核 核数 核心数 几个核`,
  readout: `read 读 读取 读出 read_speed 读速 读取速度`,
  printing: `print output 打印 输出 打出`,
  who: `who whos 谁`,
  when: `when 什么时候 啥时候 何时`,
  where: `where wheres 哪里 哪儿 在哪`,
  how: `how hows 怎么样 咋样 怎样`,
  why: `why 为什么 为啥 为何`,
  whether: `whether does_it does_the 是否 是不是 有没有 有无`,
  every: `all every each 所有 全部 各 各个 每个 每次 everything 一切 整个`,
  watching: `watch monitor 监控 监视`,
  testing: `test 测 测试 测一下`,
  card: `card sound_card soundcard 声卡`,
  update: `update 更新`,
  writing: `write_speed 写速 写入速度`,
};
