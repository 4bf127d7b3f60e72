"""Wine 8 crashes in Python's WMI queries. Without that module, `platform` asks Windows in other ways."""

import ctypes
import sys

if sys.platform == "win32" and hasattr(ctypes.windll.ntdll, "wine_get_version"):
    sys.modules["_wmi"] = None
