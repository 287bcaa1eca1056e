"""Where ML-KEM's further calls (mupq/firmware/kem/further_calls.c) stand in benchmark tables."""

from mupq.bench.rows import CallRow

ROWS = [
    CallRow("masked", ("", "", "masked_decaps"), api="masked"),
    CallRow("masked key import", ("", "", "masked_import")),
    CallRow("masked key check", ("", "", "check_masked_key")),
    CallRow("masked, with a cache", ("", "", "masked_decaps_expanded"), api="masked-expanded"),
    CallRow("filling the masked cache", ("", "", "masked_expand")),
    CallRow("expanded keys", ("", "encaps_expanded", "decaps_expanded"), api="expanded"),
    CallRow("key expansion", ("", "expand_public", "expand_secret")),
]
