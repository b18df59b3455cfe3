"""The bundle as a Debian package, with its menu entry, icon and file types."""

import platform
import shutil
import subprocess
from pathlib import Path

_CONTROL = """\
Package: pcaview
Version: {version}
Architecture: {architecture}
Maintainer: The pcaview developers
Installed-Size: {kibibytes}
Depends: libc6 (>= {glibc}), libstdc++6, libgcc-s1, zlib1g, libgl1, libegl1, libglib2.0-0,
 libdbus-1-3, libfontconfig1, libfreetype6, libx11-6, libx11-xcb1, libxcb1, libwayland-client0,
 libwayland-cursor0, xkb-data, fonts-dejavu-core
Recommends: desktop-file-utils, hicolor-icon-theme, shared-mime-info
Section: science
Priority: optional
Description: viewer for principal component analysis
 See the principal component analysis of any table, take hold of it, and
 learn what it means. It works offline and needs no graphics card.
"""
_SHARED = {
    "resources/desktop/pcaview.desktop": "applications/pcaview.desktop",
    "resources/desktop/pcaview.xml": "mime/packages/pcaview.xml",
    "resources/icons/pcaview.svg": "icons/hicolor/scalable/apps/pcaview.svg",
    "LICENSE": "doc/pcaview/copyright",
}


def build_deb(bundle: Path, version: str, mebibytes: float, project: Path, tree: Path) -> Path:
    """It needs no install scripts: dpkg's triggers refresh the desktop's caches."""
    shutil.copytree(bundle, tree / "opt/pcaview", symlinks=True)
    for source, target in _SHARED.items():
        shutil.copyfile(project / source, _placed(tree / "usr/share" / target))
    _placed(tree / "usr/bin/pcaview").symlink_to("/opt/pcaview/pcaview")
    (tree / "usr/share/doc/pcaview/licences").symlink_to("/opt/pcaview/licences")
    architecture = subprocess.check_output(["dpkg", "--print-architecture"], text=True).strip()
    control = _CONTROL.format(
        version=version.replace(".dev", "~dev"),  # which dpkg sorts before the release
        architecture=architecture,
        kibibytes=round(mebibytes * 1024),
        glibc=platform.libc_ver()[1],
    )
    _placed(tree / "DEBIAN/control").write_text(control)
    package = bundle.with_name(f"pcaview_{version}_{architecture}.deb")
    command = ["dpkg-deb", "--root-owner-group", "-Zxz", "-z1", "--build", tree, package]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    shutil.rmtree(tree)
    return package


def _placed(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path
