"""Values that are worked out when first asked for."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

T = TypeVar("T")


class Memory(dict[Hashable, Any]):
    def once(self, what: Hashable, make: Callable[[], T]) -> T:
        if what not in self:
            self[what] = make()
        made: T = self[what]
        return made
