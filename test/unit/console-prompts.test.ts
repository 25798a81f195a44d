import { expect, test } from "vitest";
import { fitsPrompt } from "../../agent-core/shells/console-settings";
import { questionIn, waitingFor } from "../../agent-core/shells/posix/prompts";
import { isGarbage } from "../../agent-core/shells/posix/screen";

const bytes = (text: string) => Buffer.from(text).toString("latin1");
const reading = (text: string) => waitingFor(bytes(text)) ?? (questionIn(bytes(text)) ? "question" : "nothing");

test.each([
  ["prompt", "root@board:~# \x1b[6n"],
  ["prompt", "# "],
  ["prompt", "localhost etc # "],
  ["prompt", "[root@evk My Documents]# "],
  ["prompt", "pi@evk:~/My New Folder $ "],
  ["prompt", "password@evk:~$ "],
  ["prompt", "Zynq> "],
  ["prompt", "ready \x1b[6n"],
  ["prompt", "Continue? [y/n] y\r\nroot@board:~# "],
  ["prompt", "\x1b[7m%\x1b[m      \r \r\revk% \x1b[K\x1b[60C12:00\x1b[65D\0\0"],
  ["prompt", "\rpi@evk ~> \x1b[K\0\0\0\r\x1b[10C"],
  ["prompt", "➜  ~ \x1b[?2004h"],
  ["uboot", "=> "],
  ["login", "board login: "],
  ["login", "board login: [   12.345678] random: crng init done\r\n"],
  ["login", "Username: "],
  ["login", "用户名："],
  ["enter", "\r\nPlease press Enter to activate this console. "],
  ["enter", "Please press Enter to activate this console.\r\n[    9.100000] eth0: up\r\n"],
  ["question", "Changing password for root\r\nNew password: "],
  ["question", "Current password: "],
  ["question", "Password: "],
  ["question", "Format the data partition? [Y/n] "],
  ["question", "Format the data partition? [Y/n]\r\n"],
  ["question", "Format the data partition? [Y/n]\r\n> "],
  ["question", "\x1b[?2004hErase everything? "],
  ["question", "Overwrite (yes/no) > "],
  ["question", "Fix<y>? "],
  ["question", "是否格式化数据分区？"],
  ["question", "请选择 > "],
  ["question", "Press any key to reflash\r\n"],
  ["question", "Enter new username: "],
  ["question", "Choose a login: "],
  ["question", "Select an option> "],
  ["question", "Enter slot #"],
  ["question", "#? "],
  ["question", "Hostname [evk]: "],
  ["question", "Command (m for help): "],
  ["question", "Name of this device "],
  ["nothing", "Starting network: "],
  ["nothing", "Welcome to the board\r\n"],
  ["nothing", "root@board:~# echo is it up?"],
  ["nothing", "=> setenv spoilt yes"],
  ["nothing", "board login: ro"],
  ["nothing", "\x1b[?2004h>>> "],
  ["nothing", "\x1b[?2004h(gdb) "],
  ["nothing", "##########"],
])("%s: %j", (kind, text) => expect(reading(text)).toBe(kind));

test.each([
  ["evk Kennung: ", "Kennung:", true],
  ["ＫＥＮＮＵＮＧ：", "kennung", true],
  ["PIN for admin> ", "PIN for *>", true],
  ["New password: ", "password:", false],
  ["Kennung: root", "Kennung:", false],
])("the line %j and the setting %j", (line, setting, fits) => expect(fitsPrompt(line, setting)).toBe(fits));

test("a VT100's padding is no garbage, and a line held at zero is", () => {
  expect([isGarbage(`\x1b[H\x1b[J${"\0".repeat(200)}evk# `), isGarbage("\0".repeat(20))]).toEqual([false, true]);
});
