"""The constants of Keccak-f[1600], derived as in FIPS 202, section 3.2."""

ROUNDS = 24
NOTICE = "Written by scripts/tables/keccak.py. Do not edit."


def round_constants() -> list[int]:
    """Iota's constants: seven bits a round from the LFSR x^8 + x^6 + x^5 + x^4 + 1."""
    constants = []
    register = 1
    for _ in range(ROUNDS):
        constant = 0
        for j in range(7):
            constant |= (register & 1) << (2**j - 1)
            register = (register << 1) ^ (0x171 if register & 0x80 else 0)
        constants.append(constant)
    return constants


def rho_offsets() -> dict[tuple[int, int], int]:
    """How far rho turns lane (x, y) to the left."""
    offsets = {(0, 0): 0}
    x, y = 1, 0
    for t in range(24):
        offsets[x, y] = (t + 1) * (t + 2) // 2 % 64
        x, y = y, (2 * x + 3 * y) % 5
    return dict(sorted(offsets.items()))


def _c_header() -> str:
    lines = [
        f"/* {NOTICE} */",
        "#ifndef SABER_KECCAK_CONSTANTS_H",
        "#define SABER_KECCAK_CONSTANTS_H",
        "",
        "/* KECCAK_RHO_x_y: how far rho turns lane (x, y) to the left. */",
        *(f"#define KECCAK_RHO_{x}_{y} {bits}" for (x, y), bits in rho_offsets().items()),
        "",
        "/* clang-format off */",
        "#define KECCAK_ROUND_CONSTANTS { \\",
        *(f"    {constant:#018x}U, \\" for constant in round_constants()),
        "}",
        "/* clang-format on */",
        "",
        "#endif",
    ]
    return "\n".join(lines) + "\n"


def files() -> dict[str, str]:
    return {"common/keccak/keccak_constants.h": _c_header()}
