"""Give back the memory that a large audit used. The daemon then idles for weeks."""

import contextlib
import ctypes
import gc
import sys


def give_back() -> None:
    """Empty the memos of titles and names, which serve only the checks that are over."""
    for name, module in list(sys.modules.items()):
        if name.startswith(("trigpoint.normalizers.", "trigpoint.triangulation.", "trigpoint.checker.")):
            for value in list(vars(module).values()):
                if hasattr(value, "cache_clear") and value.cache_info().maxsize:
                    value.cache_clear()
    gc.collect()
    if sys.platform == "linux":
        with contextlib.suppress(AttributeError):  # only glibc has it, and only glibc keeps what was freed
            ctypes.CDLL(None).malloc_trim(0)
