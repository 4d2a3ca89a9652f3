"""A secret order of an item's combinations of givens, and the other randomness of a draw."""

from collections.abc import Mapping
from hashlib import blake2b, shake_128
from typing import Any

from question_bank.format.givens import Given

_ROUNDS = 6


def derive(*labels: object) -> str:
    """A seed that tells nothing about the labels, or about the seed of any other labels."""
    return blake2b(repr(labels).encode(), digest_size=16).hexdigest()


def shuffled(seed: str, index: int, size: int) -> int:
    """The `index`th of the numbers below `size`, in the seed's order: a Feistel network with cycle walking."""
    bits = max(((size - 1).bit_length() + 1) // 2, 2)
    mask, length = (1 << bits) - 1, bits // 8 + 1
    turns = [f"{seed}:{turn}:".encode() for turn in range(_ROUNDS)]
    position = index % size
    while True:
        left, right = position >> bits, position & mask
        for turn in turns:
            left, right = right, left ^ (int.from_bytes(shake_128(b"%b%x" % (turn, right)).digest(length)) & mask)
        position = left << bits | right
        if position < size:
            return position


def givens_at(givens: Mapping[str, Given], position: int) -> dict[str, Any]:
    values = {}
    for name, given in givens.items():
        position, choice = divmod(position, given.size)
        values[name] = given.at(choice)
    return values
