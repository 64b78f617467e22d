#include "cli/flags.h"

#include <tandem/render.h>

enum {
    MENU = 1 << VERB_MENU,
    PLAY = 1 << VERB_PLAY,
    SHOWCASE = 1 << VERB_SHOWCASE,
    BENCH = 1 << VERB_BENCH,
    REPLAY = 1 << VERB_REPLAY,
    VERIFY = 1 << VERB_VERIFY,
    EXPORT = 1 << VERB_EXPORT,
    MATCH = PLAY | TAKE_OVER,
    SHOWN = MENU | MATCH | SHOWCASE | REPLAY,
    RUNS = SHOWN | BENCH,
    ALL = (TAKE_OVER << 1) - 1,
};

enum { MAX_TICK = 2000000000 };

/* clang-format off */
const FlagSpec flag_specs[FLAG_COUNT] = {
    [FLAG_THREADS] = {"threads", RUNS | VERIFY | EXPORT, "pool size; by default the usable cores, from 2 to 8",
                      VALUE_WHOLE, "N", 1, TD_MAX_THREADS},
    [FLAG_SEED] = {"seed", MENU | PLAY | SHOWCASE | BENCH, "the match's seed; random by default",
                   VALUE_WHOLE, "N", 0, UINT64_MAX},
    [FLAG_DIFFICULTY] = {"difficulty", PLAY, "by default the setting; normal for the autopilot",
                         VALUE_CHOICE, "easy|normal|hard", 0, 0},
    [FLAG_BOTS] = {"bots", PLAY | BENCH, "swarm mode with N bots", VALUE_WHOLE, "N", 1, MAX_BOTS},
    [FLAG_FORESIGHT] = {"foresight", PLAY | BENCH, "with --bots: each looks ahead N times a second",
                        VALUE_WHOLE, "N", 0, MAX_FORESIGHT},
    [FLAG_GPU_LOAD] = {"gpu-load", MATCH | BENCH | REPLAY, "backdrop steps; 0 is the plain backdrop",
                       VALUE_WHOLE, "N", 0, TD_MAX_BACKDROP_STEPS},
    [FLAG_DRAW_CALLS] = {"draw-calls", MATCH | BENCH | REPLAY, "split the scene over N draw calls",
                         VALUE_WHOLE, "N", 0, TD_MAX_DRAW_CALLS},
    [FLAG_AUTOPILOT] = {"autopilot", MATCH, "a bot flies the player", VALUE_NONE, "", 0, 0},
    [FLAG_TICKS] = {"ticks", MATCH | REPLAY | SHOWCASE, "stop once tick N is done, or at the match's end",
                    VALUE_WHOLE, "N", 0, MAX_TICK},
    [FLAG_HEADLESS] = {"headless", MATCH | REPLAY, "no window, GL or sound; as fast as it can",
                       VALUE_NONE, "", 0, 0},
    [FLAG_TIMEDEMO] = {"timedemo", MATCH | REPLAY, "one tick a frame; no vsync, cap, pacing or pause",
                       VALUE_NONE, "", 0, 0},
    [FLAG_TOGGLE_EVERY] = {"toggle-every", MATCH | REPLAY, "flip one thread and many every N ticks",
                           VALUE_WHOLE, "N", 1, MAX_TICK},
    [FLAG_RECORD] = {"record", MATCH, "record here instead of the user's folder",
                     VALUE_PATH, "FILE", 0, 0},
    [FLAG_NO_RECORD] = {"no-record", MATCH | BENCH, "only for measuring what recording costs",
                        VALUE_NONE, "", 0, 0},
    [FLAG_FORCE] = {"force", MATCH | BENCH | EXPORT, "replace an output file that exists",
                    VALUE_NONE, "", 0, 0},
    [FLAG_SEEK] = {"seek", REPLAY | TAKE_OVER, "start at a tick, or at M:SS",
                   VALUE_TIME, "T", 0, MAX_TICK},
    [FLAG_SPEED] = {"speed", REPLAY, "from -16 to 64; below 0 plays backwards",
                    VALUE_REAL, "X", -16, 64},
    [FLAG_TAKE_OVER] = {"take-over", REPLAY | TAKE_OVER, "play on from --seek, into a new recording",
                        VALUE_NONE, "", 0, 0},
    [FLAG_REPLAY] = {"replay", BENCH, "use a recorded match as the work", VALUE_PATH, "FILE", 0, 0},
    [FLAG_FRAMES] = {"frames", BENCH, "frames to measure in each mode", VALUE_WHOLE, "N", 1, 100000},
    [FLAG_GAME_MS] = {"game-ms", BENCH, "tune the bots to this time a frame",
                      VALUE_REAL, "X", 0, 1000},
    [FLAG_RENDER_MS] = {"render-ms", BENCH, "tune the GPU load to this time a frame",
                        VALUE_REAL, "Y", 0, 1000},
    [FLAG_SWEEP] = {"sweep", BENCH, "run a range of game to render ratios", VALUE_NONE, "", 0, 0},
    [FLAG_SIMULATED] = {"simulated", BENCH, "no GL: a simulated presenter sleeps for --render-ms",
                        VALUE_NONE, "", 0, 0},
    [FLAG_CSV] = {"csv", BENCH | EXPORT, "write a row for each frame (bench) or entity and tick",
                  VALUE_PATH, "OUT", 0, 0},
    [FLAG_TRACE] = {"trace", EXPORT, "write the timings as Chrome trace JSON", VALUE_PATH, "OUT", 0, 0},
    [FLAG_VIDEO] = {"video", EXPORT, "write .y4m, or any other format through ffmpeg",
                    VALUE_PATH, "OUT", 0, 0},
    [FLAG_FROM] = {"from", EXPORT, "the first tick, or M:SS", VALUE_TIME, "T", 0, MAX_TICK},
    [FLAG_TO] = {"to", EXPORT, "the last tick, or M:SS", VALUE_TIME, "T", 0, MAX_TICK},
    [FLAG_FPS] = {"fps", EXPORT, "the video's frame rate; 60 by default", VALUE_WHOLE, "N", 1, 240},
    [FLAG_NO_HUD] = {"no-hud", MATCH | REPLAY | EXPORT, "hide the score and gauges",
                     VALUE_NONE, "", 0, 0},
    [FLAG_OVERLAY] = {"overlay", SHOWN, "the timing overlay to start with",
                      VALUE_CHOICE, "off|compact|full", 0, 0},
    [FLAG_PACING] = {"pacing", MENU | MATCH, "start the game just in time, for less input lag",
                     VALUE_CHOICE, "off|on", 0, 0},
    [FLAG_SIZE] = {"size", RUNS | EXPORT, "of the window or video", VALUE_SIZE, "WxH", 16, TD_MAX_PICTURE_SIDE},
    [FLAG_FULLSCREEN] = {"fullscreen", RUNS, "fill the screen", VALUE_NONE, "", 0, 0},
    [FLAG_QUALITY] = {"quality", RUNS | EXPORT, "by default low on a software renderer",
                      VALUE_CHOICE, "low|medium|high", 0, 0},
    [FLAG_VSYNC] = {"vsync", RUNS, "wait for the display", VALUE_CHOICE, "off|on", 0, 0},
    [FLAG_FPS_CAP] = {"fps-cap", RUNS, "at most N frames a second; 0 for no cap",
                      VALUE_WHOLE, "N", 0, 1000},
    [FLAG_FRAMES_IN_FLIGHT] = {"frames-in-flight", RUNS, "frames that the driver may queue; 1 by default",
                               VALUE_WHOLE, "N", 1, TD_MAX_FRAMES_IN_FLIGHT},
    [FLAG_MUTE] = {"mute", RUNS | EXPORT, "no sound", VALUE_NONE, "", 0, 0},
    [FLAG_SCREENSHOT] = {"screenshot", SHOWN, "save the last frame", VALUE_PATH, "OUT.png", 0, 0},
    [FLAG_JSON] = {"json", ALL, "print one JSON object at the end, and nothing else",
                   VALUE_NONE, "", 0, 0},
    [FLAG_HELP] = {"help", ALL, "show this help", VALUE_NONE, "", 0, 0},
    [FLAG_VERSION] = {"version", ALL, "show the version", VALUE_NONE, "", 0, 0},
};

const VerbSpec verb_specs[VERB_COUNT] = {
    [VERB_MENU] = {"", FILE_NONE, "the title menu; with no display, a short bench and a replay",
        "  tandem\n"
        "  tandem showcase\n"
        "  tandem play --help\n"},
    [VERB_PLAY] = {"play", FILE_NONE, "play a match, at once",
        "  tandem play --difficulty hard\n"
        "  tandem play --bots 20000 --autopilot --overlay full\n"
        "  tandem play --headless --seed 7 --ticks 600 --record seven.tdm --json\n"},
    [VERB_SHOWCASE] = {"showcase", FILE_NONE, "show what a second thread buys on this machine",
        "  tandem showcase\n"
        "  tandem showcase --fullscreen\n"},
    [VERB_BENCH] = {"bench", FILE_NONE, "time one thread against many; needs no display",
        "  tandem bench\n"
        "  tandem bench --game-ms 4 --render-ms 12 --csv frames.csv\n"
        "  tandem bench --sweep\n"},
    [VERB_REPLAY] = {"replay", FILE_OPTIONAL, "watch a recording, by default the latest match",
        "  tandem replay\n"
        "  tandem replay seven.tdm --seek 1:30 --speed 0.5\n"
        "  tandem replay seven.tdm --seek 1:30 --take-over\n"},
    [VERB_INFO] = {"info", FILE_REQUIRED, "describe a recording",
        "  tandem info seven.tdm --json\n"},
    [VERB_VERIFY] = {"verify", FILE_REQUIRED, "simulate a recording's inputs again and compare every tick",
        "  tandem verify seven.tdm\n"},
    [VERB_EXPORT] = {"export", FILE_REQUIRED, "write a recording's state, timings or video",
        "  tandem export seven.tdm --csv state.csv --from 0:10 --to 0:20\n"
        "  tandem export seven.tdm --trace trace.json\n"
        "  tandem export seven.tdm --video clip.mp4 --size 1920x1080 --no-hud\n"},
};
/* clang-format on */
