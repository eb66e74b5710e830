"""Checks of a deployment, each with its mend. The gate stays closed, so nothing is changed and no tool runs."""

from __future__ import annotations

import contextlib
import os
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from ..contract.errors import StoreError
from ..gate import Gate
from ..notify.status import statuses
from ..store import health
from ..store.audit import chain
from ..store.location import key_file_of, sqlite_file
from ..store.opening import open_store
from ..store.store import Store
from ..store.tables import approvals, executions
from ..store.tables.requests import Request

_MOST_SKEW = 2.0
_SHORTEST_SECRET = 24
_CHAIN_PATIENCE = 60.0
_NOTICE_PATIENCE = 300.0
_IDS_SHOWN = 20
_UNSAFE_FILE_SYSTEMS = ("nfs", "cifs", "smb", "fuse.sshfs", "ceph", "glusterfs", "fuse.glusterfs", "tmpfs", "ramfs")

Status = Literal["ok", "warning", "fault"]


@dataclass(frozen=True)
class Finding:
    """One thing that a check found. A fault breaks a promise now, and a warning may come to."""

    check: str
    status: Status
    detail: str
    mend: str | None = None
    ids: tuple[str, ...] = ()
    """The first few executions or requests that it is about."""


async def examine(gate: Gate) -> list[Finding]:
    """At least one finding for each check. Raises StoreError if the store can't be opened or read."""
    store = await open_store(gate._store, gate._secret, create=False, upgrades=False)
    try:
        findings = []
        for name, check, all_well in _CHECKS:
            found = [Finding(name, *problem) async for problem in check(gate, store)]
            findings += found or [Finding(name, "ok", all_well)]
        return findings
    finally:
        await store.close()


_Problem = tuple[Status, str, str] | tuple[Status, str, str, tuple[str, ...]]


async def _durability(gate: Gate, store: Store) -> AsyncIterator[_Problem]:
    if path := sqlite_file(gate._store):
        if (kind := _file_system(path.resolve())).startswith(_UNSAFE_FILE_SYSTEMS):
            yield "fault", f"The store is on {kind}, where commits can be lost.", "Move it to a local disk."
    else:
        for problem in _of_postgres(await health.durability(store)):
            yield problem


def _file_system(path: Path) -> str:
    """Its kind, where the system says."""
    with contextlib.suppress(OSError):
        mounts = (line.split() for line in Path("/proc/mounts").read_text(errors="replace").splitlines())
        kinds = {Path(folder.replace("\\040", " ")): kind for _, folder, kind, *_ in mounts}
        return next((kinds[folder] for folder in path.parents if folder in kinds), "")
    return ""


def _of_postgres(server: health.Durability) -> Iterator[_Problem]:
    for name in ("fsync", "synchronous_commit"):
        if getattr(server, name) == "off":
            yield "fault", f"{name} is off, so a crash can lose a claim and its write run twice.", f"Set {name} = on."
    if server.full_page_writes == "off":
        yield "warning", "full_page_writes is off.", "Set it on, unless the file system never tears a page."
    if server.unlogged_tables:
        yield "fault", "Tables of the store are unlogged, so a crash empties them.", "Run ALTER TABLE … SET LOGGED."
    if server.transaction_read_only == "on":
        mend = "Name the primary, or every host, in the URL, and see that default_transaction_read_only is off."
        yield "fault", "The server is read-only, so every write is refused.", mend
    elif server.synchronous_standby_names and not server.standbys and server.synchronous_commit not in ("off", "local"):
        mend = "Start the standby, or clear synchronous_standby_names."
        yield "fault", "Commits wait for a standby, and none is connected.", mend
    elif server.standbys and (not server.synchronous_standby_names or server.synchronous_commit == "local"):
        mend = "Name a standby in synchronous_standby_names, and set synchronous_commit = on."
        yield "warning", "Commits wait for no standby, so after a failover a write can run twice.", mend


async def _clock(gate: Gate, store: Store) -> AsyncIterator[_Problem]:
    before, theirs, after = time.time(), await store.now(), time.time()
    if (skew := max(before - theirs, theirs - after)) > _MOST_SKEW:
        way = "ahead of" if before > theirs else "behind"
        detail = f"This machine's clock is {skew:.0f} s {way} the database's, so the audit trail is out of order."
        yield "warning", detail, "Run NTP on both."


async def _secret(gate: Gate, store: Store) -> AsyncIterator[_Problem]:
    secret = gate._secret or os.environ.get("CALLGATE_SECRET")
    if secret and len(secret) < _SHORTEST_SECRET:
        mend = "Give `callgate change-secret` the output of `openssl rand -hex 32`."
        yield "warning", "The secret is short enough to guess from a copy of the store.", mend
    path = sqlite_file(gate._store)
    # On Windows a file's mode says nothing of who may read it.
    if path and os.name == "posix":
        for file in (key_file_of(path.resolve()), path):
            if file.exists() and file.stat().st_mode & 0o007:
                status: Status = "warning" if file is path else "fault"
                yield status, f"Every user of this machine has access to {file}.", "Run chmod 600 on it."


async def _chain(gate: Gate, store: Store) -> AsyncIterator[_Problem]:
    try:
        await chain.last_purged(store)
    except StoreError as damage:
        yield "fault", str(damage), "Find out who changed the store, and restore it from a backup."
    count, age = await health.unchained(store)
    if age > _CHAIN_PATIENCE:
        detail = f"Audit events not yet chained, whose removal wouldn't show: {count}, the oldest from {age:.0f} s ago."
        yield "warning", detail, "Keep a gate open, and read its log. `callgate audit --verify` chains them now."


async def _writes(gate: Gate, store: Store) -> AsyncIterator[_Problem]:
    stuck = defaultdict(list)
    for write in await executions.select(store, "holding = 1 ORDER BY id", long=True):
        if why := _unusable(gate, write.tool, write.version, write.request, write.id, store):
            stuck[write.tool, write.version, why].append(write.id)
    for (name, version, why), ids in stuck.items():
        detail = f"Open writes of {name} v{version} that can't be recovered here: {len(ids)}. {why}"
        mend = "Keep a process with that version as it was until they settle, or use `callgate resolve`."
        yield "fault", detail, mend, tuple(ids[:_IDS_SHOWN])


async def _approvals(gate: Gate, store: Store) -> AsyncIterator[_Problem]:
    stuck = defaultdict(list)
    for request in await approvals.select(store, "state = 'approved' AND expires_at > {now} ORDER BY id", long=True):
        if request.state == "approved" and (
            why := _unusable(gate, request.tool, request.version, request.request, request.id, store)
        ):
            stuck[request.tool, request.version, why].append(request.id)
    for (name, version, why), ids in stuck.items():
        detail = f"Approved requests for {name} v{version} that can't be run here: {len(ids)}. {why}"
        mend = "Start a process with that version as it was before they lapse, or `callgate reject` them."
        yield "fault", detail, mend, tuple(ids[:_IDS_SHOWN])


def _unusable(gate: Gate, name: str, version: int, sealed: bytes, owner: str, store: Store) -> str | None:
    """Why this gate can't take up a stored call, if it can't. The tool's validators run, but no hook."""
    tool = gate._settings.catalogue.versions(name).get(version)
    if tool is None:
        return "This gate doesn't have that version."
    try:
        arguments = Request.unseal(store.vault, sealed, owner).arguments
    except StoreError:
        return "Their stored calls have been altered or damaged."
    with contextlib.suppress(Exception):
        tool._schema.revive(arguments)
        return None
    return "Their stored arguments no longer validate."


async def _notices(gate: Gate, store: Store) -> AsyncIterator[_Problem]:
    for receiver in await statuses(store, gate._notifying, collects=False):
        state = f"{receiver.name} has {receiver.waiting} notices waiting, the oldest for {receiver.behind:.0f} s."
        is_late = receiver.behind > _NOTICE_PATIENCE
        # One that isn't this gate's may have been taken out on purpose.
        status: Status = "fault" if receiver.receiver and (is_late or receiver.gone) else "warning"
        if receiver.gone:
            yield status, f"{state} It has answered that it is gone.", "Put a working URL in notify=."
        elif receiver.failures:
            detail = f"{state} Requests that have failed in a row: {receiver.failures}, the last with {receiver.fault}."
            yield status, detail, "Check its URL and secret, and that this network reaches it."
        elif is_late:
            yield status, f"{state} Nothing is sending them.", "Keep a gate open that has it in notify=."


_CHECKS: tuple[tuple[str, Callable[[Gate, Store], AsyncIterator[_Problem]], str], ...] = (
    ("durability", _durability, "No setting puts commits at risk."),
    ("clock", _clock, "This machine's clock agrees with the database's."),
    ("secret", _secret, "It opens the store."),
    ("chain", _chain, "The audit chain has no backlog."),
    ("writes", _writes, "This gate has the tool of every open write."),
    ("approvals", _approvals, "This gate has the tool of every approved request."),
    ("notices", _notices, "No receiver is failing or behind."),
)
