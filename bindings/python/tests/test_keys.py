"""Keys in PEM and DER, against `cryptography` and against the RFCs' layouts written out by hand."""

import base64
import datetime
import random

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, mldsa, mlkem, rsa
from cryptography.hazmat.primitives.serialization import Encoding, PrivateFormat, pkcs12

from crypto_kem.mlkem.tools import oracle
from crypto_kem.mlkem.tools.sets import SETS
from tests.support.machines import flipped

PLAIN, LOCKED = serialization.NoEncryption(), serialization.BestAvailableEncryption(b"word")
SPKI = serialization.PublicFormat.SubjectPublicKeyInfo
SEED = bytes(range(64))
PK, SK = oracle.keypair(SETS["mlkem512"], SEED)
OID = bytes.fromhex("0609608648016503040401")


def tlv(tag, *parts):
    size = len(content := b"".join(parts))
    digits = size.to_bytes(1 + (size > 255))
    return bytes([tag] + [0x80 + len(digits)] * (size > 127)) + digits + content


def pkcs8(form, *more, version=0, algorithm=OID):
    return tlv(0x30, tlv(2, bytes([version])), tlv(0x30, algorithm), tlv(4, form), *more)


def spki(pk):
    return tlv(0x30, tlv(0x30, OID), tlv(3, b"\0", pk))


def both(seed, sk):
    return pkcs8(tlv(0x30, tlv(4, seed), tlv(4, sk)))


def armoured(data, label="PRIVATE KEY"):
    return f"-----BEGIN {label}-----\n{base64.encodebytes(data).decode()}-----END {label}-----\n"


FORMS = {"seed": pkcs8(tlv(0x80, SEED)), "expanded": pkcs8(tlv(4, SK)), "both": both(SEED, SK)}
PEM = armoured(FORMS["both"])


@pytest.mark.parametrize("title", ["mlkem768", "mlkem1024", "mldsa44", "mldsa65", "mldsa87"])
def test_keys_go_to_cryptography_and_back(saber_kem, title):
    module = mlkem if "kem" in title else mldsa
    theirs = getattr(module, f"{title.upper()}PrivateKey").generate()
    for encoding, write in ((Encoding.PEM, "pem"), (Encoding.DER, "der")):
        secret = theirs.private_bytes(encoding, PrivateFormat.PKCS8, PLAIN)
        public = theirs.public_key().public_bytes(encoding, SPKI)
        ours = saber_kem.keys.load(secret)
        assert (ours.params.name, ours.public) == (title, theirs.public_key().public_bytes_raw())
        assert saber_kem.keys.load(public) == ours.public_only()
        assert (getattr(ours, write)(), getattr(ours.public_only(), write)()) == (secret, public)
    if module is mlkem:
        ss, ct = theirs.public_key().encapsulate()
        assert ours.kem.decaps(ct, ours.secret) == ss
        ct, ss = ours.kem.encaps(ours.public)
        assert theirs.decapsulate(ct) == ss


def test_the_three_forms(saber_kem):
    load = saber_kem.keys.load
    for form, data in FORMS.items():
        assert (load(data).public, load(data).secret) == (PK, SK)
        assert load(FORMS["both"]).der(form) == data
    assert load(FORMS["expanded"]).der() == FORMS["expanded"]
    with pytest.raises(saber_kem.FormatError, match="holds no seed"):
        load(FORMS["expanded"]).der("both")
    assert "\\x" not in repr(load(FORMS["both"]))


def foreign():
    """Files that hold something else, by what the refusal must say."""
    curve, large = ec.generate_private_key(ec.SECP256R1()), rsa.generate_private_key(65537, 1024)
    name = x509.Name.from_rfc4514_string("CN=device")
    day, sha256 = datetime.datetime(2030, 1, 1), hashes.SHA256()
    certificate = x509.CertificateBuilder(name, name, curve.public_key(), 1, day, day)
    request = x509.CertificateSigningRequestBuilder(name)
    for encoding in (Encoding.PEM, Encoding.DER):
        yield "is a certificate, not a key", certificate.sign(curve, sha256).public_bytes(encoding)
        yield "is a certificate request", request.sign(curve, sha256).public_bytes(encoding)
        for cause, key, layout, lock in [
            ("is an encrypted key", mldsa.MLDSA44PrivateKey.generate(), "PKCS8", LOCKED),
            ("Ed25519", ed25519.Ed25519PrivateKey.generate(), "PKCS8", PLAIN),
            ("RSA", large, "PKCS8", PLAIN),
            ("RSA", large, "TraditionalOpenSSL", PLAIN),
            ("elliptic", curve, "TraditionalOpenSSL", PLAIN),
        ]:
            yield cause, key.private_bytes(encoding, getattr(PrivateFormat, layout), lock)
        yield "elliptic", curve.public_key().public_bytes(encoding, SPKI)
    yield "OpenSSH", curve.private_bytes(Encoding.PEM, PrivateFormat.OpenSSH, PLAIN)
    yield "PKCS#12", pkcs12.serialize_key_and_certificates(b"a", curve, None, None, PLAIN)


def test_a_foreign_file_is_named(saber_kem):
    for cause, content in foreign():
        with pytest.raises(saber_kem.FormatError, match=cause):
            saber_kem.keys.load(content)


SAVED_AS = {
    "CRLF and a byte-order mark": PEM.replace("\n", "\r\n").encode("utf-8-sig"),
    "UTF-16": PEM.encode("utf-16"),
    "one line": PEM.replace("\n", " ").encode(),
    "indented, under a title": f"clé n° 1:\n{PEM}".replace("\n", "\n    ").encode("cp1252"),
    "behind a certificate": (armoured(b"abc", "CERTIFICATE") + PEM).encode(),
    "DER in hex": FORMS["both"].hex(" ").encode(),
    "DER as a C array": f"k[] = {{{str(list(FORMS['seed']))[1:-1]}}};".encode(),
    "with attributes and its public key": pkcs8(
        tlv(0x80, SEED), tlv(0xA0, tlv(0x30, OID, tlv(0x31))), tlv(0x81, b"\0", PK), version=1
    ),
}


@pytest.mark.parametrize("form", SAVED_AS)
def test_a_key_as_people_save_it(saber_kem, form):
    assert saber_kem.keys.load(SAVED_AS[form]).secret == SK


BAD_KEYS = {
    "the seed and the expanded ML-KEM-512 key disagree": both(flipped(SEED, 0), SK),
    "ML-KEM-512 key disagree": both(SEED, flipped(SK, 8 * len(SK) - 1)),  # in z alone
    "the secret and the public": pkcs8(tlv(0x80, SEED), tlv(0x81, b"\0", PK[::-1]), version=1),
    "key is corrupt": pkcs8(tlv(4, flipped(SK, 0))),
    "wiped, erased": spki(bytes(768) + PK[768:]),
    "seed has 64 bytes, not 0": pkcs8(tlv(0x80)),
    "secret key has 1632 bytes, not 2432": pkcs8(tlv(4, SK, PK)),
    "public key has 800 bytes, not 799": spki(PK[1:]),
    "a form from before the standard": pkcs8(SEED),
    "parameters, which the standard forbids": pkcs8(tlv(0x80, SEED), algorithm=OID + tlv(5)),
    "unknown version": pkcs8(tlv(0x80, SEED), version=2),
    "the algorithm 2.16.840.1.101.3.4.4.9": pkcs8(tlv(0x80, SEED), algorithm=OID[:-1] + b"\x09"),
    "damaged or cut short": spki(PK)[:800],
    "2 bytes follow its end": FORMS["seed"] + b"\r\n",
    "it has no END line": PEM[:-30].encode(),
    "BEGIN line is damaged or missing": PEM[3:].encode(),
    "holds 2 keys": (PEM + PEM).encode(),
    "has lost or gained characters": (PEM[:40] + PEM[41:]).encode(),
    "damaged PEM: '>' after 0": PEM.replace("\n", "\n> ").encode(),
    "no key in DER": armoured(PK, "PUBLIC KEY").encode(),
    "neither PEM nor DER": PK,
}


@pytest.mark.parametrize("cause", BAD_KEYS)
def test_a_bad_key_is_refused_with_its_cause(saber_kem, cause):
    with pytest.raises(saber_kem.SaberError, match=cause):
        saber_kem.keys.load(BAD_KEYS[cause])


def test_a_cut_file_or_a_certificate_of_a_raw_keys_length_is_no_raw_key(command, tmp_path):
    (tmp_path / "cut").write_bytes(spki(PK)[:672])
    assert "is damaged or cut short" in command("encaps", "cut", "ct", "ss", status=1)
    (tmp_path / "crt").write_bytes(tlv(0x30, tlv(0x30), tlv(0x30), tlv(3, SK[:980])))
    assert (tmp_path / "crt").stat().st_size == 992
    assert "is a certificate" in command("encaps", "crt", "ct", "ss", status=1)


def test_damage_to_the_framing_gives_the_same_key_or_a_refusal(saber_kem):
    draw, refused = random.Random(1), 0
    for _ in range(3000):
        data = bytearray(draw.choice([FORMS["both"], spki(PK)]))
        at = draw.randrange(30 if len(data) > len(SK) else 20)
        data[at : at + draw.randrange(3)] = draw.randbytes(draw.randrange(3))
        try:
            assert saber_kem.keys.load(data).public == PK
        except saber_kem.SaberError as error:
            assert len(str(error)) < 150
            refused += 1
    assert refused > 2000
