"""Values that are worked out when first asked for."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_NOT_YET: Any = object()


class Memory(dict[Any, Any]):
    def once(self, what: Hashable, make: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        made: T = self.get(what, _NOT_YET)
        if made is _NOT_YET:
            made = self[what] = make(*arguments)
        return made
