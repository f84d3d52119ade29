#!/usr/bin/env bash
# Drives the real window under Xvfb as a user would: paints, drops a light, switches strategy,
# steps the mover, saves, plays, reopens. Screenshots are left in target/window.
#
# Usage: tests/window.sh [PROGRAM]     Needs xvfb, xauth, xdotool and imagemagick.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ -z "${UNDER_XVFB:-}" ]; then
  [ $# -gt 0 ] || cargo build
  exec env -u WAYLAND_DISPLAY UNDER_XVFB=1 \
    xvfb-run -a -s "-screen 0 1280x720x24" tests/window.sh "${1:-target/debug/rushlight}"
fi

program=$1
out=$PWD/target/window
rm -rf "$out" && mkdir -p "$out"
XDG_STATE_HOME=$out/state "$program" >"$out/log" 2>&1 &
editor=$!
trap 'kill $editor 2>/dev/null || true' EXIT

fail() { echo "window test failed: $*" >&2; cat "$out/log" >&2; exit 1; }
# Software drawing takes its time, so every expectation is given 30 seconds to come true.
expect() {
  for _ in $(seq 150); do "${@:2}" && return; sleep 0.2; done
  fail "$1"
}
send() { xdotool "$@"; sleep 0.3; }
# At 1280x720 the demo is shown at 200%, with its origin here.
point() { send mousemove --window "$window" $((256 + 2 * $1 + 1)) $((29 + 2 * $2 + 1)); }
titled() { [ "$(xdotool getwindowname "$window")" = "$1 - Rushlight" ]; }
shoot() { import -window "$window" "$out/$1.png"; }
canvas() { convert "$out/$1.png" -crop 768x512+256+29 -format '%#' info:; }
differs_from() { shoot "$2"; [ "$(canvas "$1")" != "$(canvas "$2")" ]; }
same_as() { ! differs_from "$@"; }
is_lit() { shoot "$1"; [ "$(convert "$out/$1.png" -format '%[fx:p{840,221}.r > 0.8]' info:)" = 1 ]; }
has_quit() { ! kill -0 $editor 2>/dev/null; }

window=$(timeout 60 xdotool search --sync --onlyvisible --name 'Rushlight$') || fail "no window"
send windowfocus --sync "$window"
send mousemove --window "$window" 640 12
expect "the demo is not lit" is_lit 1-demo

send key b
point 262 66; send mousedown 1; point 284 76; point 306 66; send mouseup 1
expect "painting changed nothing" titled "Untitled*"
send key l
point 284 30; send click 1
send key v
send mousemove --window "$window" 640 12
expect "the edits are not shown" differs_from 1-demo 2-edited

last=2-edited
for strategy in 1:3-ray-polygon 2:4-trapezoid 3:5-penumbra-blur; do
  send key "${strategy%:*}"
  expect "${strategy#*:} is not shown" differs_from $last "${strategy#*:}"
  last=${strategy#*:}
done

# Heading east from here, the body meets a pillar and starts to slide round it.
send key p
point 226 98; send click 1
send key v k Right period period period period period
point 226 98
send click 4; send click 4
send mousemove --window "$window" 640 12
expect "the mover is not shown" differs_from $last 6-mover
send key k comma Home

send key ctrl+s
sleep 1
send type --delay 15 "$out/saved.ron"
shoot 7-save
send key Return
expect "the scene was not saved" titled saved.ron
grep -q 'at: (284.5, 30.5)' "$out/saved.ron" || fail "the light was not saved"
grep -q 'player: (at: (226, 98)' "$out/saved.ron" || fail "the player was not saved"
"$program" render "$out/saved.ron" --view mask --region 284,76,1,1 -o "$out/stroke.png"
[ "$(convert "$out/stroke.png" -format '%[fx:r]' info:)" = 1 ] || fail "the stroke was not saved"
sleep 1
shoot 8-saved

# The timeline runs the demo's flames, and going back to tick 0 brings the same picture back.
send key F9
expect "playing changed nothing" differs_from 8-saved 8-playing
send key F9 ctrl+Home F8
expect "the error map is not shown" differs_from 8-saved 8-errors
send key F8
expect "tick 0 looks different the second time" same_as 8-saved 8-rewound

send key ctrl+n
sleep 1
send key Return
expect "no new scene" titled Untitled
expect "the new scene is not shown" differs_from 8-saved 9-new
send key ctrl+o
sleep 1
send type --delay 15 "$out/saved.ron"
send key Return
expect "the scene was not reopened" titled saved.ron
expect "the reopened scene looks different" same_as 8-saved 10-reopened

xdotool key ctrl+q
expect "the editor did not quit" has_quit
wait $editor || fail "the editor quit with status $?"
echo "window test passed; screenshots are in $out"
