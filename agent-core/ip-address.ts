// The parts of node:net that open nothing, for the layers that may do no I/O.
export { SocketAddress, isIPv4 } from "node:net";
