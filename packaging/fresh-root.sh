#!/usr/bin/env bash
# Install the .deb in a new Debian root with no Python and no network, and use it as a person would.
#
#   sudo packaging/fresh-root.sh [PACKAGE.deb]      screenshots go to build/fresh-root/
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)

fail() { echo "Failed: $*" >&2; exit 1; }

# Everything that mounts does so in a namespace of its own, and nothing is ever bind-mounted.
# So the clean-up, which runs outside, can reach nothing but the root's own files.
apart() { unshare --mount --propagation private --pid --fork --kill-child --mount-proc "$@"; }

clean_up() {
  if findmnt --list --noheadings --output TARGET | grep -F "$work"; then
    echo "Something is mounted in $work, so it is left in place." >&2
  else
    rm -rf --one-file-system "$work"
  fi
}

[ "$(id -u)" = 0 ] || fail "this must run as root"
for tool in debootstrap Xvfb openbox xdotool import convert compare pdftotext pgrep; do
  command -v $tool >/dev/null ||
    fail "apt install debootstrap xvfb openbox xdotool imagemagick poppler-utils procps"
done
package=$(realpath -e "${1:-$(echo "$here"/../dist/pcaview_*.deb)}") ||
  fail "build the package first: python3 packaging/build.py"
suite=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
# shellcheck disable=SC2016  # apt expands this
mirror=$(apt-get indextargets --format '$(REPO_URI)' "Codename: $suite" "Origin: Debian" | sed -n 1p)
[ -n "$mirror" ] || fail "apt knows no Debian mirror for $suite; run apt-get update"

work=$(mktemp -d /var/tmp/pcaview-root.XXXXXX)
trap clean_up EXIT
root=$work/root
results=$(dirname "$here")/build/fresh-root
mkdir -p "$results"
rm -f "$results"/*.{png,pdf,log}

echo "Making the root..."
apart debootstrap --variant=minbase "$suite" "$root" "$mirror" >"$results/debootstrap.log" ||
  fail "debootstrap; see $results/debootstrap.log"

# This machine's apt fetches what the root lacks, so the root itself never has a network.
fetch() {
  mkdir -p "$root/debs/$1/partial"
  apt-get install -qq --download-only --no-install-recommends -o APT::Sandbox::User=root \
    -o Dir::State::status="$root/var/lib/dpkg/status" -o Dir::Cache::archives="$root/debs/$1" \
    -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache= "${@:2}" >/dev/null
}
fetch pcaview "$package"
cp "$package" "$root/debs/pcaview/"
fetch desktop libglib2.0-bin desktop-file-utils shared-mime-info

apart --net "$here/fresh-root-walk.sh" "$root" "$results"
echo "Passed. The screenshots are in $results"
