"""The calls for the cases of ACVP's SHA-3 and SHAKE files. Every scheme's archive has them."""

import struct
from dataclasses import dataclass

from mupq.kat.cases import Answers, Case, Plan
from mupq.kat.digests import NIST_HASHES
from mupq.kat.remote import Output, Remote, Skipped, Workspace
from mupq.kat.vectors import Vectors

ANY_SET = "SHA-3"
LARGEST_BYTES = 1 << 20
PIECE_BYTES = 2048
CHAINS, CHAIN_STEPS, SHAKE_CHAIN_BYTES = 100, 1000, 16

_STATE = Workspace(256)  # room for a saber_hash
_CALLS = {
    "SHA3-224": "sha3_224",
    "SHA3-256": "sha3_256",
    "SHA3-384": "sha3_384",
    "SHA3-512": "sha3_512",
    "SHAKE-128": "shake128",
    "SHAKE-256": "shake256",
}


@dataclass(frozen=True)
class _Function:
    call: str
    digest_size: int | None  # SHAKE has none

    def digest(self, device: Remote, message: bytes, size: int) -> bytes:
        """In one call if the device has the room, or else in pieces."""
        output: list[Output | int] = [Output(size)] if self.digest_size else [Output(size), size]
        try:
            return device.call(self.call, *output, message, len(message))[0]
        except Skipped:
            device.call(f"{self.call}_start", _STATE)
        for piece in (message[at : at + PIECE_BYTES] for at in range(0, len(message), PIECE_BYTES)):
            device.call("hash_absorb", _STATE, piece, len(piece))
        pieces = []
        while size > PIECE_BYTES:
            pieces += device.call("hash_squeeze", _STATE, Output(PIECE_BYTES), PIECE_BYTES)
            size -= PIECE_BYTES
        return b"".join(pieces + device.call("hash_finish", _STATE, Output(size), size))


def _size(case: Case, name: str, what: str, default: int | None = None) -> int:
    size, odd_bits = divmod(case.count(name, default), 8)
    if odd_bits:
        raise Skipped(f"the {what} ends within a byte, and the library takes whole bytes")
    if size > LARGEST_BYTES:
        raise Skipped(f"the {what} is over {LARGEST_BYTES >> 20} MB, too much for a device's line")
    return size


def _message(case: Case, name: str, length: str) -> bytes:
    """ACVP may write the empty message as 00."""
    data = case.data(name)
    size = _size(case, length, "message", None if data == b"\0" else 8 * len(data))
    if len(data) != size and (size, data) != (0, b"\0"):
        raise case.damage(f"{name} has {len(data)} bytes, but {length} says {size}")
    return data[:size]


def _large_message(large: Case) -> bytes:
    size = _size(large, "fullLength", "message")
    if (technique := large.get("expansionTechnique", str)) != "repeating":
        raise large.damage(f"the runner knows no expansionTechnique {technique!r:.40}")
    if not (content := _message(large, "content", "contentLength")):
        raise large.damage("content is empty")
    return (content * (size // len(content) + 1))[:size]


def _one_digest(case: Case, function: _Function, message: bytes) -> Plan:
    size = function.digest_size or _size(case, "outLen", "output")
    return Plan(lambda device: {"md": function.digest(device, message, size)}, ("md",))


def _monte_carlo(case: Case, function: _Function) -> Plan:
    seed = _message(case, "msg", "len")
    if (version := case.get("mctVersion", str, "standard")) not in ("standard", "alternate"):
        raise case.damage(f"the runner knows no mctVersion {version!r:.40}")
    if function.digest_size:
        least = most = function.digest_size
        message_size = len(seed) if version == "alternate" else most
    else:
        least, most = -(-case.count("minOutLen") // 8), case.count("maxOutLen") // 8
        if not 2 <= least <= most <= LARGEST_BYTES:
            raise case.damage("minOutLen and maxOutLen give no range of 16 bits or more")
        message_size = SHAKE_CHAIN_BYTES
        seed = seed[:message_size].ljust(message_size, b"\0")

    def run(device: Remote) -> Answers:
        results: list[Answers] = []
        message, size, choices = seed, most, most - least + 1
        device.call(f"{function.call}_start", _STATE)
        for _ in range(CHAINS):
            shape = struct.pack("<5I", CHAIN_STEPS, message_size, size, least, choices)
            outputs = Output(max(most, message_size)), Output(4)
            room, last = device.call("hash_chain", *outputs, message, len(message), shape, _STATE)
            digest = room[: int.from_bytes(last, "little")]
            results.append({"md": digest})
            if not function.digest_size:
                results[-1]["outLen"] = 8 * len(digest)
            message, size = room[:message_size], least + int.from_bytes(digest[-2:]) % choices
        return {"resultsArray": results}

    return Plan(run, ("resultsArray",))


class Sha3(Vectors):
    def set_of(self, case: Case) -> str | None:
        return ANY_SET if case.is_acvp and case.get("algorithm", str, "") in _CALLS else None

    def plan(self, case: Case, set_name: str) -> Plan:
        name = case.get("algorithm", str)
        known = NIST_HASHES[name]
        function = _Function(_CALLS[name], None if known.is_shake else known.size)
        match case.get("testType", str):
            case "AFT" | "VOT":
                return _one_digest(case, function, _message(case, "msg", "len"))
            case "LDT":
                return _one_digest(case, function, _large_message(case.part("largeMsg")))
            case "MCT":
                return _monte_carlo(case, function)
            case other:
                raise case.damage(f"the runner knows no testType {other!r:.40}")
