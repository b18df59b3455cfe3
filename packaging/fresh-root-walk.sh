#!/usr/bin/env bash
# The part of fresh-root.sh that runs with no network. What it starts ends with its namespace.
# shellcheck disable=SC2016  # the shell in the root expands what is quoted here
set -euo pipefail
[ $$ = 1 ] || { echo "Run fresh-root.sh, which calls this." >&2; exit 2; }
root=$1
home=$root/home/student
cd "$2"
# The root reaches the display by its abstract socket, which belongs to this network namespace.
export DISPLAY=:81 HOME=$root/../home

fail() { import -window root failed.png || true; echo "Failed: $*" >&2; exit 1; }
inside() {
  env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive chroot "$root" "$@"
}
as_student() { inside runuser -u student -- env -C /home/student DISPLAY=$DISPLAY "$@"; }
install() { inside sh -c "dpkg --install /debs/$1/*.deb" >>dpkg.log 2>&1 || fail "see dpkg.log"; }

# expect WHAT COMMAND...: it must succeed within a minute.
expect() {
  local deadline=$((SECONDS + 60))
  until "${@:2}" >last.log 2>&1; do
    ((SECONDS < deadline)) || { tail last.log; fail "$1"; }
    sleep 0.3
  done
  echo "ok  $1"
}
not() { ! "$@"; }
holds() { local said; said=$("${@:2}" 2>&1); echo "$said"; grep -q -e "$1" <<<"$said"; }
titled() { holds "$1" xdotool getactivewindow getwindowname; }
press() { xdotool key "$@"; sleep 1; }
shoot() { sleep 1; import -window root "$1.png"; }
differ() { (($(compare -metric AE "$1.png" "$2.png" null: 2>&1) > 2000)); }
# Whether this part of the screen holds points of the second group, which are orange.
has_points() {
  import -window root -crop "$1" png:- |
    convert - -fuzz 15% -fill black +opaque '#f59e0b' -fill white +opaque black \
      -format '%[fx:mean * w * h > 200]' info: | grep -qx 1
}
choose_file() { xdotool type "$1"; press Return; }
export_pdf() {
  press ctrl+e
  expect "the figure dialog opens" titled "Export the figure"
  press Return
  choose_file "/home/student/$1.pdf"
  expect "$1.pdf is written" cp "$home/$1.pdf" .
}

Xvfb $DISPLAY -screen 0 1440x900x24 -nolisten unix -nolock -noreset >xvfb.log 2>&1 &
mount -t proc proc "$root/proc"
inside useradd --create-home student

install pcaview
expect "there is no Python" test -z "$(find "$root/usr" -name 'python*' -path '*bin/*')"
expect "there is no network" test "$(grep -cv ^Iface /proc/net/route)" = 0
# Before the desktop's tools, whose libraries could hide a gap in Depends.
inside sh -c 'cd /opt/pcaview/_internal && LD_LIBRARY_PATH=$PWD \
  find . -name "*.so*" -type f -exec ldd {} +' >ldd.log 2>&1 || fail "see ldd.log"
expect "the package asks for every library that it needs" not grep "not found" ldd.log
install desktop
expect "the desktop entry is valid" \
  inside desktop-file-validate /usr/share/applications/pcaview.desktop
expect "tables can be opened with it" holds pcaview.desktop as_student gio mime text/csv

expect "the display answers" xdotool getmouselocation
openbox >openbox.log 2>&1 &
cp "$root/opt/pcaview/_internal/pcaview/resources/samples/iris.csv" "$home/flowers.csv"
as_student gio launch /usr/share/applications/pcaview.desktop >pcaview.log 2>&1
expect "the desktop entry opens the window" titled Penguins
expect "the sample is drawn" has_points 600x600+240+100
shoot 1-start

press ctrl+o
expect "the file dialog opens" titled "Open a table"
choose_file /home/student/flowers.csv
expect "the file opens" titled flowers
shoot 2-file

press ctrl+3
export_pdf axis-before
shoot 3-axis
xdotool mousemove 620 250 mousedown 1
for x in 600 560 520 480 440; do xdotool mousemove $x 250 sleep 0.1; done
xdotool mouseup 1 mousemove 1300 890
shoot 4-axis-dragged
export_pdf axis-after
expect "dragging the axis changes its numbers" \
  test "$(pdftotext axis-before.pdf -)" != "$(pdftotext axis-after.pdf -)"

press alt+l Return
shoot 5-lesson
press Next Next Next
shoot 6-lesson-later
expect "the lesson moves on" differ 5-lesson 6-lesson-later
finish_lesson() { press Next; grep '^finished=first-look' "$home/.config/pcaview/pcaview.conf"; }
expect "the lesson plays to its end" finish_lesson

press alt+l l
press alt+v
xdotool key --repeat 10 --delay 50 Down  # to Compare
press Return
expect "t-SNE runs in a child process" pgrep -f "pcaview --serve-jobs"
expect "its map is drawn" has_points 400x560+750+140
shoot 7-tsne
export_pdf tsne
expect "the PDF holds the t-SNE map" holds t-SNE pdftotext tsne.pdf -

press ctrl+s
expect "the save dialog opens" titled "Save the project"
choose_file /home/student/flowers.pcaview
expect "the project is saved" titled flowers.pcaview
press ctrl+q
expect "Ctrl+Q ends it, and its child" not pgrep -x pcaview

as_student gio open flowers.pcaview >>pcaview.log 2>&1
expect "a project opens by its type" titled flowers.pcaview
expect "with its picture" has_points 400x560+750+140
shoot 8-project
press ctrl+q
expect "it ends again" not pgrep -x pcaview
expect "nothing was logged" test ! -s pcaview.log -a ! -e "$home/.local/state/pcaview/errors.log"

says_why() { holds "$1.*status 2" as_student sh -c 'echo $(pcaview 2>&1; echo status $?)'; }
rm "$root"/usr/lib/*/libX11-xcb.so.1*
expect "a library missing from Qt's plugin is named" says_why libX11-xcb
rm "$root"/usr/lib/*/libEGL.so.1*
expect "a library missing from Qt itself is named" says_why libEGL

inside dpkg --purge pcaview >>dpkg.log
expect "removing the package leaves nothing" not inside ls /opt/pcaview
