#!/bin/sh
# Fuzzes the archive's reader under ASan and UBSan. Needs clang and its runtime libraries.
#
#     tests/fuzz/run.sh [SECONDS]    20 by default
#
# The corpus grows from run to run in build/fuzz/corpus. An input that fails is left in build/fuzz.
set -eu
seconds=${1:-20}
case $seconds in
'' | 0* | *[!0-9]*)
    echo "usage: $0 [SECONDS]" >&2
    exit 2
    ;;
esac
root=$(cd "$(dirname "$0")/../.." && pwd)
build=$root/build/fuzz

cmake -S "$root" -B "$build" -G Ninja --log-level=WARNING \
    -DCMAKE_C_COMPILER="${CLANG:-clang}" -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS=-O1 \
    -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DTANDEM_TESTS=ON -DTANDEM_RENDER=OFF -DTANDEM_GAME=OFF \
    -DTANDEM_SANITIZE=address,undefined,fuzzer-no-link
cmake --build "$build" --target fuzz_reader fuzz_seeds

mkdir -p "$build/corpus"
cd "$build/corpus"
../tests/fuzz/fuzz_seeds
exec ../tests/fuzz/fuzz_reader . -max_total_time="$seconds" -max_len=8192 -timeout=25 \
    -artifact_prefix=../ -verbosity="${VERBOSITY:-0}" -print_final_stats=1
