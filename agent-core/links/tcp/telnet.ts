import type { ComPortRequest } from "./com-port";

const IAC = 255;
const [SE, SB, WILL, WONT, DO, DONT] = [240, 250, 251, 252, 253, 254];
const [BINARY, ECHO, SUPPRESS_GO_AHEAD, TERMINAL_TYPE, COM_PORT] = [0, 1, 3, 24, 44];
const [IS, SEND] = [0, 1];
const CR = 13;
const LONGEST_SUB = 64;
const MOST_ANSWERS = 64;

export function opensWithTelnet(bytes: Buffer): boolean {
  return bytes[0] === IAC && (bytes[1] ?? WILL) >= WILL && bytes[1] !== IAC;
}

/** The options of one side: those that this client accepts, has asked for, and that are in force. */
class Options {
  readonly asked = new Set<number>();
  readonly on = new Set<number>();

  constructor(
    readonly accepted: number[],
    readonly yes: number,
    readonly no: number,
  ) {}
}

/** The client's side of telnet (RFC 854), in binary mode (RFC 856) where it can, with RFC 2217 for the UART. */
export class Telnet {
  /** The server's answers to the requests of RFC 2217. */
  readonly comPortAnswers: Buffer[] = [];
  private state: "data" | "command" | "option" | "sub" | "sub-command" = "data";
  private verb = 0;
  private previous = 0;
  private sub: number[] = [];
  private readonly ours: Options;
  private readonly theirs = new Options([BINARY, ECHO, SUPPRESS_GO_AHEAD], DO, DONT);

  constructor(
    private readonly send: (bytes: Buffer) => void,
    private readonly requests: ComPortRequest[],
  ) {
    const comPort = requests.length > 0 ? [COM_PORT] : [];
    this.ours = new Options([BINARY, SUPPRESS_GO_AHEAD, TERMINAL_TYPE, ...comPort], WILL, WONT);
    for (const option of [BINARY, ...comPort]) this.ask(this.ours, option);
    this.ask(this.theirs, BINARY);
  }

  /** Otherwise a NUL after a CR is lost. BusyBox's telnetd never agrees to it. */
  get isBinary(): boolean {
    return this.ours.on.has(BINARY) && this.theirs.on.has(BINARY);
  }

  /** Absent until the server has said. */
  get hasComPort(): boolean | undefined {
    return this.ours.asked.has(COM_PORT) ? undefined : this.ours.on.has(COM_PORT);
  }

  encode(bytes: Buffer): Buffer {
    const text = doubled(bytes);
    return Buffer.from(this.ours.on.has(BINARY) ? text : text.replace(/\r(?!\n)/g, "\r\0"), "latin1");
  }

  /** Returns the board's bytes, and answers the server's options. */
  decode(bytes: Buffer): Buffer {
    const data: number[] = [];
    for (const byte of bytes) {
      switch (this.state) {
        case "data":
          if (byte === IAC) this.state = "command";
          else if (byte !== 0 || this.previous !== CR || this.theirs.on.has(BINARY)) data.push(byte);
          this.previous = byte;
          break;
        case "command":
          if (byte === IAC) data.push(byte);
          [this.verb, this.sub] = [byte, []];
          this.state = byte === SB ? "sub" : byte >= WILL && byte <= DONT ? "option" : "data";
          break;
        case "option":
          this.negotiate(byte);
          this.state = "data";
          break;
        case "sub":
          if (byte === IAC) this.state = "sub-command";
          else if (this.sub.length < LONGEST_SUB) this.sub.push(byte);
          break;
        case "sub-command":
          if (byte === SE) this.takeSub();
          else if (this.sub.length < LONGEST_SUB) this.sub.push(byte);
          this.state = byte === SE ? "data" : "sub";
      }
    }
    return Buffer.from(data);
  }

  private ask(side: Options, option: number): void {
    side.asked.add(option);
    this.send(Buffer.from([IAC, side.yes, option]));
  }

  /** An answer, or word of what already holds, is not answered: two polite peers would go on for ever. */
  private negotiate(option: number): void {
    const side = this.verb === DO || this.verb === DONT ? this.ours : this.theirs;
    const wanted = this.verb === DO || this.verb === WILL;
    const isAnswer = side.asked.delete(option);
    if (wanted === side.on.has(option)) return;
    const agreed = wanted && side.accepted.includes(option);
    if (agreed) side.on.add(option);
    else side.on.delete(option);
    if (!isAnswer) this.send(Buffer.from([IAC, agreed ? side.yes : side.no, option]));
    if (agreed && option === COM_PORT)
      for (const { command, value } of this.requests) this.sendSub(COM_PORT, command, value);
  }

  private takeSub(): void {
    const [option, command = 0] = this.sub;
    if (option === TERMINAL_TYPE && command === SEND) this.sendSub(TERMINAL_TYPE, IS, Buffer.from("VT100"));
    // Those past 105 are news of the line, which a server sends at any time.
    if (option === COM_PORT && command > 100 && command <= 105 && this.comPortAnswers.length < MOST_ANSWERS)
      this.comPortAnswers.push(Buffer.from(this.sub.slice(1)));
  }

  private sendSub(option: number, command: number, value: Buffer): void {
    this.send(Buffer.from([IAC, SB, option, command, ...Buffer.from(doubled(value), "latin1"), IAC, SE]));
  }
}

function doubled(bytes: Buffer): string {
  return bytes.toString("latin1").replaceAll("\xff", "\xff\xff");
}
