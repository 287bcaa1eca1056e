#!/bin/sh
# Installs what is missing: `setup.sh run` for the runner, `setup.sh check` for the tests as well.
# System packages come from apt on Debian and its kin; elsewhere this names them and stops.
set -eu
cd "$(dirname "$0")/.."
level=${1:-}
python=${PYTHON:-python3}

case $level in
run) requirements=requirements.txt ;;
check) requirements="requirements-dev.txt" ;;
*) echo "usage: $0 run|check" >&2 && exit 2 ;;
esac

has() { command -v "$1"; }
has_newlib() { test -f "$(arm-none-eabi-gcc -print-file-name=libc.a)"; }
has_aarch64_libc() { test -f "$(aarch64-linux-gnu-gcc -print-file-name=libc.a)"; }
has_venv() { "$python" -c 'import ensurepip, venv'; }
has_header() { echo "#include <$1>" | cc -E -x c -; }
has_sanitizers() { ls "$(clang -print-resource-dir)"/lib/*/libclang_rt.fuzzer*; }
pip_install() { .venv/bin/python -m pip install --quiet --disable-pip-version-check --no-compile "$@"; }
newest_clang() { apt-cache pkgnames clang- 2>/dev/null | grep -E '^clang-[0-9]+$' | sort -t- -k2n | tail -n 1; }

# need PACKAGE COMMAND...: the Debian package is missing if the command fails.
need() {
    package=$1
    shift
    "$@" >/dev/null 2>&1 || missing="$missing $package"
}

# want CHECKS PACKAGE COMMAND...: the same where apt has the package. Elsewhere the checks go without.
want() {
    checks=$1 package=$2
    shift 2
    if LC_ALL=C apt-cache policy "$package" 2>/dev/null | grep -q 'Candidate: [0-9]'; then
        need "$package" "$@"
    elif ! "$@" >/dev/null 2>&1; then
        left_out="${left_out}Left out, as this system has no $package: $checks.
"
    fi
}

find_missing() {
    missing='' left_out=''
    need gcc-arm-none-eabi has arm-none-eabi-gcc
    need libnewlib-arm-none-eabi has_newlib
    need qemu-system-arm has qemu-system-arm
    need gcc has cc
    need libc6-dev has_header stdlib.h
    need python3-venv has_venv
    [ "$level" = check ] || return 0
    need g++ has c++
    need git has git
    need clang has clang
    newest=$(newest_clang)
    need "${newest:=clang}" has "$newest"
    want "the layout of the C" clang-format-14 has clang-format-14
    need clang-tidy has clang-tidy
    need libclang-rt-dev has_sanitizers
    need lld has ld.lld
    need llvm has llvm-ar
    need gcc-aarch64-linux-gnu has aarch64-linux-gnu-gcc
    need libc6-dev-arm64-cross has_aarch64_libc
    need qemu-user has qemu-aarch64
    need cmake has cmake
    need pkgconf has pkg-config
    need openocd has openocd
    need shellcheck has shellcheck
    need valgrind has valgrind
    need libmbedtls-dev has_header mbedtls/rsa.h
    want "the proofs of memory safety by Frama-C's Eva" frama-c-base has frama-c
}

install_missing() {
    if ! has apt-get >/dev/null; then
        echo "Please install what Debian calls:$missing" >&2
        exit 1
    fi
    sudo=
    if [ "$(id -u)" != 0 ]; then
        has sudo >/dev/null || { echo "As root, run: apt-get install$missing" >&2 && exit 1; }
        sudo=sudo
    fi
    echo "Installing with ${sudo:+sudo }apt-get:$missing"
    $sudo apt-get update -qq
    find_missing # the fresh lists may name a newer clang
    # shellcheck disable=SC2086 # one word for each package
    $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
    find_missing
    [ -z "$missing" ] || { echo "Still not usable after installing:$missing" >&2 && exit 1; }
}

find_missing
[ -z "$missing" ] || install_missing
printf %s "$left_out"

if ! "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
    echo "Python 3.11 or later is needed; name one with PYTHON=..." >&2
    exit 1
fi
.venv/bin/python -m pip --version >/dev/null 2>&1 || "$python" -m venv --clear .venv
pinned=$(cat requirements*.txt | cksum)
if [ "$(cat ".venv/installed-$level" 2>/dev/null)" != "$pinned" ]; then
    echo "Installing the Python packages of $requirements into .venv"
    pip_install -r "$requirements"
    [ "$level" != check ] || pip_install --no-deps -r requirements-protocol.txt
    echo "$pinned" >".venv/installed-$level"
fi
