import type { ErrorEntry } from "./entry";
import { labgridErrors } from "./labgrid";

/** Of links, shells and boards. */
export const wireErrors = {
  ...labgridErrors,
  "serial.permission": {
    code: "connect",
    cause: "Can't open {0}: permission denied.",
    next: "Run `sudo usermod -aG {1} $USER`, then log out and in.",
  },
  "serial.twins": {
    code: "connect",
    cause: "{0} could be any of these ports: {1}.",
    next: "Put the right one in the board's `path` setting.",
  },
  "serial.missing": {
    code: "connect",
    cause: "Can't open {0}: there is no such port.",
    next: "Plug the board in, or correct its `path` setting.",
  },
  "serial.open": {
    code: "connect",
    cause: "Can't open {0} as a serial port ({1}).",
    next: "Check the board's `path` and `baudRate` settings.",
  },
  "serial.busy": {
    code: "port-busy",
    cause: "Can't open {0}: it is in use by {1}.",
    next: "Close that, then connect again. If Boardsay's editor has the port, press Disconnect there.",
  },
  "board.streams": {
    code: "limit",
    cause: "{0} streams are already running on this board.",
    next: "Stop one of them, then ask again.",
  },
  "board.encoding": {
    code: "settings",
    cause: '"{0}" cannot be sent to a shell in {1}.',
    next: "Leave that character out, or use the console.",
  },
  "adb.no-server": {
    code: "connect",
    cause: "Can't reach the adb server at {0} ({1}).",
    next: "Start it with `adb start-server`, or correct the board's `server` setting.",
  },
  "adb.old-server": {
    code: "connect",
    cause: "The adb server at {0} is older than 1.0.41.",
    next: "Install newer platform tools, then run `adb kill-server` and `adb start-server`.",
  },
  "adb.no-device": {
    code: "connect",
    cause: "adb sees no device.",
    next: "Plug in the board's USB OTG port, and check that adbd runs on it.",
  },
  "adb.not-found": {
    code: "connect",
    cause: "adb has no device {0}. It has: {1}.",
    next: "Plug it in or run `adb connect`, or correct the board's `serial` setting.",
  },
  "adb.several": {
    code: "settings",
    cause: "More than one adb device fits: {0}.",
    next: "Name one in the board's `serial` setting. Where two have the same, use the usb:… that `adb devices -l` shows.",
  },
  "adb.unauthorized": {
    code: "auth",
    cause: "The adb device {0} is unauthorized: it has not accepted this computer's key.",
    next: "Allow debugging on its screen, or add ~/.android/adbkey.pub to /adb_keys on the board. Then run `adb reconnect offline`.",
  },
  "adb.offline": {
    code: "connect",
    cause: "The adb device {0} is offline: it is attached, but its adbd does not answer.",
    next: "Wait until it has booted. Else replug it, or run `adb reconnect offline`.",
  },
  "adb.permission": {
    code: "connect",
    cause: "The adb server may not open the USB device {0}.",
    next: "Add a udev rule for it and join the plugdev group, then run `adb kill-server` and `adb start-server`.",
  },
  "tcp.no-rfc2217": {
    code: "settings",
    cause: "The server at {0} does not speak RFC 2217, so it cannot take the UART's settings.",
    next: "Turn RFC 2217 on there, or remove `protocol`, `framing`, `flowControl`, `dtr` and `rts` from the board.",
  },
  "tcp.setting-refused": {
    code: "settings",
    cause: "The port at {0} did not take these settings: {1}.",
    next: "Choose values that it supports, or remove them from the board.",
  },
  "tcp.unreachable": {
    code: "connect",
    cause: "Can't reach the console server at {0} ({1}).",
    next: "Check its `host` and `port`.",
  },
  "tcp.busy": {
    code: "port-busy",
    cause: "The console at {0} is in use by another client of the server.",
    next: "Close that, then connect again.",
  },
  "console.garbage": {
    code: "connect",
    cause: "{0} sends only garbage, so the baud rate is likely wrong.",
    next: "Check `baudRate` and `framing`.",
  },
  "console.silent": {
    code: "connect",
    cause: "Nothing answers on {0}.",
    next: "Check the board's power, the wiring, `baudRate` and `flowControl`. If it resets when the port opens, set `dtr` and `rts` to false. A password prompt is silent too: open the console to see.",
  },
  "console.held": {
    code: "connect",
    cause: "A program holds the console on {0}.",
    next: "Open the console and end it, or connect again and let it be interrupted. An unseen question, a shell with no line editor and an unseen `askfirst` banner look the same: where Enter is always safe, set `wakeWithEnter`.",
  },
  "python.held": {
    code: "connect",
    cause: "MicroPython on {0} shows no prompt. A program is running, or the board is off.",
    next: "Ask again and let the program be interrupted, or press Ctrl-C in the console.",
  },
  "console.noisy": {
    code: "connect",
    cause: "The line to {0} is too noisy to send a command.",
    next: "Check the wiring and the ground. For a UART that loses input, set `pacing`.",
  },
  "console.no-proc": {
    code: "connect",
    cause: "Commands over a console need ash, dash or bash, and /proc.",
    next: "Mount it with `mount -t proc proc /proc`.",
  },
  "console.no-encoder": {
    code: "connect",
    cause: "To return output, this board needs dd and one of base64, xxd, od or hexdump.",
    next: "Add them to its image, or reach it over SSH.",
  },
  "console.no-password": {
    code: "auth",
    cause: "{0} asks for a password.",
    next: "Enter it when asked, or name its variable in `passwordEnv`.",
  },
  "console.refused": {
    code: "auth",
    cause: "The board refused the login {0}.",
    next: "Check the user and the password.",
  },
  "console.no-echo": {
    code: "connect",
    cause: "{0} never echoed the command whole, so it was not run.",
    next: "Check the wiring and `longestLine`, or set `pacing`.",
  },
  "console.no-prompt": {
    code: "connect",
    cause: '{0} does not show the prompt "{1}".',
    next: "End what runs there, or set `shell.prompt`.",
  },
  "ssh.port-closed": {
    code: "connect",
    cause: "{0} refused the connection.",
    next: "Check the port, and that the board's SSH server is running.",
  },
  "ssh.unknown-host": {
    code: "connect",
    cause: "Can't find the host {0}.",
    next: "Check its name, or use its IP address.",
  },
  "ssh.unreachable": {
    code: "connect",
    cause: "Can't reach {0}.",
    next: "Check that the board is on, and on this computer's network.",
  },
  "ssh.old-algorithms": {
    code: "connect",
    cause: "{0} offers only old algorithms ({1}).",
    next: "To allow them, set oldAlgorithms to true.",
  },
  "ssh.editor-crypto": {
    code: "connect",
    cause: "{0} needs {1}, which the editor's own crypto library lacks.",
    next: "Use the boardsay program, which runs on Node.js and has it, or turn on a newer algorithm in the server.",
  },
  "ssh.failed": {
    code: "connect",
    cause: "Can't connect to {0}: {1}.",
    next: "Check that an SSH server answers there, then try again.",
  },
  "ssh.silent": {
    code: "connect",
    cause: "{0} did not answer.",
    next: "Check that the board is on, and its address and port.",
  },
  "ssh.password-expired": {
    code: "auth",
    cause: "The password of {0} has expired.",
    next: "Change it with ssh first.",
  },
  "ssh.jump-failed": {
    code: "connect",
    cause: "The jump host can't reach {0}: {1}.",
    next: "Check the address, and that the jump host allows forwarding.",
  },
  "ssh.refused": {
    code: "auth",
    cause: "{0} refused the login.{1}",
    next: "Check the user and the password, or set identityFile or passwordEnv.",
  },
  "ssh.key-refused": {
    code: "auth",
    cause: "{0} refused the login.{1}",
    next: "It takes only keys: check the user, and set identityFile to a key that it knows.",
  },
  "ssh.host-key-new": {
    code: "host-key",
    cause: "The host key of {0} is not known yet. Its fingerprint is {1}.",
    next: "If that is your board, connect again and accept it (in a script, with --accept-new-host-key).",
  },
  "ssh.host-key-changed": {
    code: "host-key",
    cause: "The host key of {0} has changed from {1} to {2}.",
    next: "If you reflashed this board, connect from the editor or a terminal and say so. If not, another machine may be answering at that address.",
  },
  "ssh.host-key-revoked": {
    code: "host-key",
    cause: "The host key of {0} ({1}) is revoked in known_hosts.",
    next: "Give the board a new key.",
  },
  "ssh.host-keys-unreadable": {
    code: "settings",
    cause: "Can't read the host keys in {0}: it is damaged, unreadable or from a newer Boardsay.",
    next: "Fix or remove it.",
  },
  "ssh.host-keys-unwritable": {
    code: "settings",
    cause: "Can't save the host key in {0}: {1}.",
    next: "Make that folder writable.",
  },
  "ssh.config-includes-itself": {
    code: "settings",
    cause: "~/.ssh/config includes itself.",
    next: "Remove that Include line.",
  },
  "ssh.config-unreadable": {
    code: "settings",
    cause: "Can't read {0}: {1}.",
    next: "Fix that file.",
  },
  "ssh.jump-loop": {
    code: "settings",
    cause: "The ProxyJump lines for {0} in ~/.ssh/config form a loop.",
    next: "Give the jump host ProxyJump none.",
  },
  "ssh.proxy-command": {
    code: "settings",
    cause: "~/.ssh/config reaches {0} by ProxyCommand, which Boardsay does not run.",
    next: "Use ProxyJump.",
  },
  "ssh.bad-port": {
    code: "settings",
    cause: "The SSH port of {0} must be a number from 1 to 65535.",
    next: "Correct it in the board's `host`, or in ~/.ssh/config.",
  },
  "shell.no-start": {
    code: "connect",
    cause: "Can't start a shell: {0}.",
    next: "Check that this login can run sh.",
  },
  "shell.lost": {
    code: "connect",
    cause: "The link to the board was lost.",
    next: "Check the board, then try again.",
  },
  "shell.changed": {
    code: "connect",
    cause: "The command was written for the {0} shell, but the board is now in {1}. Nothing was sent.",
    next: "Ask again.",
  },
  "local.no-console": {
    code: "connect",
    cause: "This computer has no console here.",
    next: "Use the editor's own terminal.",
  },
  "local.no-shell": {
    code: "connect",
    cause: "This computer has no POSIX shell to run commands in.",
    next: "Add a board.",
  },
  "console.lost": {
    code: "connect",
    cause: "The console was lost. {0}",
    next: "Connect again once the board is back.",
  },
  "console.question": {
    code: "connect",
    cause:
      'The console on {0} is waiting for an answer, and Boardsay answers no question that it does not understand: "{1}".',
    next: "Open the console and answer it yourself. If it is the login, set `loginPrompt` or `passwordPrompt`.",
  },
  "console.password-expired": {
    code: "auth",
    cause: 'The password on {0} has expired or is being changed, and the console asks: "{1}".',
    next: "Open the console and set a new password there.",
  },
  "console.uboot": {
    code: "connect",
    cause: "The board on {0} is at the U-Boot prompt.",
    next: "Boot it into Linux first.",
  },
  "ssh.unanswered": {
    code: "auth",
    cause: 'The login of {0} asks "{1}", and nobody answered.',
    next: "Connect from the editor or a terminal, or log in with a key.",
  },
  "sudo.no-password": {
    code: "auth",
    cause: "sudo asks {0} for a password.",
    next: "Enter it when asked, or name its variable in `passwordEnv`.",
  },
  "sudo.refused": {
    code: "auth",
    cause: "sudo refused the password of {0}.",
    next: "Enter the right one when asked, or correct the variable in `passwordEnv`.",
  },
  "sudo.failed": {
    code: "auth",
    cause: "sudo does not work for {0}: {1}",
    next: "Allow this user in sudoers, or log in as root and remove `become`.",
  },
  "console.no-stty": {
    code: "auth",
    cause: "The console would echo a password, because the board has no working stty.",
    next: "Add stty to its image, or reach it over SSH.",
  },
} satisfies Record<string, ErrorEntry>;
