"""What words.py works out, for the assembler."""

from collections.abc import Callable

from common.keccak import words
from common.keccak.words import CHOICES, HALF_ROWS, WORDS
from scripts.tables.gnu_as import source


def _table(name: str, comment: str, entry: Callable[[int, int, int], int], rows: int = 5) -> str:
    lines = [f"@ {comment}"]
    for h, y in ((h, y) for h in (0, 1) for y in range(rows)):
        row = [int(entry(x, y, h)) for x in range(5)]
        packed = sum(one << 6 * x for x, one in enumerate(row))
        lines.append(f".set .L{name}_{h}_{y}, {packed:#010x}  @ {', '.join(map(str, row))}")
    return "\n".join([*lines, ""])


def files() -> dict[str, str]:
    read = [words.source(x, y, h)[0] for y, h in HALF_ROWS for x in range(5)]
    if sorted(read) != sorted(WORDS):
        raise ValueError("a round must read each word once")
    iota = (f"    .word {odd:#010x}, {even}\n" for odd, even in words.iota_pairs())
    return {
        "common/keccak/keccak_words_constants.inc": source(
            __name__,
            "@ A symbol for each half and row y, with column x in bits 6x to 6x + 5.\n",
            _table("turn", "The turn of a word between two rounds.", words.turn),
            _table("before_chi", "That of the word which pi brings here.", words.turn_before_chi),
            _table(
                "keeps_own",
                "Whether a word keeps its turn in theta.",
                lambda x, y, h: (x, y) in CHOICES[h].word,
            ),
            _table(
                "read_as", "How many words a round reads before it.", lambda *at: read.index(at)
            ),
            _table("parity", "The turn of a parity.", lambda x, _, h: words.parity_turn(x, h), 1),
            _table("effect", "The turn of an effect.", lambda x, _, h: words.effect_turn(x, h), 1),
            "@ The odd half of each round's constant, turned, and the even half of the next.\n"
            f".set .Lno_more_rounds, {words.LAST_ROUND}\n.macro iota_pairs\n{''.join(iota)}.endm\n",
        )
    }
