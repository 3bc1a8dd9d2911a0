"""The server's thread pools. Each kind of work has its own, so that exports never delay a drag."""

import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from threadpoolctl import threadpool_limits


class QueueFullError(Exception):
    """A WorkQueue already has its maximum number of tasks."""


class WorkQueue:
    """A thread pool that accepts up to `max_task_count` running and waiting tasks. Use it from one event loop."""

    def __init__(self, name: str, thread_count: int, max_task_count: int) -> None:
        self._executor = ThreadPoolExecutor(thread_count, name)
        self._max_task_count = max_task_count
        self._task_count = 0

    async def run_task[*Ts, T](self, task: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """Return `task(*arguments)`, computed in a worker thread. Raises QueueFullError at `max_task_count`."""
        if self._task_count >= self._max_task_count:
            raise QueueFullError
        self._task_count += 1
        try:
            return await asyncio.get_running_loop().run_in_executor(self._executor, task, *arguments)
        finally:
            self._task_count -= 1


# A connection has at most one task at a time, so the first two limits are numbers of simultaneous users.
DRAG_QUEUE = WorkQueue("drag", thread_count=4, max_task_count=2000)
RENDER_QUEUE = WorkQueue("render", thread_count=4, max_task_count=2000)
EXPORT_QUEUE = WorkQueue("export", thread_count=4, max_task_count=200)
READ_QUEUE = WorkQueue("read", thread_count=2, max_task_count=200)  # a read can take ten times its file's size
REPORT_QUEUE = WorkQueue("report", thread_count=2, max_task_count=200)


@asynccontextmanager
async def limit_blas_threads(_app: object) -> AsyncIterator[None]:
    """A lifespan that limits BLAS to one thread. Its idle threads spin, taking cores from other users' frames."""
    with threadpool_limits(limits=1, user_api="blas"):
        yield
