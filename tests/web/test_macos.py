"""The server beside macOS's main loop, with a stand-in for Cocoa. No test machine is a Mac."""

import signal
import sys
import threading
import time
from contextlib import closing, nullcontext
from types import SimpleNamespace

import httpx
import pytest

from scorer.web import macos, server
from scorer.web.server import Site, new_app
from tests.browser import PATIENCE, wait_for


class NSObject:
    alloc = classmethod(lambda cls: cls())
    init = retain = lambda self: self


class Cocoa:
    """Each turn of the loop runs the next of `turns`, as the real one runs what the system has queued."""

    NSObject = NSObject
    NSDate = SimpleNamespace(dateWithTimeIntervalSinceNow_=lambda seconds: seconds)
    NSEventMaskAny, NSDefaultRunLoopMode = 2**64 - 1, "kCFRunLoopDefaultMode"

    def __init__(self, *turns):
        self.turns, self.delegate, self.launched = list(turns), None, False
        self.NSApplication = SimpleNamespace(sharedApplication=lambda: self)
        self.NSAppleEventManager, self.handlers = SimpleNamespace(sharedAppleEventManager=lambda: self), {}
        self.NSRunLoop = SimpleNamespace(mainRunLoop=lambda: self)

    def setDelegate_(self, delegate):
        self.delegate = delegate

    def finishLaunching(self):
        self.launched = True
        self.handlers[b"aevt", b"quit"] = lambda *_: pytest.fail("Cocoa has ended the process")

    def setEventHandler_andSelector_forEventClass_andEventID_(self, target, selector, kind, name):
        method = getattr(target, selector.decode().replace(":", "_"))
        self.handlers[kind.to_bytes(4), name.to_bytes(4)] = method

    def runUntilDate_(self, seconds):
        assert threading.current_thread() is threading.main_thread()
        self.turns.pop(0)() if self.turns else time.sleep(seconds)

    def nextEventMatchingMask_untilDate_inMode_dequeue_(self, mask, seconds, mode, dequeue):
        assert self.launched
        self.runUntilDate_(seconds)


@pytest.mark.parametrize("is_app", [True, False])
def test_the_page_is_served_while_the_main_loop_runs(monkeypatch, is_app):
    opened, answers = [], []

    def fetch():
        answer = httpx.get(site.url.replace("/?", "/static/pig.svg?"), timeout=PATIENCE, trust_env=False)
        answers.append(answer.status_code)

    def click_the_icon():
        assert cocoa.delegate.applicationShouldHandleReopen_hasVisibleWindows_(cocoa, False) is False
        wait_for(lambda: opened)

    def quit_in_the_dock():
        cocoa.handlers[b"aevt", b"quit"](object(), object())

    def press_ctrl_c():
        signal.raise_signal(signal.SIGINT)

    cocoa = Cocoa(fetch, click_the_icon, quit_in_the_dock) if is_app else Cocoa(fetch, press_ctrl_c)
    monkeypatch.setitem(sys.modules, "Cocoa", cocoa)
    monkeypatch.setitem(sys.modules, "objc", SimpleNamespace(autorelease_pool=nullcontext))
    monkeypatch.setattr(macos, "IS_APP", is_app)
    monkeypatch.setattr(server, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(server, "open_page", opened.append)
    monkeypatch.setattr(server.gc, "freeze", lambda: None)
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with closing(Site(0)) as site:
            site.serve(new_app(), open_browser=False)
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
    assert (answers, opened, cocoa.launched) == ([200], [site.url] * is_app, is_app)
    assert site.stopping and not cocoa.turns
