#!/usr/bin/env python3
"""Measures the figures of docs/overlap.md, in about twenty minutes.

    LP_NUM_THREADS=1 xvfb-run -a -s '-screen 0 1280x720x24' tests/bench/overlap.py [CASE...]
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time

TANDEM = os.environ.get("TANDEM", "build/release/tandem")
RUNS = int(os.environ.get("RUNS", 5))


def tandem(*arguments, before=()):
    command = [*before, TANDEM, *map(str, arguments), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{' '.join(command)}: {done.stderr}")
    return json.loads(done.stdout)


def show(name, values):
    values = list(values)
    print(f"  {name:<46}{statistics.median(values):7.2f}  ({min(values):.2f}-{max(values):.2f})",
          flush=True)


def show_bench(results):
    for key in ("speedup", "speedup_vs_queued", "efficiency"):
        show(key, (result[key] for result in results))
    for key in ("game_ms", "render_ms"):
        show(key, (result["modes"]["single"][key] for result in results))


def frames_of(*arguments):
    """The length and the pool size of each frame of a timedemo, from its recording."""
    played = tandem("play", "--timedemo", "--autopilot", "--mute", "--seed", 1, *arguments)
    trace = played["archive"] + ".json"
    tandem("export", played["archive"], "--trace", trace)
    with open(trace, encoding="utf-8") as file:
        counters = [event for event in json.load(file)["traceEvents"] if event["ph"] == "C"]
    return [(times["args"]["frame"], run["args"]["threads"])
            for times, run in zip(counters[::2], counters[1::2])][20:]


def balanced():
    show_bench([tandem("bench") for _ in range(RUNS)])


def no_display():
    hidden = ("env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "LP_NUM_THREADS")
    show_bench([tandem("bench", before=hidden) for _ in range(RUNS)])


def wall_time():
    load = tandem("bench", "--frames", 30)

    def seconds(threads):
        start = time.monotonic()
        tandem("play", "--timedemo", "--autopilot", "--seed", 1, "--ticks", 400, "--threads",
               threads, "--bots", load["bots"], "--gpu-load", load["gpu_load"])
        return time.monotonic() - start

    show("one thread over two", (seconds(1) / seconds(2) for _ in range(RUNS)))


def budget():
    """The game work that each mode fits into 16.7 ms: what it ran, and the time that was left."""
    def fits(mode, game_ms):
        modes = tandem("bench", "--game-ms", game_ms, "--render-ms", 11, "--frames", 120)["modes"]
        return modes[mode]["game_ms"] + 16.7 - modes[mode]["frame_ms"], modes[mode]

    pairs = [(fits("single", 5.7), fits("multi", 16)) for _ in range(RUNS)]
    for side, mode in enumerate(("single", "multi")):
        for key in ("game_ms", "render_ms", "frame_ms"):
            show(f"{mode}.{key}", (pair[side][1][key] for pair in pairs))
    show("ms more with two threads", (multi[0] - single[0] for single, multi in pairs))


def pacing():
    runs = [tandem("bench", "--game-ms", 5, "--render-ms", 15, "--frames", 180)["modes"]
            for _ in range(RUNS)]
    for mode in ("multi", "multi_paced"):
        show(f"latency, {mode} over single",
             (run[mode]["latency_ms"] / run["single"]["latency_ms"] for run in runs))
    show("fps, multi_paced over multi",
         (run["multi_paced"]["fps"] / run["multi"]["fps"] for run in runs))


def lopsided():
    sweeps = [tandem("bench", "--sweep")["sweep"] for _ in range(RUNS)]
    for points in zip(*sweeps):
        single = [point["modes"]["single"] for point in points]
        game = statistics.median(figures["game_ms"] for figures in single)
        render = statistics.median(figures["render_ms"] for figures in single)
        show(f"speedup at {points[0]['ratio']} ({game:.1f} and {render:.1f} ms)",
             (point["speedup"] for point in points))


def one_core():
    pinned = ("taskset", "-c", str(min(os.sched_getaffinity(0))))
    show_bench([tandem("bench", "--simulated", "--game-ms", 10, "--render-ms", 10, "--frames", 120,
                       before=pinned) for _ in range(RUNS)])


def toggle():
    """What the four frames around a toggle take beyond what such frames usually do."""
    frames = frames_of("--bots", 50000, "--threads", 2, "--toggle-every", 20, "--ticks", 800)
    costs = {1: [], 2: []}
    for i in range(10, len(frames) - 10):
        if frames[i][1] != frames[i - 1][1]:
            before = statistics.median(length for length, _ in frames[i - 10:i - 2])
            after = statistics.median(length for length, _ in frames[i + 2:i + 10])
            taken = sum(length for length, _ in frames[i - 2:i + 2])
            costs[frames[i][1]].append((taken - 2 * before - 2 * after) / min(before, after))
    show("frames lost going to one thread", costs[1])
    show("frames lost going to two", costs[2])


def overlay():
    """Each frame's fastest of all runs, since the overlay costs less than the machine's noise."""
    for work in ((), ("--bots", 50000)):
        runs = {"off": [], "compact": [], "full": []}
        for _ in range(RUNS):
            for name, lengths in runs.items():
                frames = frames_of(*work, "--threads", 2, "--ticks", 150, "--overlay", name)
                lengths.append([length for length, _ in frames])
        mean = {name: statistics.mean(map(min, zip(*lengths))) for name, lengths in runs.items()}
        for name in ("compact", "full"):
            cost = mean[name] - mean["off"]
            print(f"  {name}, {'swarm' if work else 'match'}: {cost:.2f} ms of {mean[name]:.2f},"
                  f" {100 * cost / mean[name]:.1f}%", flush=True)


CASES = {case.__name__: case for case in (balanced, no_display, wall_time, budget, pacing, lopsided,
                                          one_core, toggle, overlay)}

if __name__ == "__main__":
    if set(sys.argv[1:]) - set(CASES):
        sys.exit(f"the cases are: {', '.join(CASES)}")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_DATA_HOME"] = scratch
        for chosen in sys.argv[1:] or CASES:
            print(chosen, flush=True)
            CASES[chosen]()
