"""What the bot and a worker say to each other. Both are ours, so pickles are safe here."""

import io
import pickle
from collections.abc import Callable
from typing import IO, Any, NamedTuple


class Task(NamedTuple):
    work: Callable[..., Any]
    """A function of a module. It may be a coroutine function."""
    arguments: tuple[Any, ...] = ()


class Question(NamedTuple):
    """The worker needs something that only the bot knows or can do."""

    name: str
    arguments: tuple[Any, ...]


class Outcome(NamedTuple):
    """Of a task or of a question."""

    value: Any = None
    error: BaseException | None = None
    keeps: bool = False
    """The worker holds work that the club's next task may use."""
    bloated: bool = False
    """It has taken memory that only its end gives back."""

    def result(self) -> Any:
        if self.error is not None:
            raise self.error
        return self.value


def _error(kind: type[BaseException], arguments: tuple[Any, ...], state: dict[str, Any]) -> BaseException:
    error = kind.__new__(kind, *arguments)
    vars(error).update(state)
    return error


class _Pickler(pickle.Pickler):
    def reducer_override(self, value: object) -> Any:
        """By default an error is made again by its constructor, which ours don't call with their `args`."""
        if isinstance(value, BaseException) and type(value).__module__ != "builtins":
            return _error, (type(value), value.args, vars(value))
        return NotImplemented


def packed(message: object) -> memoryview:
    """It is pickled whole before any of it is sent, so that a failure leaves the pipe usable."""
    _Pickler(buffer := io.BytesIO(), pickle.HIGHEST_PROTOCOL).dump(message)
    return buffer.getbuffer()


def send(pipe: IO[bytes], data: memoryview) -> None:
    pipe.write(len(data).to_bytes(8))
    pipe.write(data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    """Raises EOFError if the other side is gone."""
    head = pipe.read(8)
    data = pipe.read(size := int.from_bytes(head))
    if len(head) < 8 or len(data) < size:
        raise EOFError
    return data
