/**
 * In every table of this folder a key is a term, and its value lists the phrases that mean it. Spaces part the
 * phrases, and `_` stands for a space or a hyphen inside one. A phrase may stand under several terms.
 */
export const grammar = {
  and: `and & + plus also as_well_as along_with together_with 、 和 跟 与 及 以及 并 并且 同时 顺便 另外 外加
    顺带 再加上 及其 然后是`,
  then: `then && || ; after_that afterwards next followed_by finally first_then and_then ； 然后 再 接着 随后 而后
    最后再 接下来 后面再 once_thats_done once_done when_done when_thats_done once_its_done when_its_done
    when_finished once_finished afterward lastly 其次 再然后 and_after after_this once_its_up once_connected
    when_its_back when_its_up once_its_back`,
  pause: `, . ! : … — – - ( ) so though however but anyway ， 。 ！ ： （ ） 但是 但 不过 所以 可是 而是`,
  pipe: `|`,
  aside: `because cuz coz so_that so_i so_we so_it in_order_to as_i as_it as_its 因为 以便 免得 省得 为了 以免
    since_it since_i since_we so_the so_they as_we just_in_case 由于 好让 方便 毕竟`,
  not: `dont do_not never no_need neednt need_not shouldnt should_not mustnt must_not wont_need avoid skip
    refrain hold_off no_more not_to forget_about not_interested under_no_circumstances nobody leave_alone leave
    hands_off keep_away stay_away 别 不要 不用 不必 无需 无须 不需要 不许 不准 不得 勿 请勿 切勿 甭 先不 暂不 暂时不
    不想 没必要 用不着 没让你 不是让你 不是要 不可以 严禁 千万不 不能 不急着 别动 别碰 不要动 留着 保留
    rather_you_didnt rather_not ignore 跳过 忽略
    no_point no_use no_sense wont_be_needing not_needed`,
  no: `no not 不 不是`,
  without: `without instead_of rather_than 而不是 而非`,
  cancel: `never_mind nevermind cancel forget_it scratch_that abort 算了 取消 还是不了 就不用 就免了`,
  only: `just only merely simply 只 只要 只是 仅 就 光 只留 只看 只显示 只保留 只列`,
  be: `is are was were am isnt arent wasnt its theres thats has hasnt seems seem looks_like look_like
    feels feel keeps kept got went been doesnt cant cannot wont didnt 好像 似乎 感觉 有点 太 老是 总是 一直 怀疑 貌似 是
    stays remains 表示 意味着 原来 没用了 用不上了 looks looked sounds appears became becomes goes gets happens
    happened works worked helps helped came comes took takes said says claims thinks havent hadnt
    couldnt wouldnt supposed_to tends_to 挺 很 看着 看起来 看上去 经常 偶尔 有时 有时候 时不时 动不动 每次 老 总 反复 频繁 莫名其妙 居然 竟然
    据说 听说 提示 说是 说 被 还是会 suspect think guess believe noticed notice saw heard ran lost broke threw
    gave made_it left_it 看来 看样子 只有 不管用 印着 劝 warns 多谢帮忙 感谢帮忙 怕 估计 觉得 发现 应该是 可能是 好像是 像是 没用 也没用 不管用 没效果 没好`,
  subject: `im ive we weve he she they someone somebody 我们 有人 同事 id_already youre theyre nobody_has
    colleague customer coworker 客户 他们 她 别人`,
  past: `already yesterday earlier last_night ago this_morning 已经 刚才 刚刚 刚 昨天 昨晚 今早 自己 突然 又 过 showed
    told last_time last_week last_month just_now previously recently_did tried a_while_back 上回 那天 前天
    上周 早上 上午 曾经 半夜 已 done finished forgot`,
  done: `了`,
  please: `please pls plz kindly can_you could_you would_you will_you can_u could_u can_we could_we would_you_mind
    mind lets go_ahead do_me_a_favor why_dont_you help_me i_would_like would_like_you_to 请 帮我 帮忙 麻烦 替我 劳驾
    能帮 可以帮 吧 好吗 行吗 好不好 一下吗 能不能帮 可不可以帮 能否帮 if_you_can if_possible if_you_could
    if_you_dont_mind if_you_would when_you_get_a_chance do_you_mind be_so_kind 方便的话 可以的话 拜托 劳烦 烦请 帮
    麻烦你 麻烦帮 帮我把 帮忙把 can_i_get could_i_get can_i_have could_i_have can_i_see could_i_see may_i_see
    we_can_now`,
  want: `want wanna need id_like would_like needs time_to have_to gotta try 想 要 需要 得 我要 我想 试试 赶紧 马上
    立即 立刻 let_me 要求 id_love wish_to`,
  query: `? ？ 吗 么 嘛 呢`,
  doubt: `did why 为什么 为啥 为何 了吗 了没 了没有 过吗 过没 过没有 了么`,
  later: `note_to_self backlog 暂缓 later tomorrow tonight at_midnight every_day every_night every_hour daily nightly schedule
    might next_week from_now minutes_from_now this_evening 明天 今晚 待会 等会 稍后 定时 每天 每晚 每隔 晚上 凌晨 回头 过会 下周 一会儿 晚点
    ill we_ll i_will we_will going_to gonna planning_to plan_to about_to in_a_bit in_a_while
    in_a_moment in_a_few shortly soon eventually at_some_point someday next_time end_of_day at_noon
    this_afternoon next_month monday tuesday wednesday thursday friday saturday sunday weekend
    remind_me_to 等会儿 待会儿 等下 等一下 等一会 一会 过会儿 过一会 改天 下次 后天 稍等 晚些 迟点 到时 到时候 下午 中午 准备 计划 再说 下班前 下班后 等等 缓缓`,
  it: `it them that_one this_one its 它 它们 他 它的 其 that_again 那个 这个 该 刚才那个 上面那个 同一个`,
  again: `again same once_more one_more_time repeat rerun redo ditto 再 再来 再次 一遍 一次 同样 一样 重复 也 重新`,
  about: `what_about how_about and_for 呢 换成`,
  in: `in inside within under at 在 里 里面 里头 里边 中 下 下面 底下 上 上面 内 below beneath`,
  to: `to into onto as -> => 到 至 为 成 往 指向 pointing_to pointing_at should_be`,
  from: `from 从`,
  for: `for wake_after wake_in wake_up_after wake_up_in and_wake_after and_wake_in and_wake_up_after and_wake_up_in`,
  named: `name named called parameter argument 名字 名字叫 名叫 名为 叫 叫做 名称 参数 文件名叫 文件名`,
  after: `after once`,
  dispose: `把 将`,
  briefly: `一下 下下 一把`,
  able: `能不能 能否 可不可以`,
  suppose: `how_do_i how_to how_can_i how_would_i how_do_you how_do_we how_does how_should should_i should_we
    shall_i do_i_need do_i_have_to is_it_safe is_it_ok is_it_okay is_it_possible is_it_a_good_idea is_there_a_way
    what_if what_happens what_would what_will will_it would_it whats_the_command what_command which_command
    thinking_about thinking_of considering wondering_whether can_i could_i am_i_allowed safe_to risky will would
    safe needed necessary required dangerous ok_to okay_to 如何 怎么才 怎样才 要不要 该不该 会不会 会怎样 会怎么样
    需不需要 用不用 有影响 有什么影响 有啥影响 影响 有风险 安全吗 后果 是不是该 是不是要 是不是得 是否需要 有必要
    什么命令 的命令是 考虑 打算 需要多久 要多久 会 怎么 怎样 咋 能不能直接 合适吗 有啥用 有什么用`,
  if: `if unless whenever in_case 如果 要是 假如 万一 一旦 如需 若要 若需 如要 otherwise or_else provided_that
    as_long_as assuming only_if if_needed if_necessary 否则 不然 只要是 若 假设 除非 必要时 必要的话`,
  or: `or 还是 或者 或`,
  program: `ls ll cat tail du rm cp mv grep egrep ping kill killall pkill pgrep pidof modprobe insmod rmmod
    md5sum sha256sum chmod systemctl journalctl_u ifup ifdown truncate`,
  before: `before prior_to`,
  beforehand: `之前 以前 前先 前请先 前请 前需先 前需要先 前要先`,
  while: `while until as_soon_as the_moment 直到 等到 趁`,
  meanwhile: `的时候 的话 那会儿 期间 过程中`,
  afterwards: `之后 以后 完了 完再 完之后 后再 完后 好了再 完成后 成功后 完以后 完就 完了再 之后再 以后再`,
  except: `except excluding exclude other_than apart_from but_not minus ignoring 除了 以外 之外 排除 不含 不包含
    不带 过滤掉 不要带`,
  topic: `about regarding concerning related_to relating_to involving to_do_with 关于 有关`,
  related: `related 相关 有关`,
  purpose: `take_effect 生效`,
  via: `via through 走 经 经由 通过 over`,
  into: `into onto 写入 写到 写进`,
  ended: `完毕`,
};

export const fillers = `the a an of my our your this that these those me us you u some any all every each whole
    entire by with out there here now right_now currently current presently quick quickly real really very too much
    be being do does have had can could shall may should get_to thanks thank_you thx ok okay hey hi yo well um hmm
    still yet even ever actually exactly again_please asap immediately away for_me a_bit bit little kind_of sort_of
    following command commands_below such etc e.g i.e it_all thing stuff things guy dude lol sure so_far at_all
    at_the_moment atm sudo given specified specific particular respective corresponding its_own their one_of
    dont_forget dont_forget_to make_sure back per both either than like i recently lately anywhere somewhere
    nowadays alone itself myself first hand cleanly gracefully safely properly completely fully totally exact actual
    basic general simple brief briefly good nice great cheers mate buddy uh oh ah alright anymore else other between
    human_readable readable form way manner together upon across among existing dev 的 地 着 啊 呀 哈 哦 嗯 啦 呗 喔
    咯 一些 一点 一个 一眼 一份 一共 一起 一般 些 个 这 那 这些 那些 这块 这台 这边 此 本 我 你 咱 咱们 您 给 对 向
    用 让 使 有 都 先 能 可以 可 所有 全部 全 各 各个 每个 当前 目前 现在 此时 此刻 现 到底 究竟 具体 对应 指定
    执行以下命令 运行以下命令 使用以下命令 通过以下命令 输入以下命令 执行如下命令 使用如下命令 以下 如下 下列 命令
    进行 用于 用来 即可 就行 就好 就可以 可用于 谢谢 多谢 你好 来 去 出来 一下子 直接 快 大概 分别 别的 特别 别忘了
    不过是 方法 操作 所 之 等 方面 是的 好 好的 掉 正在 正 还 还有 出 次 时候 上面的 这里 那里 这儿 那边 手上 手头
    眼下 实际 基本 简单 简要 大致 顺手 赶快 尽快 稍微 好好 彻底 完全 整体上 而已 罢了 就是 也就 其中 其他 对于 以 按
    按照 根据 方式 形式 结果 示例 例如 比如 需 应 应该 可能 大约 左右 一声 下子 喂 哎 诶 兄弟 老铁 大佬 辛苦 哦对
    对了 那么 这么 这样 那样 这条 这款 这颗 这张 块 台 颗 张 种 份 位于 处于 作为 放 放了 放着 下来 上来 起见 来着
    着呢 manage teh hte tha taht ot something somthing more less locally ctrl_c syntax youve for_now half_an
    real_quick go gimme_a right_away straight_away ta tia btw fyi anyways alright_then yeah yep nah huh wow ugh damn
    bloody stupid darn freaking perform issue temporarily 那就 这就 暂时 临时 瞧瞧看 嘿 唉 额 呃 得了 就成 行了 完事
    顺道 给它 哒 哇 第 号 儿 ones the_ones one_more_thing mine got_a lemme gotta_see right_there here_now ya u_know
    you_know at_present as_of_now these_days plz_thx appreciated much_appreciated neither 挨个 逐个 依次 一块 一块儿
    一并 一同 都要 也要 那种 这种 好吧 的吧 一下吧 啥的 之类 什么的 来一下 下吧 随便 干脆 索性 直接就 记得 务必 一定
    赶紧的 麻利 弄好 正常地 安全 优雅 东西 玩意 玩意儿 啥都 on_here on_there over_here straight directly again_now
    连续 carry_on 做个 做一下 freshly nominal according_to gone appreciate appreciate_it 一段 instead umm uhh erm
    hmmm 不好意思 麻烦了 得嘞 谢了 谢啦 多谢了 辛苦了 感谢 拜托了 在线等 急 速度点 老哥 哥们 师傅 整个 整 条 串 一串
    一圈 一条 一张 一路 每根 根 进去 过去 过来 上去 下去 进来 听听 试一下 试下 看下吧 走起 一把梭 再叫我 叫我 通知我
    heads_up typo 就够 就可以了 就够了 即可了 就好了 就行了 is_enough will_do is_plenty would_be_great would_be_nice thanks_a_lot
    many_thanks thank_u for_a_sec for_a_second for_a_moment one_sec hang_on hold_on real_fast quickly_please
    from_now_on for_good this_time as_well too_please right_here straightaway finish_with to_finish start_with
    to_start_with begin_with 首先 各自 各来 分开 本次 这次 这回 一轮 手动 manually by_hand 立马 马上就 当下
    目前的 现有 还是先 the_whole 带着点 是吧 对吧 哈哈 一下哈 哈喽 软 原 原来的 车 百分之 干净 线 号线 片
    这片 目标 跟随 后唤醒 后自动唤醒 后醒来 后自己醒 i_mean ok_cool okay_cool cool_thanks`;
