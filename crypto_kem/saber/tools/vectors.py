"""Saber's known answers."""

from mupq.kat.vectors import Vectors

# The SHA-256 of the designers' round-3 files, PQCkemKAT_1568.rsp, _2304.rsp and _3040.rsp.
RSP_DIGESTS = {
    "lightsaber": "d15eabf67e7a00aa1429369d2dd3c54a091c3bc33c733a7c50963b4d3b68f347",
    "saber": "4066d962d8e71dad0b389d321771dd509cd273ec266e032029995516fb351053",
    "firesaber": "f1cbf649d410da9fdb32dfeb7963b2b6e91c199c3e7208ed487116aa1462978a",
}


class SaberVectors(Vectors):
    rsp_digests = RSP_DIGESTS


VECTORS = SaberVectors()
