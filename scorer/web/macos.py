"""On macOS the main thread must run the system's loop, so the server runs beside it.

AVFoundation learns of cameras that are plugged in or out only through that loop. A click on the app's icon
arrives there too: it starts no second process.
"""

import importlib
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import Any

from scorer.paths import IS_APP

_SLICE_SECONDS = 0.1  # Python handles Ctrl-C only between two slices of the loop
_QUIT_EVENT = int.from_bytes(b"aevt"), int.from_bytes(b"quit")  # kCoreEventClass and kAEQuitApplication


def serve_beside_main_loop(
    serve: Callable[[], None], stop: Callable[[], None], reopen: Callable[[], None]
) -> None:
    """Return once `serve` has. `stop` must make it return. Call this on the main thread."""
    cocoa, objc = importlib.import_module("Cocoa"), importlib.import_module("objc")
    with ThreadPoolExecutor(1, "server") as pool:
        served = pool.submit(serve)
        try:
            # In a terminal, an application would put Python's icon in the Dock.
            run_until = _application(cocoa, stop, reopen) if IS_APP else partial(_run_loop, cocoa)
            # The wait keeps a loop that has no sources, and so returns at once, from spinning.
            while wait([served], _SLICE_SECONDS / 10).not_done:
                with objc.autorelease_pool():
                    run_until(cocoa.NSDate.dateWithTimeIntervalSinceNow_(_SLICE_SECONDS))
        finally:
            stop()
    served.result()


def _run_loop(cocoa: Any, date: object) -> None:
    cocoa.NSRunLoop.mainRunLoop().runUntilDate_(date)


def _application(
    cocoa: Any, stop: Callable[[], None], reopen: Callable[[], None]
) -> Callable[[object], None]:
    """Launch the application, and return a function that handles its events until a date."""

    class PigScorerDelegate(cocoa.NSObject):  # type: ignore[misc]
        def applicationShouldHandleReopen_hasVisibleWindows_(self, sender: object, visible: bool) -> bool:
            threading.Thread(target=reopen, daemon=True).start()
            return False

        def handleQuit_withReply_(self, event: object, reply: object) -> None:
            stop()

    application, delegate = cocoa.NSApplication.sharedApplication(), PigScorerDelegate.alloc().init()
    application.setDelegate_(delegate.retain())  # the application does not keep it alive
    application.finishLaunching()
    # Quit in the Dock, or logging out. Cocoa's own handler would exit before a recording is closed.
    events = cocoa.NSAppleEventManager.sharedAppleEventManager()
    events.setEventHandler_andSelector_forEventClass_andEventID_(
        delegate, b"handleQuit:withReply:", *_QUIT_EVENT
    )

    def run_until(date: object) -> None:
        event = application.nextEventMatchingMask_untilDate_inMode_dequeue_(
            cocoa.NSEventMaskAny, date, cocoa.NSDefaultRunLoopMode, True
        )
        if event is not None:
            application.sendEvent_(event)

    return run_until
