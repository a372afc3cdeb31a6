"""A full disk, which files and each database report in a way of their own."""

import errno

# The second comes on opening, when the index of the write-ahead log has no room.
_FROM_SQLITE = ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")


def is_disk_full(error: BaseException | None) -> bool:
    cause = getattr(error, "__cause__", None)
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(cause, "sqlite_errorname", None) in _FROM_SQLITE
        or getattr(cause, "sqlstate", None) == "53100"
    )
