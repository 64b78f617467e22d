#!/usr/bin/env bash
# Builds the rules and bots with several compilers, optimisation levels and processors, and checks
# that each build plays the matches in expected_hashes.txt to the very same bits.
#
# Needs gcc, clang, aarch64-linux-gnu-gcc and qemu-aarch64. Builds in build/same-everywhere.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../../.." && pwd)

# check NAME COMPILER FLAGS [EMULATOR]
check() {
    local build=$root/build/same-everywhere/$1 cross=()
    [ -z "${4:-}" ] || cross=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR=aarch64
                              -DCMAKE_EXE_LINKER_FLAGS=-static)
    cmake -S "$here/bare" -B "$build" -G Ninja -DCMAKE_C_COMPILER="$2" -DCMAKE_C_FLAGS="$3" \
        "${cross[@]}" >/dev/null
    cmake --build "$build" --target simulate >"$build/log" || { cat "$build/log"; return 1; }
    "$here/check_hashes.sh" ${4:+"$4"} "$build/simulate"
    echo "same: $1, after $SECONDS s"
}

check gcc-O0 gcc -O0
POOLS="1 2 3/7 8/7 64 64/700" check gcc-O3 gcc "-O3 -march=native"
check clang-O0 clang -O0
check clang-O3 clang "-O3 -march=native"
POOLS=2 check aarch64 aarch64-linux-gnu-gcc -O3 qemu-aarch64
