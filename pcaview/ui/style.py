"""The theme as Qt's widgets need it, following the system unless the user has chosen."""

from dataclasses import asdict
from functools import cache
from string import Template

from PySide6.QtCore import QObject, QSettings, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from pcaview.assets import asset
from pcaview.plotting.theme import DARK, LIGHT, Theme, blend
from pcaview.ui.settings import setting

_ICON_INK = b"#7f8896"  # the stroke of the icon files, which suits both themes


class Style(QObject):
    changed = Signal()

    def __init__(self, settings: QSettings, parent: QObject) -> None:
        super().__init__(parent)
        self._settings = settings
        self.theme = self._wanted()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self.apply)

    @property
    def choice(self) -> str:
        """`light`, `dark` or `system`."""
        choice = setting(self._settings, "theme", "")
        return choice if choice in ("light", "dark") else "system"

    @property
    def animated(self) -> bool:
        return setting(self._settings, "animation", "") != "off"

    def toggle_animation(self) -> None:
        self._settings.setValue("animation", "off" if self.animated else "on")
        self.changed.emit()

    def choose(self, choice: str) -> None:
        self._settings.setValue("theme", choice)
        self.apply()

    def apply(self) -> None:
        self.theme = self._wanted()
        application, sheet = QApplication.instance(), _sheet(self.theme)
        if isinstance(application, QApplication) and application.styleSheet() != sheet:
            application.setStyleSheet("")  # Qt replaces a sheet five times slower than it sets one
            application.setPalette(_palette(self.theme))
            application.setStyleSheet(sheet)
        self.changed.emit()

    def _wanted(self) -> Theme:
        system_dark = QGuiApplication.styleHints().colorScheme() is Qt.ColorScheme.Dark
        dark = system_dark if self.choice == "system" else self.choice == "dark"
        return DARK if dark else LIGHT


def tint(theme: Theme) -> QColor:
    """Behind whatever is chosen."""
    return blend(theme.background, theme.accent, 0.26 if theme.dark else 0.14)


def warm(theme: Theme) -> QColor:
    """Behind whatever needs care."""
    return blend(theme.background, "#f5a623", 0.2)


@cache
def icon(name: str, color: str | None = None) -> QIcon:
    drawing = asset(f"icons/{name}.svg").read_bytes()
    renderer = QSvgRenderer(drawing.replace(_ICON_INK, color.encode()) if color else drawing)
    result = QIcon()
    for side in (16, 32, 48):
        pixmap = QPixmap(side, side)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        result.addPixmap(pixmap)
    return result


def _sheet(theme: Theme) -> str:
    return Template(asset("style.qss").read_text("utf-8")).substitute(
        asdict(theme),
        tint=tint(theme).name(),
        warm=warm(theme).name(),
        hover=blend(theme.panel, theme.foreground, 0.07).name(),
        faint=blend(theme.panel, theme.foreground, 0.4).name(),
        icons=asset("icons").as_posix(),
    )


def _palette(theme: Theme) -> QPalette:
    palette, role = QPalette(QColor(theme.panel), QColor(theme.panel)), QPalette.ColorRole
    colors = {
        theme.foreground: (role.WindowText, role.Text, role.ButtonText, role.ToolTipText),
        theme.background: (role.Base, role.HighlightedText, role.ToolTipBase),
        theme.muted: (role.PlaceholderText,),
        theme.accent: (role.Highlight, role.Link, role.Accent),
    }
    for color, roles in colors.items():
        for each in roles:
            palette.setColor(each, QColor(color))
    return palette
