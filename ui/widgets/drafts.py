"""Carrying what is typed from one widget into another that is built the same way."""

from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSpinBox, QWidget

# What each input holds, by its position among the inputs.
Draft = dict[int, Any]


def draft_of(within: QWidget) -> Draft:
    return {index: _content(widget) for index, widget in enumerate(_inputs(within))}


def fill_in(within: QWidget, draft: Draft) -> None:
    for index, widget in enumerate(_inputs(within)):
        if index in draft and isinstance(draft[index], type(_content(widget))):
            _put(widget, draft[index])


def _inputs(within: QWidget) -> list[QWidget]:
    return [
        widget
        for widget in within.findChildren(QWidget)
        if isinstance(widget, QLineEdit | QSpinBox | QComboBox | QCheckBox)
        and not isinstance(widget.parent(), QSpinBox | QComboBox)
    ]


def _content(widget: Any) -> object:
    if isinstance(widget, QCheckBox):
        return widget.isChecked()
    if isinstance(widget, QSpinBox):
        widget.interpretText()
        return widget.value()
    if isinstance(widget, QComboBox):
        return widget.currentText() if widget.isEditable() else str(widget.currentData())
    return widget.text()


def _put(widget: Any, content: Any) -> None:
    if isinstance(widget, QCheckBox):
        widget.setChecked(content)
    elif isinstance(widget, QSpinBox):
        widget.setValue(content)
    elif isinstance(widget, QLineEdit):
        widget.setText(content)
    elif widget.isEditable():
        widget.setEditText(content)
    elif (index := widget.findData(content)) >= 0:
        widget.setCurrentIndex(index)
