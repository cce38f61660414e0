"""Every colour and size. Some side colours look alike to the colour-blind, so those sides' tokens differ in shape."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

from PySide6.QtGui import QColor, QFont, QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication

TEXT_SIZES = (80, 90, 100, 110, 125, 150, 175, 200)

_COLOURS = {
    # name: (dark, light)
    "window": ("#14171c", "#dfe3e9"),
    "panel": ("#1c2028", "#f7f8fa"),
    "zone": ("#232830", "#eaedf2"),
    "raised": ("#2c333e", "#dde3ec"),
    "field": ("#14171c", "#ffffff"),
    "line": ("#454e5e", "#aab3c2"),
    "link": ("#5b667b", "#8793a8"),
    "text": ("#e7eaf0", "#181c23"),
    "dim": ("#9ba5b6", "#515b6c"),
    "accent": ("#f0b44c", "#9a5b00"),
    "button": ("#f0b44c", "#f0b44c"),
    "ink": ("#14171c", "#14171c"),  # on an accent button, a token or a filled cell
    "good": ("#5cc98b", "#137a47"),
    "warn": ("#f5c56b", "#8a4f00"),
    "bad": ("#ff7b72", "#b3261e"),
    "fallen": ("#8791a3", "#aab3c2"),
    # The fills of bars.
    "health": ("#5cc98b", "#3fb273"),
    "empty": ("#323a48", "#ccd3de"),
    "negative": ("#e8544a", "#e0554b"),
    "hazard": ("#f0b44c", "#eba528"),
    "lost_for_now": ("#b592ea", "#7b4fc0"),
    "lost_for_good": ("#8a55cf", "#9466d8"),
    "minor_wound": ("#e3d27e", "#dcc64f"),
    "major_wound": ("#f0805a", "#ef7d55"),
    "severe_wound": ("#b585e8", "#b07fe6"),
    "life_resource": ("#e0566b", "#cf3d55"),
    "resource": ("#5ab4f0", "#3a96d6"),
    "loss": ("#ff7b72", "#c9372c"),
    "risk": ("#f5c56b", "#a86a00"),
    "gain": ("#8fe3ff", "#0d7fb0"),
}
_SIDES_DARK = ("#5ab4f0", "#f0805a", "#e3d27e", "#d892c8", "#4fd1bd", "#c5ccd8")
_SIDES_LIGHT = ("#1a6fb0", "#b8481c", "#7a6a00", "#9c3f86", "#00786a", "#515b6c")

_LARGEST_TAB_TEXT = 18  # four tabs must fit the right column
_STYLE_SIZES = {"font": 12, "box": 12, "round": 6.6, "arrow": 9, "handle": 16, "cell": 3}
_STYLE = """
* {{ font-size: {font}px; }}
QMainWindow, QMenuBar, QSplitter::handle {{ background: {window}; }}
QDialog {{ background: {panel}; }}
QMenuBar::item {{ padding: 4px 9px; border-radius: 4px; }}
QMenuBar::item:selected, QMenu::item:selected {{ background: {raised}; }}
QMenu {{ background: {panel}; border: 1px solid {line}; padding: 4px; }}
QMenu::item {{ padding: 4px 20px 4px 14px; border-radius: 4px; }}
QMenu::item:disabled {{ color: {link}; }}
QMenu::separator {{ height: 1px; background: {raised}; margin: 4px 8px; }}
QToolTip {{ background: {field}; color: {text}; border: 1px solid {line}; padding: 4px; }}
[role="panel"] {{ background: {panel}; border: none; border-radius: 8px; }}
[role="asking"] {{ background: {zone}; border: 2px solid {accent}; border-radius: 8px; }}
[role="strip"] {{ background: {field}; border: 1px solid {accent}; border-radius: 8px; }}
[role="dim"] {{ color: {dim}; }}
[role="bad"] {{ color: {bad}; }}
[role="warn"] {{ color: {warn}; }}
[role="title"] {{ font-weight: bold; }}
[role="clear"] {{ background: transparent; border: none; }}
QPushButton {{ background: transparent; border: 1px solid {line}; border-radius: 6px; padding: 4px 10px; }}
QPushButton:hover, QPushButton:checked {{ background: {raised}; }}
QPushButton:focus {{ border-color: {accent}; outline: none; }}
QPushButton[role="primary"] {{ background: {button}; border-color: {button}; color: {ink}; font-weight: bold; }}
QPushButton[role="primary"]:hover, QPushButton[role="primary"]:focus {{ border-color: {text}; }}
QPushButton:disabled, QPushButton[role="primary"]:disabled {{
    background: transparent; border-color: {raised}; color: {link}; }}
QPushButton::menu-indicator {{ image: url("{icons}/down.svg"); subcontrol-position: right center; right: 3px;
    width: {arrow}px; height: {arrow}px; }}
QFileDialog #sidebar {{ min-width: 11em; }}
QFileDialog QToolButton {{ background: {fallen}; border-radius: 4px; padding: 2px; }}
QFileDialog QToolButton:disabled {{ background: {raised}; }}
QDialogButtonBox {{ dialogbuttonbox-buttons-have-icons: 0; }}
QPushButton[role="small"] {{ border: none; padding: 2px 6px; color: {dim}; }}
QLineEdit, QPlainTextEdit, QSpinBox, QComboBox {{
    background: {field}; border: 1px solid {line}; border-radius: 5px; padding: 3px 5px; }}
QLineEdit:focus, QPlainTextEdit:focus, QSpinBox:focus, QComboBox:focus {{ border-color: {accent}; }}
QLineEdit:disabled, QSpinBox:disabled, QComboBox:disabled {{ background: transparent; border-color: {raised}; }}
QSpinBox {{ padding: 2px 5px 1px 5px; }}
QComboBox {{ combobox-popup: 0; }}
QComboBox::drop-down, QSpinBox::up-button, QSpinBox::down-button {{ border: none; width: {handle}px; }}
QComboBox::down-arrow, QSpinBox::down-arrow {{ image: url("{icons}/down.svg"); width: {arrow}px; height: {arrow}px; }}
QSpinBox::up-arrow {{ image: url("{icons}/up.svg"); width: {arrow}px; height: {arrow}px; }}
QAbstractSpinBox QLineEdit, QComboBox QLineEdit {{ border: none; padding: 0; background: transparent; }}
QCheckBox::indicator, QRadioButton::indicator, QAbstractItemView::indicator {{
    width: {box}px; height: {box}px; border: 1px solid {dim}; border-radius: 3px; background: {field}; }}
QRadioButton::indicator {{ border-radius: {round}px; }}
QCheckBox::indicator:checked, QRadioButton::indicator:checked, QAbstractItemView::indicator:checked {{
    background: {button}; border-color: {button}; image: url("{icons}/tick.svg"); }}
QCheckBox::indicator:focus, QRadioButton::indicator:focus {{ border: 1px solid {text}; }}
QListWidget, QTreeWidget, QTableView, QTextBrowser {{
    border: 1px solid {raised}; border-radius: 5px; gridline-color: {raised}; outline: none; }}
QListWidget::item, QTreeView::item {{ padding: {cell}px; }}
QListWidget::item:selected, QTreeView::item:selected {{ background: {button}; color: {ink}; }}
QHeaderView {{ background: transparent; }}
QHeaderView::section, QTableCornerButton::section {{
    background: {raised}; color: {dim}; border: none; padding: {cell}px 6px; }}
QProgressBar {{ background: {empty}; border: none; border-radius: 3px; max-height: 6px; }}
QProgressBar::chunk {{ background: {button}; border-radius: 3px; }}
QTabWidget::pane {{ border: none; }}
QTabBar {{ font-size: {tab}px; }}
QTabBar::tab {{ color: {dim}; padding: 6px 1px 3px 1px; margin: 0 {gap}px; border-bottom: 2px solid transparent; }}
QTabBar::tab:selected {{ color: {text}; border-bottom-color: {accent}; }}
QScrollBar {{ background: transparent; }}
QScrollBar:vertical {{ width: 9px; }}
QScrollBar:horizontal {{ height: 9px; }}
QScrollBar::handle {{ background: {line}; border-radius: 3px; margin: 1px; min-width: 7px; min-height: 7px; }}
QScrollBar::handle:disabled {{ background: transparent; }}
QScrollBar::handle:vertical {{ min-height: 24px; }}
QScrollBar::handle:horizontal {{ min-width: 24px; }}
QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
"""


@dataclass(frozen=True)
class Theme:
    dark: bool = True
    scale: float = 1.0

    @property
    def large(self) -> bool:
        """Whether the text is so large that a laptop has no room for things side by side, or for a second line."""
        return self.scale > 1.3

    def hex(self, name: str) -> str:
        dark, light = _COLOURS[name]
        return dark if self.dark else light

    def colour(self, name: str, alpha: int = 255) -> QColor:
        """Return a named colour. The object is shared: copy it before changing it."""
        dark, light = _COLOURS[name]
        return _colour(dark if self.dark else light, alpha)

    def side_fill(self, index: int) -> QColor:
        """Return a side's colour for a token. It is the same in both themes, as tokens carry dark letters."""
        return QColor(_SIDES_DARK[index % len(_SIDES_DARK)])

    def side_colour(self, index: int) -> QColor:
        """Return a side's colour for text and lines."""
        colours = _SIDES_DARK if self.dark else _SIDES_LIGHT
        return QColor(colours[index % len(colours)])

    def px(self, size: float) -> int:
        """Scale a length by the text size, to whole pixels."""
        return round(size * self.scale)

    def font(self, size: float = 12, bold: bool = False) -> QFont:
        return _font(max(1, self.px(size)), bold)

    def metrics(self, size: float = 12, bold: bool = False) -> QFontMetrics:
        return _metrics(max(1, self.px(size)), bold)

    def apply(self, application: QApplication) -> None:
        roles = QPalette.ColorRole
        palette = QPalette(self.colour("raised"), self.colour("panel"))
        for name, group in (
            ("text", (roles.WindowText, roles.Text, roles.ButtonText, roles.ToolTipText)),
            ("field", (roles.Base, roles.ToolTipBase)),
            ("zone", (roles.AlternateBase,)),
            ("button", (roles.Highlight, roles.Accent)),
            ("ink", (roles.HighlightedText,)),
            ("dim", (roles.PlaceholderText,)),
            ("accent", (roles.Link,)),
        ):
            for role in group:
                palette.setColor(role, self.colour(name))
        for role in (roles.WindowText, roles.Text, roles.ButtonText):
            palette.setColor(QPalette.ColorGroup.Disabled, role, self.colour("link"))
        application.setPalette(palette)
        icons = str(files("resources") / "icons").replace("\\", "/")
        sizes = {name: self.px(size) for name, size in _STYLE_SIZES.items()}
        sizes["tab"] = min(sizes["font"], _LARGEST_TAB_TEXT)
        sizes["gap"] = 5 if self.scale >= 1 else 2
        style = _STYLE.format(icons=icons, **sizes, **{name: self.hex(name) for name in _COLOURS})
        if application.styleSheet() != style:
            application.setStyleSheet(style)


@cache
def _colour(code: str, alpha: int) -> QColor:
    colour = QColor(code)
    colour.setAlpha(alpha)
    return colour


@cache
def _font(pixels: int, bold: bool) -> QFont:
    font = QFont(QApplication.font())
    font.setPixelSize(pixels)
    font.setBold(bold)
    return font


@cache
def _metrics(pixels: int, bold: bool) -> QFontMetrics:
    return QFontMetrics(_font(pixels, bold))
