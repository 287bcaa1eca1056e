"""The command under signals, and with broken streams: it loses no secret, and leaves none."""

import os
import signal
import subprocess
import sys

import pytest

from crypto_kem.saber.tests.exchanges import exchange
from crypto_kem.saber.tools.sets import SETS
from tests.support.package import python

SABER = exchange(SETS["saber"])

SIGNALLED = """
import os, signal, sys
from saber_kem.command import main
number, steps = map(int, sys.argv[1:3])
if number and signal.getsignal(number) == signal.SIG_IGN:  # as in a shell's background job
    signal.signal(number, signal.default_int_handler if number == signal.SIGINT else signal.SIG_DFL)
def hook(event, arguments):
    global steps
    if event in ("open", "os.rename", "os.remove") and str(arguments[0]).startswith(os.getcwd()):
        steps -= 1
        if steps == 0:
            signal.raise_signal(number)
sys.addaudithook(hook)
sys.exit(main(sys.argv[3:]))
"""


def signalled_at_each_step(site, folder, number, flags):
    """The files that keygen leaves, for a signal before each of its steps in the folder."""
    for step in range(1, 20):
        place = folder / str(step)
        place.mkdir()
        if flags:
            (place / "pk").write_bytes(SABER.pk)
            (place / "sk").write_bytes(SABER.sk)
        words = [str(int(number)), str(step), "keygen", "pk", "sk", *flags]
        done = python(site, "-P", "-c", SIGNALLED, *words, cwd=place)
        if done.returncode == 0:
            assert step > 3
            return
        assert (done.returncode, done.stderr) == (-number, "")
        yield {path.name: path.read_bytes() for path in place.iterdir()}
    pytest.fail("keygen never ends well")


@pytest.mark.parametrize(
    ("number", "flags"),
    [(signal.SIGINT, ["--force"]), (signal.SIGQUIT, []), (signal.SIGUSR1, [])],
)
def test_a_signal_leaves_a_whole_pair_and_nothing_else(site, tmp_path, number, flags):
    for left in signalled_at_each_step(site, tmp_path, number, flags):
        assert set(left) == {"pk", "sk"} and left["pk"] in left["sk"]


def test_a_kill_leaves_no_wrong_pair_and_the_next_run_names_what_is_left(site, command, tmp_path):
    for left in signalled_at_each_step(site, tmp_path, signal.SIGKILL, ["--force"]):
        assert len(left["sk"]) == len(SABER.sk) and left.get("pk", b"") in left["sk"]
        assert not any(name.startswith(".") for name in left)
    assert "sk.unfinished: is from a run" in command("keygen", "2/pk", "2/sk", "--force", status=1)


def test_a_secret_that_cannot_be_replaced_keeps_its_public_key(site, tmp_path):
    script = SIGNALLED.replace("signal.raise_signal(number)", "raise PermissionError(1, 'No')")
    for name in ("pk", "sk"):
        (tmp_path / name).write_text(f"old {name}")
    done = python(site, "-P", "-c", script, "0", "4", "keygen", "pk", "sk", "--force", cwd=tmp_path)
    assert done.returncode == 1 and done.stderr.endswith("sk: No\n")
    assert sorted(path.read_text() for path in tmp_path.iterdir()) == ["old pk", "old sk"]


def test_a_signal_ends_the_wait_for_a_reader_and_leaves_nothing(site, tmp_path):
    full_pipe = (
        "import os; _, end = os.pipe(); os.set_blocking(end, False); os.write(end, bytes(1 << 24));"
        "os.set_blocking(end, True); os.dup2(end, 1)"
    )
    words = [str(int(signal.SIGTERM)), "1", "keygen", "-", "sk"]
    done = python(site, "-P", "-c", full_pipe + SIGNALLED, *words, cwd=tmp_path, timeout=300)
    assert done.returncode == -signal.SIGTERM and not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("keygen - new >&-", "-: Bad file descriptor"),
        ("keygen - new >/dev/full", "-: No space left on device"),
        ("check sk >/dev/full", "-: No space left on device"),
        ("check - <&-", "-: Bad file descriptor"),
        ("keygen loop/a loop/b", "loop/b: Too many levels of symbolic links"),
        ("check . 2>&-", ""),
    ],
)
def test_a_broken_stream_or_path_is_named(site, tmp_path, words, said):
    (tmp_path / "sk").write_bytes(SABER.sk)
    (tmp_path / "loop").symlink_to("loop")
    line = f'PYTHONPATH="$1" exec "$0" -m saber_kem {words}'
    done = subprocess.run(
        ["sh", "-c", line, sys.executable, site], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr == (said and f"saber-kem: {said}\n")
    assert sorted(os.listdir(tmp_path)) == ["loop", "sk"]


def test_a_signal_in_mid_message_leaves_no_signature(site, command, tmp_path):
    command("keygen", "--set", "mldsa44", "pk", "sk")
    line = [sys.executable, site / "bin" / "saber-kem", "sign", "sk", "-", "sig"]
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    environment = os.environ | {"PYTHONPATH": str(site)}
    with subprocess.Popen(line, cwd=tmp_path, env=environment, **pipes) as process:
        process.stdin.write(bytes(1 << 20))  # more than a pipe holds, so it has begun to read
        process.terminate()
        assert (process.wait(), process.stderr.read()) == (-signal.SIGTERM, b"")
    assert sorted(os.listdir(tmp_path)) == ["pk", "sk"]
