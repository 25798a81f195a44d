/** What the command line's JSON calls a kind of error. */
export type ErrorCode = "unconfirmed" | "connect" | "auth" | "host-key" | "port-busy" | "settings" | "limit";

/** Both sentences may use the error's values, as `{0}`. Their Chinese is in the bundle of interface text. */
export interface ErrorEntry {
  code: ErrorCode;
  cause: string;
  next: string;
}
