"""The X25519MLKEM768 of docs/use/keys.md, against `cryptography` and OpenSSL's TLS 1.3."""

import ctypes
import hashlib
import hmac
import os
import re
import socket
import subprocess
from types import SimpleNamespace

import pytest
from cryptography.hazmat.primitives.asymmetric.mlkem import MLKEM768PrivateKey, MLKEM768PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey

from mupq.catalogue import ROOT
from mupq.library import run_tool
from tests.support.package import needs_openssl

POINTER = ctypes.c_void_p
GROUP, TLS_1_3, AES_128_GCM_SHA256 = b"\x11\xec", b"\3\4", b"\x13\1"
CLIENT_SHARE_BYTES, SERVER_SHARE_BYTES = 1216, 1120


@ctypes.CFUNCTYPE(ctypes.c_int, POINTER, POINTER, ctypes.c_size_t)
def generator(_, out, size):
    ctypes.memmove(out, os.urandom(size), size)
    return 0


@ctypes.CFUNCTYPE(ctypes.c_int, POINTER, POINTER, POINTER)
def x25519(out, scalar, point):
    key = X25519PrivateKey.from_private_bytes(ctypes.string_at(scalar, 32))
    try:
        result = key.exchange(X25519PublicKey.from_public_bytes(ctypes.string_at(point, 32)))
    except ValueError:
        return -1
    ctypes.memmove(out, result, 32)
    return 0


@pytest.fixture(scope="module")
def guide(tmp_path_factory, site):
    blocks = re.findall(r"```c\n(.*?)```", (ROOT / "docs/use/keys.md").read_text(), re.S)
    source = tmp_path_factory.mktemp("hybrid") / "guide.c"
    code = "".join(one for one in blocks if "mlkem" in one)
    source.write_text(code.replace("int x25519(", "int (*x25519)("))
    flags = (
        "-Wall",
        "-Werror",
        "-shared",
        "-fPIC",
        f"-I{ROOT}/crypto_kem",
        f"-I{ROOT}/common/include",
    )
    run_tool(
        ["cc", *flags, source, libmlkem := site / "saber_kem/libmlkem.so", "-o", f"{source}.so"]
    )
    ctypes.CDLL(libmlkem)
    library = ctypes.CDLL(f"{source}.so")
    POINTER.in_dll(library, "x25519").value = ctypes.cast(x25519, POINTER).value

    def call(name, sizes, *inputs, status=0):
        outputs = [ctypes.create_string_buffer(size) for size in sizes]
        assert getattr(library, f"hybrid_{name}")(*outputs, *inputs) == status
        return [one.raw for one in outputs]

    return SimpleNamespace(
        start=lambda: call("start", (CLIENT_SHARE_BYTES, 2432), generator, None),
        answer=lambda share, **how: call(
            "answer", (SERVER_SHARE_BYTES, 64), share, generator, None, **how
        ),
        finish=lambda share, kept, **how: call(
            "finish", (64,), share, ctypes.create_string_buffer(kept), **how
        )[0],
    )


def test_both_sides_agree_with_cryptography(guide):
    curve = X25519PrivateKey.generate()
    point = curve.public_key().public_bytes_raw()
    share, kept = guide.start()
    ss, ct = MLKEM768PublicKey.from_public_bytes(share[:-32]).encapsulate()
    wanted = ss + curve.exchange(X25519PublicKey.from_public_bytes(share[-32:]))
    assert guide.finish(ct + point, kept) == wanted
    assert guide.finish(ct + bytes(32), kept, status=1) == bytes(64)

    key = MLKEM768PrivateKey.generate()
    share, secret = guide.answer(key.public_key().public_bytes_raw() + point)
    classical = curve.exchange(X25519PublicKey.from_public_bytes(share[-32:]))
    assert secret == key.decapsulate(share[:-32]) + classical
    for bad in (key.public_key().public_bytes_raw() + bytes(32), b"\xff" * 1184 + point):
        assert guide.answer(bad, status=1)[1] == bytes(64)


def counted(width, *parts):
    return len(data := b"".join(parts)).to_bytes(width) + data


def hello(kind, fields, extensions):
    listed = counted(2, *(n.to_bytes(2) + counted(2, data) for n, data in extensions.items()))
    return bytes([kind]) + counted(3, b"\3\3", os.urandom(32), fields, listed)


def share_in(message, size):
    return message.partition(GROUP + size.to_bytes(2))[2][:size]


def traffic_secret(shared, transcript):
    """RFC 8446, section 7.1: server_handshake_traffic_secret."""

    def derive(secret, label, messages):
        info = (
            b"\0\x20" + counted(1, b"tls13 ", label) + counted(1, hashlib.sha256(messages).digest())
        )
        return hmac.digest(secret, info + b"\1", "sha256")

    salt = derive(hmac.digest(bytes(32), bytes(32), "sha256"), b"derived", b"")
    return derive(hmac.digest(salt, shared, "sha256"), b"s hs traffic", transcript)


def send(stream, message):
    stream.write(b"\x16\3\3" + counted(2, message))
    stream.flush()


def receive(stream):
    return stream.read(int.from_bytes(stream.read(5)[3:]))


def openssl(folder, *words):
    line = ["openssl", *words, "-unix", "socket", "-groups", "X25519MLKEM768", "-keylogfile", "log"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    return subprocess.Popen(line, cwd=folder, **pipes)


def assert_logged(folder, process, shared, transcript):
    process.communicate(timeout=300)
    logged = re.search(r"SERVER_HANDSHAKE_TRAFFIC_SECRET \w+ (\w+)", (folder / "log").read_text())
    assert logged[1] == traffic_secret(shared, transcript).hex()


@needs_openssl
def test_the_server_agrees_with_openssls_client(guide, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # A socket's path must be short.
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind("socket")
        listener.listen()
        listener.settimeout(300)
        process = openssl(tmp_path, "s_client")
        with listener.accept()[0] as line, line.makefile("rwb") as stream:
            first = receive(stream)
            share, secret = guide.answer(share_in(first, CLIENT_SHARE_BYTES))
            fields = first[38 : 39 + first[38]] + AES_128_GCM_SHA256 + b"\0"
            second = hello(2, fields, {43: TLS_1_3, 51: GROUP + counted(2, share)})
            send(stream, second)
    assert_logged(tmp_path, process, secret, first + second)


@needs_openssl
def test_the_client_agrees_with_openssls_server(guide, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    key = "-newkey", "ed25519", "-noenc", "-keyout", "server.pem", "-subj", "/CN=server"
    subprocess.run(["openssl", "req", "-x509", *key, "-out", "server.pem"], check=True)
    process = openssl(tmp_path, "s_server", "-naccept", "1")
    assert any(line.startswith(b"ACCEPT") for line in process.stdout)
    share, kept = guide.start()
    extensions = {43: counted(1, TLS_1_3), 10: counted(2, GROUP), 13: counted(2, b"\x08\x07")}
    extensions[51] = counted(2, GROUP, counted(2, share))
    first = hello(1, b"\0" + counted(2, AES_128_GCM_SHA256) + b"\1\0", extensions)
    with socket.socket(socket.AF_UNIX) as line:
        line.connect("socket")
        with line.makefile("rwb") as stream:
            send(stream, first)
            second = receive(stream)
    secret = guide.finish(share_in(second, SERVER_SHARE_BYTES), kept)
    assert_logged(tmp_path, process, secret, first + second)
