"""A secret order of an item's combinations of givens, and the other randomness of a draw."""

import hashlib
from collections.abc import Mapping
from typing import Any

from question_bank.format.givens import Given

_ROUNDS = 6


def derive(*labels: object) -> str:
    """A seed that tells nothing about the labels, or about the seed of any other labels."""
    return hashlib.blake2b(repr(labels).encode(), digest_size=16).hexdigest()


def shuffled(seed: str, index: int, size: int) -> int:
    """The `index`th of the numbers below `size`, in the seed's order: a Feistel network with cycle walking."""
    bits = max(((size - 1).bit_length() + 1) // 2, 2)
    mask = (1 << bits) - 1
    position = index % size
    while True:
        left, right = position >> bits, position & mask
        for turn in range(_ROUNDS):
            noise = hashlib.shake_128(f"{seed}:{turn}:{right:x}".encode()).digest(bits // 8 + 1)
            left, right = right, left ^ (int.from_bytes(noise) & mask)
        position = left << bits | right
        if position < size:
            return position


def givens_at(givens: Mapping[str, Given], position: int) -> dict[str, Any]:
    values = {}
    for name, given in givens.items():
        position, choice = divmod(position, given.size)
        values[name] = given.at(choice)
    return values
