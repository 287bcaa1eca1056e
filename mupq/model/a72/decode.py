"""Cracks one disassembled AArch64 instruction into Cortex-A72 micro-operations.

docs/measure/models.md says where the pipes and latencies come from. An instruction that is not
listed gets no price, and none is guessed: nor do SHA3, dot products and all else that the A72
lacks.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from mupq.model.cpu import Fault

# The pipes, as pipeline.h numbers them. The last two mean either of a pair.
B, I0, I1, M, F0, F1, L, S, ANY_I, ANY_F = range(10)
SP, V0, FLAGS, TEMP = 31, 32, 64, 65
LOAD, STORE, CONDITIONAL, JUMP = 1, 2, 3, 4


class Uop(NamedTuple):
    pipe: int
    busy: int  # cycles for which it holds the pipe
    latency: int
    reads: tuple[int, ...]
    writes: tuple[int, ...]
    accumulator: int = -1  # a register that a like operation may forward...
    early: int = 0  # ...this many cycles before its result is due
    offset: int = 0  # of the bytes that a load or store touches
    size: int = 0


class Address(NamedTuple):
    base: int
    displacement: int = 0
    offset_register: int = -1
    extension: str = ""
    shift: int = 0


class Op(NamedTuple):
    """It has no `uops` if it has no price."""

    uops: tuple[Uop, ...]
    kind: int = 0
    address: Address | None = None


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


ALU = words(
    "add adds sub subs and ands orr orn eor eon bic bics mov mvn neg negs movz movn movk adr adrp "
    "lsl lsr asr ror ubfx sbfx ubfiz sbfiz uxtb uxth sxtb sxth sxtw clz cls rbit rev rev16 rev32 "
    "cmp cmn tst"
)
ON_FLAGS = words(
    "csel csinc csinv csneg cset csetm cinc cinv cneg ccmp ccmn adc adcs sbc sbcs ngc ngcs"
)
NO_RESULT = words("cmp cmn tst ccmp ccmn")
SET_FLAGS = NO_RESULT | words("adds subs ands bics negs adcs sbcs ngcs")
V_BASIC = words(
    "add sub neg abs and orr orn eor bic mov mvn not movi mvni cmeq cmge cmgt cmhi cmhs cmle cmlt "
    "cmtst smax smin umax umin smaxp sminp umaxp uminp addp saddl uaddl ssubl usubl saddw uaddw "
    "ssubw usubw saddlp uaddlp shadd uhadd shsub uhsub srhadd urhadd sqadd uqadd sqsub uqsub "
    "sqabs sqneg addhn subhn raddhn rsubhn sabd uabd sabdl uabdl trn1 trn2 zip1 zip2 uzp1 uzp2 "
    "ext rev16 rev32 rev64 rbit xtn dup ins fmov"
)
V_SHIFT = words("shl sshr ushr shll sshll ushll shrn sxtl uxtl")
V_ROUNDING = words(
    "srshr urshr rshrn sqshrn uqshrn sqrshrn uqrshrn sqshrun sqrshrun sqshlu sqxtn uqxtn sqxtun"
)
V_REDUCE = words("addv saddlv uaddlv smaxv sminv umaxv uminv")
WIDTH = {"b": 1, "h": 2, "s": 4, "w": 4, "d": 8, "x": 8, "q": 16}
NAME = re.compile(r"(?<![#\w.])(w?sp|[wx]zr|[wxbhsdqv]\d+|fp|lr)\b")


def registers(text: str) -> tuple[int, ...]:
    named = {"sp": SP, "wsp": SP, "fp": 29, "lr": 30}
    return tuple(
        named[name] if name in named else int(name[1:]) + (0 if name[0] in "wx" else V0)
        for name in NAME.findall(text)
        if not name.endswith("zr")
    )


def decode(name: str, text: str) -> Op:
    if name in ("b", "bl", "br", "blr", "ret"):
        link = (Uop(ANY_I, 1, 1, (), (30,)),) if name.startswith("bl") else ()
        return Op((Uop(B, 1, 1, registers(text), ()), *link), JUMP)
    if name.startswith("b.") or name in ("cbz", "cbnz", "tbz", "tbnz"):
        return Op((Uop(B, 1, 1, registers(text) or (FLAGS,), ()),), CONDITIONAL)
    if name in ("nop", "bti", "hint", "paciasp", "autiasp", "svc"):
        return Op((Uop(ANY_I, 1, 1, (), ()),))
    if name == "prfm":
        return Op((Uop(L, 1, 1, (), ()),), LOAD, address_in(text))
    if re.fullmatch(r"(ld|st)(u?rs?[bhw]?|n?p|psw|[1-4]r?)", name):
        return memory(name, text)
    if name == "dc" or re.search(r"\[(x|sp)", text):
        raise Fault(f"the model cannot tell what memory `{name} {text}` touches")
    on_vectors = max(registers(text), default=0) >= V0
    return Op(tuple(vector(name, text) if on_vectors else integer(name, text)))


def integer(name: str, text: str) -> list[Uop]:
    first, _, rest = text.partition(",")
    writes, reads = registers(first), registers(rest)
    if name in NO_RESULT:
        writes, reads = (), writes + reads
    if name in ("movk", "bfi", "bfxil", "bfc"):
        reads += writes
    if name in SET_FLAGS:
        writes += (FLAGS,)
    if name in ON_FLAGS:
        return [Uop(ANY_I, 1, 1, (*reads, FLAGS), writes)]
    if name in ALU:
        shifted = re.search(r"[wx](\d+|zr), (lsl|lsr|asr|ror|[su]xt)", rest)
        return [Uop(M, 1, 2, reads, writes) if shifted else Uop(ANY_I, 1, 1, reads, writes)]
    if name in ("bfi", "bfxil", "bfc"):
        return [Uop(M, 1, 2, reads, writes)]
    if name == "extr":
        return [Uop(ANY_I, 1, 1, reads, (TEMP,)), Uop(M, 1, 2, (TEMP,), writes)]
    if re.fullmatch(r"[su]?m(ul|add|sub|neg)l?", name):
        busy, latency = (3, 5) if rest.lstrip()[0] == "x" else (1, 3)
        return [Uop(M, busy, latency, reads[:2], writes, reads[2] if len(reads) > 2 else -1, 2)]
    if name in ("smulh", "umulh"):
        return [Uop(M, 4, 6, reads, writes)]
    if name in ("sdiv", "udiv"):  # ends early on the core: the middle of its range
        return [Uop(M, 10, 10, reads, writes)]
    return []


def vector(name: str, text: str) -> list[Uop]:
    first, _, rest = text.partition(",")
    writes, reads = registers(first), registers(rest)
    full = bool(re.search(r"\.(16b|8h|4s|2d)", first))
    if name.endswith("2") and name[:3] not in ("trn", "zip", "uzp") and name != "rev32":
        name = name[:-1]
        reads += writes if name.endswith(("n", "un")) else ()  # fills the upper half only
    if "[" in first or (name in ("orr", "bic") and "#" in rest):
        reads += writes
    if first[0] in "wx":
        return [Uop(L, 1, 5, reads, writes)] if name in ("mov", "umov", "smov", "fmov") else []
    if rest.lstrip()[:1] in ("w", "x"):
        if name == "fmov" and "[" not in first:
            return [Uop(L, 1, 5, reads, writes)]
        if name in ("dup", "mov", "ins", "fmov"):
            return [
                Uop(L, 1, 5, tuple(r for r in reads if r < V0), (TEMP,)),
                Uop(ANY_F, 1, 3, (TEMP, *(r for r in reads if r >= V0)), writes),
            ]
    if name in V_BASIC:
        return [Uop(ANY_F, 1, 3, reads, writes)]
    if name in ("bsl", "bit", "bif", "cnt", "clz", "cls"):
        return [Uop(ANY_F, 1 + full, 3, reads + (writes if name[0] == "b" else ()), writes)]
    if name in ("mul", "pmul", "sqdmulh", "sqrdmulh", "mla", "mls"):
        return [
            Uop(F0, 1 + full, 4 + full, reads, writes, writes[0] if name[:2] == "ml" else -1, 3)
        ]
    if re.fullmatch(r"(s|u|sqd|p)m(ul|la|ls)l", name) and ".1q" not in first:
        return [
            Uop(
                F0, 1, 4, reads, writes, -1 if "mul" in name else writes[0], 2 if "q" in name else 3
            )
        ]
    if name in V_SHIFT:
        return [Uop(F1, 1, 3, reads, writes)]
    if name in V_ROUNDING or (name in ("sqshl", "uqshl") and "#" in rest):
        return [Uop(F1, 1, 4, reads, writes)]
    if name in ("ssra", "usra", "srsra", "ursra", "sadalp", "uadalp", "sabal", "uabal"):
        return [Uop(F1, 1, 4, reads, writes, writes[0], 3)]
    if name in ("sli", "sri", "sshl", "ushl"):
        return [Uop(F1, 1 + full, 3 + full, reads + (writes if name[-1] == "i" else ()), writes)]
    if name in ("srshl", "urshl", "sqshl", "uqshl", "sqrshl", "uqrshl"):
        return [Uop(F1, 1 + full, 4 + full, reads, writes)]
    if name in V_REDUCE:
        if re.search(r"\.4[hs]", rest):
            return [Uop(F1, 1, 3, reads, writes)]
        return [Uop(F1, 1 + (".16b" in rest), 3, reads, (TEMP,)), Uop(ANY_F, 1, 3, (TEMP,), writes)]
    if name in ("tbl", "tbx"):  # 3 cycles for each table register, and 3 more for 16 lanes
        reads += writes if name == "tbx" else ()
        steps = rest.count(".16b")
        return [
            Uop(
                ANY_F,
                1 + full,
                3,
                reads + ((TEMP,) if n else ()),
                writes if n == steps - 1 else (TEMP,),
            )
            for n in range(steps)
        ]
    return []


def address_in(text: str) -> Address | None:
    """None for a literal."""
    if not (found := re.search(r", \[([^\]]*)\]", text)):
        return None
    base, *index = registers(found[1])
    number, extension = re.search(r"#(-?\w+)", found[1]), re.search(r"[su]xtw", found[1])
    amount = int(number[1], 0) if number else 0
    if index:
        return Address(base, 0, index[0], extension[0] if extension else "", amount)
    return Address(base, amount)


def memory(name: str, text: str) -> Op:
    found, address = re.fullmatch(r"(.*), \[([^\]]*)\](!|, .*)?", text), address_in(text)
    if not (found and address):  # a literal, which is taken to be in the cache
        target = registers(text)
        return Op((Uop(L, 1, 4 + (target[0] >= V0), (), target),))
    data, pointers, after = found[1], registers(found[2]), found[3]
    uops = []
    if address.shift in (1, 4):  # the two scales that the address adder lacks
        uops.append(Uop(ANY_I, 1, 1, pointers, (TEMP + 4,)))
        pointers = (TEMP + 4,)
    uops += structure(name, data, pointers) if data[0] == "{" else plain(name, data, pointers)
    if after:
        uops.append(Uop(ANY_I, 1, 1, (address.base, *registers(after)), (address.base,)))
    return Op(tuple(uops), LOAD if name[0] == "l" else STORE, address)


def stores(pointers: tuple[int, ...], reads: tuple[int, ...], start: int, size: int) -> list[Uop]:
    """The store pipe takes eight bytes a cycle."""
    return [Uop(S, -(-size // 8), 1, pointers + reads, (), offset=start, size=size)]


def plain(name: str, data: str, pointers: tuple[int, ...]) -> list[Uop]:
    parts = data.split(", ")
    size = {"b": 1, "h": 2, "w": 4}.get(name[-1]) or WIDTH.get(data[0], 8)
    groups = [registers(part) for part in parts]
    if size * len(parts) <= (16 if name[0] == "l" else 8):
        groups, size = [registers(data)], size * len(parts)
    if name[0] == "l":
        latency = 4 + (data[0] in "bhsdq")
        return [
            Uop(L, 1, latency, pointers, group, offset=n * size, size=size)
            for n, group in enumerate(groups)
        ]
    extra = [Uop(ANY_I, 1, 1, pointers, ())] if data[0] == "q" else []
    return extra + [
        uop for n, group in enumerate(groups) for uop in stores(pointers, group, n * size, size)
    ]


def structure(name: str, data: str, pointers: tuple[int, ...]) -> list[Uop]:
    """LD1 to ST4: an access for each register, and a shuffle too unless the bytes are in order."""
    vectors = registers(data)
    shape = re.search(r"\.(\d*)([bhsd])", data)
    assert shape
    lane, single = "]" in data, "]" in data or name[-1] == "r"
    size = WIDTH[shape.group(2)] * (1 if single else int(shape.group(1)))
    shuffled = (name[2] != "1" or single) and shape.group(2) != "d"
    temps = tuple(TEMP + n for n in range(len(vectors)))
    if name[0] == "l":
        uops = [
            Uop(
                L,
                1,
                5,
                pointers + ((v,) if lane and not shuffled else ()),
                (t if shuffled else v,),
                offset=n * size,
                size=size,
            )
            for n, (v, t) in enumerate(zip(vectors, temps, strict=True))
        ]
        return uops + [
            Uop(ANY_F, 1, 3, temps + ((v,) if lane else ()), (v,)) for v in vectors if shuffled
        ]
    uops = []
    for n, (v, t) in enumerate(zip(vectors, temps, strict=True)):
        uops += [Uop(ANY_F, 1, 3, vectors, (t,))] if shuffled else []
        uops += stores(pointers, (t if shuffled else v,), n * size, size)
    return uops
