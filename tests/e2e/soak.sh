#!/usr/bin/env bash
# soak.sh TANDEM [TICKS]: runs a recorded swarm of 10,000 bots with toggles, by default for one hour
# of game time, and fails if its memory, descriptors or threads grow. It reads Linux's /proc.
set -euo pipefail
tandem=$1 ticks=${2:-216000}
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

XDG_DATA_HOME=$scratch "$tandem" play --headless --seed 1 --bots 10000 --threads 4 \
    --toggle-every 60 --ticks "$ticks" --record "$scratch/soak.tdm" --json >"$scratch/result" &
game=$!
while sleep 0.25; do
    descriptors=(/proc/$game/fd/*)
    awk -v descriptors=${#descriptors[@]} '/^VmRSS/ { kib = $2 }
        /^Threads/ && kib { print kib, descriptors, $2 }' /proc/$game/status 2>/dev/null |
        grep . || break
done >"$scratch/samples"
wait $game
cat "$scratch/result"

# The first quarter warms up. The peaks of the last must be those of the second; memory may differ
# by 3%, for the archive's index and the queue to the disk.
awk -v total="$(wc -l <"$scratch/samples")" '
    { quarter = int((NR - 1) * 4 / total) + 1
      for (i = 1; i <= 3; i++) if ($i > peak[quarter, i]) peak[quarter, i] = $i }
    END { for (q = 1; q <= 4; q++)
              printf "quarter %d: at most %.1f MiB, %d descriptors, %d threads\n",
                     q, peak[q, 1] / 1024, peak[q, 2], peak[q, 3]
          flat = total >= 8 && peak[4, 1] <= 1.03 * peak[2, 1] && peak[4, 2] <= peak[2, 2] &&
                 peak[4, 3] <= peak[2, 3]
          print flat ? "flat" : "not flat, or too short a run to tell"
          exit !flat }' "$scratch/samples"
