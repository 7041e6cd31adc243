"""The user's cache, which holds the tools and the simulators."""

import hashlib
import logging
import os
from collections.abc import Callable
from pathlib import Path

import platformdirs

from gibbon.errors import ToolError

log = logging.getLogger(__name__)


def cache_folder() -> Path:
    return Path(os.environ.get("GIBBON_CACHE") or platformdirs.user_cache_path("gibbon")).absolute()


def content_key(*parts: object) -> str:
    """A name for an entry that is made from `parts`, which must have stable reprs."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:20]


def make_once(product: Path, lock_path: Path, make: Callable[[], None]) -> None:
    """Calls `make`, whose last step creates `product`, unless that exists. Other processes wait their turn."""
    if product.exists():
        return
    import filelock  # Slow to import, and a warm start does not need it.

    try:
        lock_path.parent.mkdir(parents=True, exist_ok=True)
        lock = filelock.FileLock(lock_path)
        try:
            lock.acquire(blocking=False)
        except filelock.Timeout:
            log.info("waiting for another run that holds %s", lock_path)
            lock.acquire()
        try:
            if not product.exists():
                make()
        finally:
            lock.release()
    except OSError as error:
        raise ToolError(f"cannot fill the cache (set GIBBON_CACHE to move it): {error}") from None
