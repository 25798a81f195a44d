import { createHash } from "node:crypto";
import { STEP_ENVIRONMENT } from "../step-environment";

/** The most that the board reads from a stream with `read`. Longer output goes in chunks. */
export const INLINE_BYTES = 256;
/** How long the loop waits for the next request before it gives the console back. */
export const PATIENCE_SECONDS = 5;

/**
 * The loop that serves requests on the board, for ash, dash and bash. docs/serial.md describes the protocol.
 * It writes no file. It goes out as one line. `@{` stands for the shell's `${`.
 *
 * _i, _l  this request's id, and the last one's     _r  the reply            _p, _q  the id and reply before
 * _j      the job's process group                   _s  set once it ended    _t      the job's mark
 * _m      set if `read` has -d, -n and -t           _w  seconds of patience left
 * _V      data lines that nothing has checked yet   _S  code that precedes the job, and may hold secrets
 * Descriptor 3 holds the job's stdin, 4 and 5 read its stdout and stderr, and 6 wakes when it ends.
 */
const SOURCE = String.raw`
  # A byte damaged into Ctrl-C must not end the loop.
  trap '' INT QUIT TSTP;
  exec 2>/dev/null;
  unset _b;
  ${STEP_ENVIRONMENT};
  _L=$LC_ALL LC_ALL=C _f=/proc/self/fd _w=${PATIENCE_SECONDS} _n=@{IFS#??}E;

  # Dash has no read -t, so there a signal ends each read after a second.
  read -t 0 </dev/null&&_T=-t1;
  [ $_T ]||{ trap : USR1;while sleep 1&&kill -USR1 $$;do :;done & };
  read -d '' -n 1 _x <$_f/../stat&&_m=1 _d=-t1;
  read -t .1 _x <$_f/../comm&&_d=-t.1;

  # An empty here-document or process substitution is a pipe that needs no folder. /proc opens its other end.
  _N="4<<E 5<<E 6<<E$_n$_n$_n";
  [ $BASH ]&&set +o posix&&_N='4< <(:) 5< <(:) 6< <(:)';

  _A(){ printf '\036%s\035%s\035%s\037\037\n' @{#1} "$1" "$1";};

  # A daemon may still hold a pipe of the last job. Without a reader it would block, or die of SIGPIPE.
  _D(){ [ $_j ]&&for _x in 4 5;do
    read -t 0 <&$_x&&! read -d '' -n 1 _y <&$_x||{ cat <&$_x >/dev/null 3<&- & };
  done;};

  # Starts a job with mark $1, command $2 and stdin $3. The mark ends each stream, and on stdout it carries the status.
  _R(){ _D;jobs >/dev/null;_t=^$1 _c=$2 _s= _j=;
    eval "exec $_N";
    [ -p $_f/4 ]||{ _r=no;return;};
    exec 7>$_f/4 8>$_f/5 9>$_f/6;
    set -m;
    (trap - INT QUIT TSTP;
      (LC_ALL=$_L;set --;cd 2>&-;
        case $_c in *\\*)_c=$(printf " $_c");esac;
        eval "$_c")>&7 2>&8 7>&- 8>&- 9>&-;
      printf '%s\0' "$_t$?=" >&7;printf '%s\0' "$_t=" >&8;echo >&9
    )<@{3:-/dev/null} >/dev/null 3<&- 4<&- 5<&- 6<&- &
    _j=$!;
    set +m;
    exec 7>&- 8>&- 9>&-;
    [ $3 ]||_G;};

  # Waits a moment for the job to end, and tells what is ready.
  _W(){ read $_d _x <&6||read -t 0 <&6&&_s=s;};
  _P(){ _r=$_s;read -t 0 <&4&&_r=@{_r}o;read -t 0 <&5&&_r=@{_r}e;};

  # As _W and _P, but if the job has ended it replies with short output at once, without starting a program.
  _H(){ IFS= read -r -d '' -n ${INLINE_BYTES} $1;eval _x=\$$1;case $_x in *"$_t"*=);;*)_x=$_t+;esac;_r=$_r$_x;};
  _G(){ _W;if [ "$_s$_m" = s1 ];then _r=:;_H _o <&4;_H _e <&5;else _P;fi;};

  _A "hi $_m";
  while [ $_w -gt 0 ];do
    # A time limit cuts a line that a busy board is still reading. So the patience is spent in one long read and a
    # short one, and a line that was cut renews it.
    [ $_T ]&&_T=-t$_w&&[ $_w -gt 2 ]&&_w=2;
    _w=$((_w-1)) _h=;
    IFS='~' read -r $_T _h _k _a _b _z||{ [ "$_h" ]&&_w=${PATIENCE_SECONDS};continue;};

    # A line that is no frame comes from a person: leave, unless a frame follows at once.
    _w=1;
    case $_h$_z in *'#'*|*';;'*)_w=${PATIENCE_SECONDS};;*)continue;esac;

    # An empty data line announces a long request, which a busy board may be slow to take in.
    [ "$_k" = + ]&&{ _V=$_V$_a;[ "$_a" ]||_w=30;continue;};
    [ "$_a" = "$_b" ]&&[ "$_k" = @{#_a} ]||{ _A 'nak ';continue;};

    # A repeated id gets the same reply, and runs nothing.
    _i=@{_a%% *};
    [ "$_i" = "$_l" ]||{ _p=$_l _q=$_r _l=$_i _r=;eval "@{_a#* }";};
    _A "$_i $_r";
  done;
  [ $_s ]&&_D;
  _A 'bye '
`;

export const BOARD_LOOP = SOURCE.replace(/^\s*#.*$/gm, "")
  .replaceAll("@{", "${")
  .replace(/(;?)\s*\n\s*/g, (_, semicolon: string) => semicolon || " ")
  .trim();

/** The variable of the login shell that keeps the loop between commands, named for this version of it. */
export const LOOP_VARIABLE = `_b${createHash("sha256").update(BOARD_LOOP).digest("hex").slice(0, 5)}`;
