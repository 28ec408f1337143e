"""Tasks and timers that have an owner, so that none is lost, leaked or fails in silence."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from mazehall.server.runtime import logs
from mazehall.server.runtime.errors import EXPECTED

T = TypeVar("T")


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    def cancel(self) -> None:
        for task in self._running:
            task.cancel()

    async def finish(self, timeout: float) -> None:
        """Give what is running some time to end, then cancel it."""
        if self._running:
            await asyncio.wait(self._running, timeout=timeout)
        self.cancel()

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, EXPECTED):
            logs.fault("task", error)


class Timers:
    """At most one timer for each action, and none after closing."""

    def __init__(self, failed: Callable[[Exception], None]) -> None:
        self._failed = failed
        self._set: dict[Callable[[], object], asyncio.TimerHandle] = {}
        self.closed = False

    def after(self, seconds: float, action: Callable[[], object]) -> None:
        self.cancel(action)
        if not self.closed:
            self._set[action] = asyncio.get_running_loop().call_later(seconds, self._fire, action)

    def sooner(self, seconds: float, action: Callable[[], object]) -> None:
        """Bring a timer forward, but never put it back."""
        timer = self._set.get(action)
        if timer and timer.when() > asyncio.get_running_loop().time() + seconds:
            self.after(seconds, action)

    def cancel(self, action: Callable[[], object]) -> bool:
        if timer := self._set.pop(action, None):
            timer.cancel()
        return timer is not None

    def close(self) -> None:
        self.closed = True
        for action in list(self._set):
            self.cancel(action)

    def _fire(self, action: Callable[[], object]) -> None:
        del self._set[action]
        self.guarded(action)

    def guarded(self, action: Callable[[], object]) -> None:
        """Runs an action now. As with a timer's, a fault in it goes to the owner alone."""
        try:
            action()
        except Exception as error:
            self._failed(error)
