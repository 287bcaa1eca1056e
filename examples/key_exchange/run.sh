#!/bin/sh
# run.sh DEVICE.elf GATEWAY KEY.pub: starts QEMU with USART2 on a pseudo-terminal, and connects.
set -eu
log=$(mktemp)
PYTHONPATH=$(dirname "$0")/../.. python3 -m mupq.links.qemu f407 "$1" >"$log" 2>&1 &
qemu=$!
trap 'kill $qemu 2>/dev/null || :; rm -f "$log"' EXIT
trap 'exit 1' INT TERM

for _ in $(seq 300); do
    port=$(sed -n 's/.*redirected to \([^ ]*\).*/\1/p' "$log")
    if [ -n "$port" ]; then
        # shellcheck disable=SC2086 # empty, or the command of an interpreter
        ${INTERPRETER:-} "$2" connect "$3" "$port"
        exit
    fi
    kill -0 $qemu 2>/dev/null || break
    sleep 0.1
done
echo "QEMU did not start:" >&2
cat "$log" >&2
exit 1
