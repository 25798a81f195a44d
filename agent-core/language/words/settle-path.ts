import { isHan } from "./fold";
import { has, isAction, isOf, type Token } from "./token";

/** Whether a path is a file or a folder, and what the words beside it say of it. */
export function settlePath(tokens: Token[], at: number): void {
  const token = tokens[at]!;
  // "out of /data" says where from, and "out of memory" complains.
  if (token.key === "out_of" && tokens[at + 1]?.kind === "path") token.terms = ["from"];
  // "point a at b" gives a link's target. "symlink a as b" can be read both ways, so it is asked about.
  if (/^a[st]$/.test(token.key) && tokens.some((one) => has(one, "symlink"))) {
    if (token.key === "as") token.terms = ["alias."];
    else if (tokens.slice(0, at).some(({ key }) => key === "point")) token.terms = ["to"];
  }
  if (token.key === "去" && tokens[at + 1]?.kind === "path" && at > 0 && isAction(tokens[at - 1]!))
    token.terms = ["to"];
  // cat is given a file, however much its name looks like a folder's.
  if (token.kind === "path" && tokens[at - 1]?.key === "cat" && !token.key.endsWith("/")) token.terms = ["file"];
  // "under /opt/x" and "/opt/x下" are said of a folder.
  const holds =
    /^(?:下|下面|底下)$/.test(tokens[at + 1]?.key ?? "") ||
    (has(tokens[at + 1], "in") &&
      isHan(tokens[at + 1]!.key) &&
      tokens.slice(at + 2, at + 7).some((one) => has(one, "file")));
  if (
    token.kind === "path" &&
    !token.source &&
    !/\.\w+$/.test(token.key) &&
    (holds || /^(?:under|below)$/.test(tokens[at - 1]?.key ?? ""))
  )
    token.terms = ["folder"];
  // "what's in /mnt/sd/record". The system's own folders are full of files with no ending.
  const isAsked =
    /^(?:in|inside)$/.test(tokens[at - 1]?.key ?? "") && at === tokens.length - 1 && has(tokens[0], "ask");
  if (token.kind === "path" && isAsked && !token.source && !/\.\w+$|^\/(?:proc|sys|etc|dev|var\/log)\//.test(token.key))
    token.terms = ["folder"];
  // "load / memory" is a list, where "size of /" has a path.
  const isTopic = (one: Token | undefined): boolean =>
    one?.kind === "word" && (isOf(one, "thing") || has(one, "status"));
  if (
    token.key === "/" &&
    isTopic(tokens[at - 1]) &&
    isTopic(tokens[at + 1]) &&
    !has(tokens[at + 1], "folder") &&
    !has(tokens[at + 1], "partition") &&
    !has(tokens[at + 1], "filesystem")
  )
    tokens[at] = { ...token, kind: "mark", terms: ["and"] };
}
