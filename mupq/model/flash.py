"""The settings of an STM32's flash interface, which fetch.h prices."""

from __future__ import annotations

from dataclasses import dataclass

MOST_WAIT_STATES = 7


@dataclass(frozen=True)
class Flash:
    """The F407 at 168 MHz is `Flash(5)`, and the F207 at 120 MHz is `Flash(3)`."""

    wait_states: int = 0
    prefetch: bool = True
    code_cache: bool = True
    data_cache: bool = True

    def __post_init__(self) -> None:
        if not 0 <= self.wait_states <= MOST_WAIT_STATES:
            raise ValueError(f"flash has 0 to {MOST_WAIT_STATES} wait states")

    @classmethod
    def from_acr(cls, value: int) -> Flash:
        """What a value of the register FLASH_ACR sets."""
        prefetch, code_cache, data_cache = (bool(value >> bit & 1) for bit in (8, 9, 10))
        return cls(value & MOST_WAIT_STATES, prefetch, code_cache, data_cache)


NO_WAIT = Flash()
