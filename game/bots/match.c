#include "bots/match.h"

#include "bots/dealer.h"
#include "bots/shard.h"
#include "sim/hash.h"
#include "sim/world.h"

#include <stdlib.h>

/* ---- A shard's section ---- */

/* Lends the section a shard, and what that may read, until it answers. */
typedef struct StepShard {
    Shard *shard;
    const WorldView *view;
    const Orders *orders;
    const Crowd *crowd;
    SliceHook *record_slice; /* or NULL */
    struct Recorder *recorder;
} StepShard;

/* Lends the game what the shard made, until the next step. */
typedef struct ShardStepped {
    const Reports *reports;
    const Slice *slice;
    uint64_t hash;
    const TdError *failure; /* or NULL */
    StepTime time;
} ShardStepped;

typedef struct DismissShard {
    char nothing;
} DismissShard;

TD_REQUEST(StepShard, ShardStepped);
TD_COMMAND(DismissShard);

/* It has no state. The match owns the shards, so that they can change hands between two ticks, and
 * its snapshot outlives a pool that is stopped. */
typedef struct ShardSection ShardSection;

static void on_step(TdContext *cx, ShardSection *section, const StepShard *step)
{
    (void)section;
    Shard *shard = step->shard;
    TdNanos start = td_now();
    shard_step(shard, step->view, step->orders, step->crowd);
    if (step->record_slice)
        step->record_slice(step->recorder, shard->index, step->view->tick, &shard->slice,
                           shard->decisions.items, shard->decisions.count);
    TD_REPLY(cx, StepShard,
             {&shard->reports,
              &shard->slice,
              shard->hash,
              shard->failed ? &shard->error : NULL,
              {td_thread_index(cx), td_now() - start}});
}

static void on_dismiss(TdContext *cx, ShardSection *section, const DismissShard *dismiss)
{
    (void)section, (void)dismiss;
    td_exit(cx);
}

TD_SECTION(ShardSection, TD_ON(StepShard, on_step), TD_ON(DismissShard, on_dismiss));

/* ---- The game's side ---- */

struct Match {
    World *world;
    Shard *shards[SHARD_COUNT];
    TdAddress addresses[SHARD_COUNT];
    Dealer dealer;
    Crowd crowds[2]; /* by the tick's parity */
    uint64_t shard_hashes[SHARD_COUNT];
    SliceHook *record_slice;
    struct Recorder *recorder;
};

static int in_turn(int threads, int index)
{
    return index % threads;
}

static void free_match(Match *match)
{
    /* The shards first: their fibers may look at the world as they end. */
    for (int i = 0; i < SHARD_COUNT; i++)
        shard_destroy(match->shards[i]);
    world_destroy(match->world);
    free(match);
}

static bool create_parts(Match *match, const MatchOptions *options, TdError *error)
{
    match->world = world_create(&options->setup, options->waves, error);
    if (!match->world)
        return false;
    Vec arena = world_view(match->world)->arena;
    for (uint32_t i = 0; i < SHARD_COUNT; i++) {
        Shard *shard = match->shards[i] = shard_create(i, options->setup.seed, arena, error);
        if (!shard)
            return false;
        for (int parity = 0; parity < 2; parity++)
            match->crowds[parity].grids[i] = &shard->grids[parity];
    }
    return true;
}

Match *match_create(TdContext *cx, const MatchOptions *options, TdError *error)
{
    Match *match = TD_NEW(Match, 1);
    if (!create_parts(match, options, error)) {
        free_match(match);
        return NULL;
    }
    match->record_slice = options->record_slice;
    match->recorder = options->recorder;
    TdPlacement *place = options->place ? options->place : in_turn;
    for (int i = 0; i < SHARD_COUNT; i++)
        match->addresses[i] = TD_SPAWN(cx, ShardSection, (ShardSection *)NULL,
                                       {.name = "shard", .place = place, .index = i});
    return match;
}

void match_destroy(TdContext *cx, Match *match)
{
    if (!match)
        return;
    for (int i = 0; i < SHARD_COUNT; i++)
        TD_SEND(cx, match->addresses[i], DismissShard, {0});
    free_match(match);
}

static bool step_shards(TdFiber *me, Match *match, ShardStepped answers[SHARD_COUNT])
{
    const WorldView *view = world_view(match->world);
    const Crowd *last_crowd = &match->crowds[(view->tick + 1) % 2];
    StepShard steps[SHARD_COUNT];
    TdAddress sections[SHARD_COUNT];
    for (uint32_t i = 0; i < SHARD_COUNT; i++) {
        steps[i] = (StepShard){
            match->shards[i],    view,           world_orders(match->world, i), last_crowd,
            match->record_slice, match->recorder};
        sections[i] = match->addresses[dealer_section(&match->dealer, i)];
    }
    if (TD_ASK_ALL(me, SHARD_COUNT, sections, answers, TD_FOREVER, StepShard, steps) != TD_ANSWERED)
        return false;

    StepTime times[SHARD_COUNT];
    for (int i = 0; i < SHARD_COUNT; i++)
        times[i] = answers[i].time;
    dealer_learn(&match->dealer, td_thread_count(td_fiber_context(me)), times);
    return true;
}

static bool step_shards_and_judge(TdFiber *me, Match *match, TdError *error)
{
    ShardStepped answers[SHARD_COUNT];
    if (!step_shards(me, match, answers))
        return td_fail(error, "the match was stopped during tick %u",
                       world_view(match->world)->tick);

    const Reports *reports[SHARD_COUNT];
    const Slice *slices[SHARD_COUNT];
    const TdError *failure = NULL;
    for (int i = 0; i < SHARD_COUNT; i++) {
        reports[i] = answers[i].reports;
        slices[i] = answers[i].slice;
        match->shard_hashes[i] = answers[i].hash;
        failure = failure ? failure : answers[i].failure;
    }
    world_judge(match->world, reports, slices);
    td_progress(td_fiber_context(me));
    return !failure || td_fail(error, "cannot start a bot: %s", failure->message);
}

bool match_start(TdFiber *me, Match *match, TdError *error)
{
    return step_shards_and_judge(me, match, error);
}

bool match_tick(TdFiber *me, Match *match, const TickInput *input, TdError *error)
{
    world_advance(match->world, input);
    return step_shards_and_judge(me, match, error);
}

void match_stop_recording(Match *match)
{
    match->record_slice = NULL;
}

const Snapshot *match_snapshot(const Match *match)
{
    return world_snapshot(match->world);
}

const Decision *match_decisions(const Match *match, uint32_t *count)
{
    *count = world_decisions(match->world)->count;
    return world_decisions(match->world)->items;
}

uint64_t match_hash(const Match *match)
{
    return hash_bytes(world_hash(match->world), match->shard_hashes, sizeof match->shard_hashes);
}
