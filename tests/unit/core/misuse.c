/* Right as it stands, in C and in C++. Each WRONG_ macro plants a mistake that must not compile. */
#include <tandem/core.h>

/* A program's own macros may have any name without the prefix. */
#define COMMAND 1
#define HOOK 2
#define START 3

typedef struct {
    int litres;
} Rain;
typedef struct {
    int wanted;
} DrawWater;
typedef struct {
    int litres;
} Bucket;
typedef struct {
    int litres;
} Flood, Barrel;
typedef struct {
    int litres;
} Well;

static void drain(const Barrel *barrel)
{
    (void)barrel;
}

TD_COMMAND(Rain);
TD_REQUEST(DrawWater, Bucket);
TD_COMMAND_WITH_TAIL(Flood, float);
TD_COMMAND_WITH_RELEASE(Barrel, drain);
#ifdef WRONG_RELEASE_HOOK
TD_COMMAND_WITH_RELEASE(Well, drain);
#endif
#ifdef WRONG_REPLY_WITH_RELEASE
TD_REQUEST(Well, Barrel);
#endif

#if defined(WRONG_HANDLER_COMMAND)
static void on_rain(TdContext *cx, Well *well, const Bucket *rain)
#elif defined(WRONG_HANDLER_STATE)
static void on_rain(TdContext *cx, Bucket *well, const Rain *rain)
#elif defined(WRONG_HANDLER_NOT_CONST)
static void on_rain(TdContext *cx, Well *well, Rain *rain)
#else
static void on_rain(TdContext *cx, Well *well, const Rain *rain)
#endif
{
    well->litres += rain->litres;
    TD_SEND(cx, td_sender(cx), Rain, *rain);
    TD_SEND_AFTER(cx, td_self(cx), TD_SECOND, Barrel, {4});
    *TD_SEND_TAIL(cx, td_sender(cx), Flood, 1, {4}) = 1;
#if defined(WRONG_PAYLOAD)
    Bucket bucket = {4};
    TD_SEND(cx, td_sender(cx), Rain, bucket);
#elif defined(WRONG_FIELD)
    TD_SEND(cx, td_sender(cx), Rain, {.wanted = 4});
#elif defined(WRONG_UNDECLARED_COMMAND)
    TD_SEND(cx, td_sender(cx), Well, {4});
#elif defined(WRONG_TAIL)
    TD_SEND_TAIL(cx, td_sender(cx), Rain, 1, {4});
#endif
}

static void on_draw_water(TdContext *cx, Well *well, const DrawWater *draw)
{
    Bucket bucket = {draw->wanted};
    well->litres -= bucket.litres;
    TD_REPLY(cx, DrawWater, bucket);
#if defined(WRONG_REPLY)
    Rain rain = {4};
    TD_REPLY(cx, DrawWater, rain);
#elif defined(WRONG_REPLY_TO_A_COMMAND)
    TD_REPLY(cx, Rain, {4});
#endif
}

#ifdef WRONG_HOOK
static void start(TdContext *cx, Bucket *well)
#else
static void start(TdContext *cx, Well *well)
#endif
{
    TD_SEND_REQUEST(cx, td_self(cx), 1, DrawWater, {well->litres});
}

TD_SECTION(Well, TD_ON_START(start), TD_ON(Rain, on_rain), TD_ON(DrawWater, on_draw_water));

TdAddress dig(TdContext *cx, Well *well, TdSectionDesc desc);
TdAddress dig(TdContext *cx, Well *well, TdSectionDesc desc)
{
#ifdef WRONG_SPAWN_STATE
    static Bucket bucket;
    TD_SPAWN(cx, Well, &bucket, desc);
#endif
    return TD_SPAWN(cx, Well, well, desc);
}
