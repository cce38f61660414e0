"""A smoke test in WebKitGTK. It stands in for Safari's engine, but not for an iPhone's sleep or network."""

import os
import shutil
import socket
import subprocess
from contextlib import suppress

import pytest
from selenium import webdriver
from selenium.common import ElementClickInterceptedException, ElementNotInteractableException
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig

from tests.phones.hosting import approve, host_table, until
from tests.screen import start_xvfb

PATIENCE = 60


@pytest.fixture
def webkit(require, gm, tmp_path):
    require("WebKitWebDriver", "webkit2gtk-driver")
    require("Xvfb", "xvfb")
    # An X server of its own, so that the browser does not take the focus from the GM's window.
    variables = {"DISPLAY": start_xvfb(), "HOME": str(tmp_path), "LANG": "C.UTF-8", "PATH": os.environ["PATH"]}
    variables |= {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [shutil.which("WebKitWebDriver"), f"--port={port}", "--host=127.0.0.1"]
    with subprocess.Popen(command, env=variables, stderr=subprocess.DEVNULL) as driver:
        try:
            until(gm, lambda: is_listening(port))
            config = ClientConfig(f"http://127.0.0.1:{port}", proxy=Proxy({"proxyType": ProxyType.DIRECT}))
            with webdriver.Remote(config.remote_server_addr, options=webdriver.WebKitGTKOptions(), client_config=config) as browser:
                yield browser
        finally:
            driver.terminate()


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_player_joins_declares_and_rolls_in_webkit(webkit, gm):
    def find(path):
        return until(gm, lambda: webkit.find_elements("xpath", path), PATIENCE)[0]

    def tap(path):
        def clicked():
            # A popup takes no taps as it rises.
            with suppress(ElementClickInterceptedException, ElementNotInteractableException):
                find(path).click()
                return True

        until(gm, clicked, PATIENCE)

    host = host_table(gm)
    webkit.get(f"http://127.0.0.1:{host.port}/")
    tap("//button[.//b='Bolt']")
    approve(gm, host)
    tap("//button[b='Melee Attack']")
    tap("//dialog//button[.//b='Cutter 1']")
    find("//footer//*[@aria-label='Withdraw']")
    gm.press("Space")
    find("//footer//input").send_keys("3")
    tap("//footer//button[.='Confirm']")
    until(gm, lambda: gm["Cutter 1"].hp == 3)
    webkit.refresh()
    tap("//button[.='Log']")
    find("//main//p[contains(., 'Bolt hits Cutter 1 for 3')]")
