#include "replay/playhead.h"

enum { FRAMES_A_REEL = 8, REELS_AHEAD = 2, NO_REEL = -1 };

void playhead_free(Playhead *playhead)
{
    for (int i = 0; i < REEL_COUNT; i++)
        reel_free(&playhead->reels[i]);
}

void playhead_reset(Playhead *playhead, const Flaws *flaws)
{
    for (int i = 0; i < REEL_COUNT; i++)
        playhead->loaded[i] = false;
    playhead->lent_is_stale = true;
    playhead->flaws = *flaws;
    playhead->shown = NULL;
    playhead->glimpse = NULL;
    playhead->backward = false;
    playhead_seek(playhead, 0);
}

void playhead_seek(Playhead *playhead, int64_t tick)
{
    const Flaws *flaws = &playhead->flaws;
    playhead->target = tick < flaws->first  ? flaws->first
                       : tick > flaws->last ? flaws->last
                                            : (Tick)tick;
    playhead->seeking = true;
}

void playhead_turn(Playhead *playhead, bool backward)
{
    playhead->backward = backward;
}

Tick playhead_tick(const Playhead *playhead)
{
    return playhead->seeking ? playhead->target : playhead->shown->tick;
}

static bool is_end(const Playhead *playhead, Tick tick)
{
    return playhead->backward ? tick <= playhead->flaws.first : tick >= playhead->flaws.last;
}

bool playhead_at_end(const Playhead *playhead)
{
    return !playhead->seeking && is_end(playhead, playhead->shown->tick);
}

static Tick after(const Playhead *playhead, Tick tick)
{
    return playhead->backward ? tick - 1 : tick + 1;
}

static Tick wanted(const Playhead *playhead)
{
    return playhead->seeking ? playhead->target : after(playhead, playhead->shown->tick);
}

static int reel_with(const Playhead *playhead, Tick tick)
{
    for (int i = 0; i < REEL_COUNT; i++)
        if (playhead->loaded[i] && reel_find(&playhead->reels[i], tick, playhead->backward))
            return i;
    return NO_REEL;
}

const Snapshot *playhead_advance(Playhead *playhead)
{
    const Reel *glimpse = playhead->glimpse;
    playhead->glimpse = NULL;
    int reel = playhead_at_end(playhead) ? NO_REEL : reel_with(playhead, wanted(playhead));
    if (reel != NO_REEL) {
        playhead->shown = reel_find(&playhead->reels[reel], wanted(playhead), playhead->backward);
        playhead->seeking = false;
    } else if (glimpse) {
        reel = (int)(glimpse - playhead->reels);
        playhead->shown = reel_find(glimpse, glimpse->order.anchor, glimpse->order.backward);
    } else {
        return NULL;
    }
    playhead->shown_reel = reel;
    return playhead->shown;
}

/* Of those not needed: an empty one, or else the furthest from this tick. */
static int spare_reel(const Playhead *playhead, const bool needed[REEL_COUNT], Tick tick)
{
    int spare = NO_REEL;
    Tick furthest = 0;
    for (int i = 0; i < REEL_COUNT; i++) {
        Tick first = playhead->reels[i].first;
        Tick distance = !playhead->loaded[i] ? UINT32_MAX
                        : first > tick       ? first - tick
                                             : tick - first;
        if (!needed[i] && distance >= furthest) {
            spare = i;
            furthest = distance;
        }
    }
    return spare;
}

static ReelOrder order_for(const Playhead *playhead, Tick tick, uint32_t ticks_a_frame)
{
    uint64_t ticks = (uint64_t)FRAMES_A_REEL * (ticks_a_frame > 0 ? ticks_a_frame : 1);
    return (ReelOrder){
        .anchor = tick,
        /* Going backward costs a decode from the keyframe however few are kept, so keep all. */
        .ticks = playhead->backward || ticks > REEL_MAX_TICKS ? REEL_MAX_TICKS : (uint32_t)ticks,
        .backward = playhead->backward,
        .lead_in = playhead->backward || playhead->lent_for_seek,
    };
}

Reel *playhead_lend(Playhead *playhead, uint32_t ticks_a_frame)
{
    if (playhead->lent || playhead_at_end(playhead))
        return NULL;
    bool needed[REEL_COUNT] = {false};
    if (playhead->shown)
        needed[playhead->shown_reel] = true;
    if (playhead->glimpse)
        needed[playhead->glimpse - playhead->reels] = true;
    Tick tick = wanted(playhead);
    for (int ahead = 1, held; (held = reel_with(playhead, tick)) != NO_REEL; ahead++) {
        const Reel *reel = &playhead->reels[held];
        tick = reel->stills[playhead->backward ? 0 : reel->still_count - 1].snapshot.tick;
        if (ahead == REELS_AHEAD || is_end(playhead, tick))
            return NULL;
        needed[held] = true;
        tick = after(playhead, tick);
    }
    int spare = spare_reel(playhead, needed, tick);
    playhead->loaded[spare] = false;
    playhead->lent = &playhead->reels[spare];
    playhead->lent_is_stale = false;
    playhead->lent_for_seek = playhead->seeking && tick == playhead->target;
    playhead->lent->order = order_for(playhead, tick, ticks_a_frame);
    return playhead->lent;
}

bool playhead_take_back(Playhead *playhead)
{
    const Reel *reel = playhead->lent;
    playhead->lent = NULL;
    if (playhead->lent_is_stale)
        return true;
    playhead->loaded[reel - playhead->reels] = true;
    playhead->flaws = reel->flaws;
    if (playhead->seeking)
        playhead_seek(playhead, playhead->target);
    if (playhead->seeking && playhead->lent_for_seek && reel->still_count > 0)
        playhead->glimpse = reel;
    /* An empty reel is in order only if it showed that the playable ticks end sooner. */
    Tick anchor = reel->order.anchor;
    return reel->flaws.first <= reel->flaws.last &&
           (reel->still_count > 0 || anchor < reel->flaws.first || anchor > reel->flaws.last);
}
