const IAC = 255;
const [SE, SB, WILL, WONT, DO, DONT] = [240, 250, 251, 252, 253, 254];
const [BINARY, ECHO, SUPPRESS_GO_AHEAD, COM_PORT] = [0, 1, 3, 44];
const SET_BAUD_RATE = 1;
const CR = 13;

export function opensWithTelnet(bytes: Buffer): boolean {
  return bytes[0] === IAC && (bytes[1] ?? WILL) >= WILL && bytes[1] !== IAC;
}

/** The client's side of telnet (RFC 854) in binary mode (RFC 856), with RFC 2217 for the baud rate. */
export class Telnet {
  private state: "data" | "command" | "option" | "sub" | "sub-command" = "data";
  private verb = 0;
  private previous = 0;
  private serverIsBinary = false;
  private readonly said = new Set<string>();

  constructor(
    private readonly send: (bytes: Buffer) => void,
    private readonly baudRate?: number,
  ) {
    this.say(WILL, BINARY);
    this.say(DO, BINARY);
    if (baudRate) this.say(WILL, COM_PORT);
  }

  encode(bytes: Buffer): Buffer {
    return Buffer.from(bytes.toString("latin1").replaceAll("\xff", "\xff\xff"), "latin1");
  }

  /** Returns the board's bytes, and answers the server's options. */
  decode(bytes: Buffer): Buffer {
    const data: number[] = [];
    for (const byte of bytes) {
      switch (this.state) {
        case "data":
          if (byte === IAC) this.state = "command";
          else if (this.serverIsBinary || byte !== 0 || this.previous !== CR) data.push(byte);
          this.previous = byte;
          break;
        case "command":
          if (byte === IAC) data.push(byte);
          this.verb = byte;
          this.state = byte === SB ? "sub" : byte >= WILL && byte <= DONT ? "option" : "data";
          break;
        case "option":
          this.answer(byte);
          this.state = "data";
          break;
        case "sub":
          if (byte === IAC) this.state = "sub-command";
          break;
        case "sub-command":
          this.state = byte === SE ? "data" : "sub";
      }
    }
    return Buffer.from(data);
  }

  private answer(option: number): void {
    if (this.verb === WILL) {
      this.serverIsBinary ||= option === BINARY;
      this.say([BINARY, ECHO, SUPPRESS_GO_AHEAD].includes(option) ? DO : DONT, option);
    } else if (this.verb === DO && option === COM_PORT && this.baudRate) {
      const rate = Buffer.alloc(4);
      rate.writeUInt32BE(this.baudRate);
      this.send(Buffer.from([IAC, SB, COM_PORT, SET_BAUD_RATE, ...this.encode(rate), IAC, SE]));
    } else if (this.verb === DO) {
      this.say([BINARY, SUPPRESS_GO_AHEAD].includes(option) ? WILL : WONT, option);
    }
  }

  /** Each stand is stated once, or two polite peers would acknowledge each other for ever. */
  private say(verb: number, option: number): void {
    const key = `${verb} ${option}`;
    if (!this.said.has(key)) this.send(Buffer.from([IAC, verb, option]));
    this.said.add(key);
  }
}
