"""The addresses at which a phone may reach this computer, and their QR codes."""

import re

import segno
from PySide6.QtGui import QImage
from PySide6.QtNetwork import QAbstractSocket, QHostAddress, QNetworkInterface

_VIRTUAL = re.compile(
    r"docker|veth|virbr|^br-|vmnet|vmware|vbox|virtual|wsl|^u?tun|^tap|^wg|tailscale|zerotier|vpn", re.I
)


def addresses(listening_on: str) -> dict[str, str]:
    """Return each address with its adapter's name: Wi-Fi first, then cables, and virtual adapters last."""
    if QHostAddress(listening_on) != QHostAddress(QHostAddress.SpecialAddress.AnyIPv4):
        return {listening_on: ""}
    flags = QNetworkInterface.InterfaceFlag
    working = (
        adapter
        for adapter in QNetworkInterface.allInterfaces()
        if adapter.flags() & flags.IsRunning and not adapter.flags() & flags.IsLoopBack
    )
    return {
        entry.ip().toString(): adapter.humanReadableName()
        for adapter in sorted(working, key=lambda adapter: rank(adapter.humanReadableName(), adapter.type()))
        for entry in adapter.addressEntries()
        if entry.ip().protocol() == QAbstractSocket.NetworkLayerProtocol.IPv4Protocol and not entry.ip().isLinkLocal()
    }


def rank(name: str, kind: QNetworkInterface.InterfaceType) -> tuple[bool, bool]:
    kinds = QNetworkInterface.InterfaceType
    return kind == kinds.Virtual or bool(_VIRTUAL.search(name)), kind != kinds.Wifi


def url(address: str, port: int) -> str:
    return f"http://[{address}]:{port}/" if ":" in address else f"http://{address}:{port}/"


def qr_code(text: str) -> QImage:
    """Return a QR code with its quiet zone, one pixel to a module."""
    rows = [list(row) for row in segno.make(text, micro=False, error="m").matrix_iter(border=4)]
    pixels = bytes(0 if dark else 255 for row in rows for dark in row)
    return QImage(pixels, len(rows), len(rows), len(rows), QImage.Format.Format_Grayscale8).copy()
