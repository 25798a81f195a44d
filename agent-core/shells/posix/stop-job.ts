import { setTimeout as sleep } from "node:timers/promises";
import type { Exchange } from "./exchange";

/**
 * Lists in `_r` the job's living processes: its group, and every descendant, since a console with no job control gives
 * it no group. `_X` lists those outside the group. `_K` remembers them all, for those whose parents die first. Pids
 * below the job's are older than it, and are skipped unless the numbers have wrapped.
 */
const DEFINE_FIND = [
  '_K=" $_j ";_F(){ read _x _x _x _x _y </proc/loadavg;[ $_y -lt $_j ]&&_y=0||_y=$_j;_z=;',
  'while [ "$_z" != "$_K" ];do _z=$_K _r= _X=;for _x in /proc/[0-9]*;do _x=${_x#/proc/};',
  "[ $_x -ge $_y ]&&read -r _h </proc/$_x/stat||continue;set -- ${_h##*) };",
  'case $_K in *" $_x "*);;*" $2 "*|*" $3 "*)_K="$_K$_x ";;*)continue;esac;',
  '[ $1 = Z ]&&continue;_r="$_r $_x";[ $3 = $_j ]||_X="$_X $_x";done;done;}',
].join("");

/** TERM comes first, and then about a second in which programs can tidy up. */
const SIGNALS = ["TERM", ...Array<string>(6).fill("0"), ...Array<string>(12).fill("KILL"), "0"];

/** Ends every process of the job. Returns whether they were seen to end. */
export async function stopJob(exchange: Exchange, usesSudo: boolean): Promise<boolean> {
  await exchange.ask(DEFINE_FIND);
  for (const [round, signal] of SIGNALS.entries()) {
    const asRoot = usesSudo && signal !== "0";
    const sudo = asRoot ? `[ "$_r" ]&&(eval "$_S";sudo kill -${signal} $_r)</dev/null >/dev/null;` : "";
    // The group's members are not named again: a second TERM tells many programs to give up tidying.
    const code = `_F;${sudo}kill -${signal} -$_j $_X;_r=\${_r:+y}`;
    const living = await exchange.ask(code, { workMs: asRoot ? 20_000 : 2000 });
    if (!living) return true;
    await sleep(40 * round);
  }
  return false;
}
