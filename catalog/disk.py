"""A full disk, which files and each database report in a way of their own."""

import errno

# The second comes on opening, when the index of the write-ahead log has no room.
_FROM_SQLITE = ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE")
_FROM_POSTGRESQL = "53100"
# A refused connection has no SQLSTATE, only words. PostgreSQL 15 gives the first with no cause.
_ON_CONNECTING = ("could not write init file", "No space left on device")


def is_disk_full(error: BaseException | None) -> bool:
    cause = getattr(error, "__cause__", None)
    sqlstate = getattr(cause, "sqlstate", "")
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(cause, "sqlite_errorname", None) in _FROM_SQLITE
        or sqlstate == _FROM_POSTGRESQL
        or (sqlstate is None and any(words in str(cause) for words in _ON_CONNECTING))
    )
