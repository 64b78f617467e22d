#include "replay/reel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
#define X(type, name, order) +sizeof(type) /* NOLINT(bugprone-macro-parentheses): a sum's term */
    ROW_BYTES = 0 ENTITY_COLUMNS(X)
#undef X
};

Flaws flaws_of(Recording *recording)
{
    const RecordingInfo *info = recording_info(recording);
    const char *warning = recording_warning(recording);
    Flaws flaws = {.last = info->summary.ticks};
    for (size_t i = 0; i < info->gap_count && i < SHOWN_GAPS; i++)
        flaws.gaps[flaws.gap_count++] = info->gaps[i];
    if (flaws.gap_count > 0 && flaws.gaps[0].first == 0)
        flaws.first = flaws.gaps[0].last + 1;
    snprintf(flaws.warning, sizeof flaws.warning, "%s", warning ? warning : "");
    return flaws;
}

static void still_free(Still *still)
{
    for (int i = 0; i < SLICE_COUNT; i++)
        slice_free(&still->snapshot.slices[i]);
    free(still->events);
    *still = (Still){0};
}

static void free_stills_from(Reel *reel, uint32_t first)
{
    for (uint32_t i = first; i < REEL_MAX_TICKS; i++)
        still_free(&reel->stills[i]);
}

void reel_free(Reel *reel)
{
    free_stills_from(reel, 0);
    for (size_t i = 0; i < TD_COUNT(reel->echoes); i++)
        still_free(&reel->echoes[i]);
}

static void copy_all_but_slices(Still *still, const Snapshot *from)
{
    if (from->event_count > still->event_capacity) {
        free(still->events);
        still->event_capacity = 2 * from->event_count;
        still->events = TD_NEW(Event, still->event_capacity);
    }
    if (from->event_count > 0)
        memcpy(still->events, from->events, from->event_count * sizeof(Event));
    still->snapshot.tick = from->tick;
    still->snapshot.status = from->status;
    still->snapshot.events = still->events;
    still->snapshot.event_count = from->event_count;
}

static void add_echo(Reel *reel, const Snapshot *from)
{
    Still *echo = &reel->echoes[reel->echo_count++];
    Slice ships = from->slices[GAME_SLICE];
    ships.rows = SHIP_COUNT;
    copy_all_but_slices(echo, from);
    slice_copy(&echo->snapshot.slices[GAME_SLICE], &ships);
}

static void add_still(Reel *reel, const Snapshot *from)
{
    Still *still = &reel->stills[reel->still_count++];
    copy_all_but_slices(still, from);
    for (int i = 0; i < SLICE_COUNT; i++) {
        slice_copy(&still->snapshot.slices[i], &from->slices[i]);
        reel->bytes += (size_t)still->snapshot.slices[i].capacity * ROW_BYTES;
    }
    if (reel->bytes >= REEL_MAX_BYTES)
        free_stills_from(reel, reel->still_count);
}

static Tick minus(Tick tick, uint32_t ticks)
{
    return tick > ticks ? tick - ticks : 0;
}

static void aim(Reel *reel, Tick first, Tick end)
{
    reel->first = first;
    reel->end = end;
    reel->next = reel->order.lead_in ? minus(first, LEAD_IN_TICKS) : first;
    reel->still_count = reel->echo_count = 0;
    reel->bytes = 0;
}

/* Starting at a keyframe wastes no decoding. */
static void aim_backward(Reel *reel, const Recording *recording, Tick end)
{
    Tick first = minus(end, reel->order.ticks - 1);
    Tick keyframe = recording_keyframe(recording, end);
    aim(reel, keyframe > first ? keyframe : first, end);
}

void reel_begin(Reel *reel, const Recording *recording)
{
    ReelOrder order = reel->order;
    TD_ASSERT(order.ticks >= 1 && order.ticks <= REEL_MAX_TICKS);
    reel->last = order.anchor;
    if (order.backward)
        aim_backward(reel, recording, order.anchor);
    else
        aim(reel, order.anchor, order.anchor + order.ticks - 1);
}

/* When all that was ordered going backward is missing, tries again before the gap. */
static bool aim_before_gap(Reel *reel, const Recording *recording)
{
    const RecordingInfo *info = recording_info(recording);
    for (size_t i = 0; i < info->gap_count; i++) {
        Gap gap = info->gaps[i];
        if (gap.first > 0 && gap.first <= reel->end && reel->end <= gap.last) {
            aim_backward(reel, recording, gap.first - 1);
            return true;
        }
    }
    return false;
}

/* Returns whether the reel has room for more. */
static bool take(Reel *reel, const Snapshot *snapshot)
{
    if (reel->order.lead_in)
        add_echo(reel, snapshot);
    if (snapshot->tick < reel->first)
        return true;
    if (reel->bytes >= REEL_MAX_BYTES) { /* going backward, it is the last ticks that matter */
        reel->first = snapshot->tick;
        reel->still_count = 0;
        reel->bytes = 0;
    }
    add_still(reel, snapshot);
    if (!reel->order.backward)
        reel->last = snapshot->tick;
    return snapshot->tick < reel->end && (reel->order.backward || reel->bytes < REEL_MAX_BYTES);
}

bool reel_fill_tick(Reel *reel, Recording *recording)
{
    const Snapshot *snapshot = recording_state(recording, reel->next);
    bool backward = reel->order.backward;
    bool more;
    if (snapshot && snapshot->tick >= reel->next && !(backward && snapshot->tick > reel->end)) {
        reel->next = snapshot->tick + 1;
        more = take(reel, snapshot);
    } else {
        more = backward && reel->still_count == 0 && aim_before_gap(reel, recording);
    }
    if (!more)
        reel->flaws = flaws_of(recording);
    return more;
}

const Snapshot *reel_find(const Reel *reel, Tick tick, bool backward)
{
    if (reel->still_count == 0 || tick < reel->first || tick > reel->last)
        return NULL;
    uint32_t at =
        tick - reel->first < reel->still_count ? tick - reel->first : reel->still_count - 1;
    while (at > 0 && reel->stills[at - 1].snapshot.tick >= tick)
        at--;
    const Snapshot *found = &reel->stills[at].snapshot;
    if (!backward)
        return found->tick >= tick ? found : NULL;
    if (found->tick <= tick)
        return found;
    return at > 0 ? &reel->stills[at - 1].snapshot : NULL;
}
