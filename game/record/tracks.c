/* Reading a recording's ticks: state, inputs, decisions and timings. */
#include "record/reader.h"

#include <string.h>

/* Plays the first whole tick from this one on, and notes any damage on the way. Returns false at
 * the end of the file. */
static bool track_play(Recording *recording, Track *track, Tick tick)
{
    if (!track->playing || tick != track->played.tick + 1)
        td_player_seek(track->player, tick);
    TdPlayResult result;
    while ((result = td_player_read(track->player, &track->played)) == TD_PLAY_DAMAGE) {
        TdGap damage = track->played.damage;
        recording_note_gap(recording, (Gap){damage.first, damage.last}, true);
    }
    track->playing = result == TD_PLAY_TICK;
    return track->playing;
}

/* Gives the track a player when it is first used. */
static bool track_ready(const Recording *recording, Track *track, const TdTable *tables,
                        uint32_t count)
{
    if (!track->player)
        track->player = td_player_create(recording->file, tables, count, NULL);
    return track->player != NULL;
}

static bool next_record(Track *track, RecordKind kind, uint32_t writer, Cursor *cursor)
{
    TdRecord record;
    while (td_player_record(track->player, &record)) {
        if (record.kind == kind && record.writer == writer) {
            *cursor = (Cursor){.at = record.bytes, .left = record.size};
            return true;
        }
    }
    return false;
}

/* ---- State ---- */

static bool decode_played(Recording *recording)
{
    Track *track = &recording->states;
    Snapshot *snapshot = &recording->snapshot;
    Tick tick = track->played.tick;
    recording->has_snapshot =
        !track->played.in_gap && schema_read_state(track->played.tables, snapshot);
    if (!recording->has_snapshot) {
        recording_note_gap(recording, (Gap){tick, tick}, !track->played.in_gap);
        return false;
    }
    Cursor events = {0};
    next_record(track, RECORD_EVENTS, GAME_SLICE, &events);
    snapshot->tick = tick;
    snapshot->events = recording->events;
    snapshot->event_count = take_events(events, recording->events);
    return true;
}

/* The gap that holds this tick, or NULL. */
static const Gap *gap_at(const RecordingInfo *info, Tick tick)
{
    size_t low = 0;
    for (size_t high = info->gap_count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (info->gaps[middle].last < tick)
            low = middle + 1;
        else
            high = middle;
    }
    return low < info->gap_count && info->gaps[low].first <= tick ? &info->gaps[low] : NULL;
}

/* Decodes the first playable tick from `tick` to `last`. All that it passes become known gaps. */
static bool decode_first(Recording *recording, Tick tick, Tick last)
{
    Track *track = &recording->states;
    for (;;) {
        const Gap *gap = gap_at(&recording->info, tick);
        tick = gap ? gap->last + 1 : tick;
        if (tick > last)
            return false;
        if (recording->has_snapshot && recording->snapshot.tick == tick)
            return true;
        Tick played = track_play(recording, track, tick) ? track->played.tick : last + 1;
        if (played > tick)
            recording_note_gap(recording, (Gap){tick, played - 1}, true);
        if (played > last)
            return false;
        if (decode_played(recording))
            return true;
        tick = played;
    }
}

/* Walks back a keyframe at a time, since only going forward is cheap. */
static bool decode_last(Recording *recording, Tick last)
{
    for (;;) {
        const Gap *gap = gap_at(&recording->info, last);
        if (gap && gap->first == 0)
            return false;
        last = gap ? gap->first - 1 : last;
        if (decode_first(recording, last, last))
            return true;
        Tick tick = recording_keyframe(recording, last);
        while (decode_first(recording, tick, last))
            tick = recording->snapshot.tick + 1;
    }
}

const Snapshot *recording_state(Recording *recording, Tick tick)
{
    Tick last = recording->info.summary.ticks;
    if (decode_first(recording, tick < last ? tick : last, last))
        return &recording->snapshot;
    if (!decode_last(recording, last))
        return NULL;
    recording->info.summary = schema_summarise(&recording->snapshot);
    return &recording->snapshot;
}

Tick recording_keyframe(const Recording *recording, Tick tick)
{
    return tick - tick % td_recording_info(recording->file)->header.keyframe_ticks;
}

/* ---- Inputs ---- */

bool recording_input(Recording *recording, Tick tick, RecordedInput *out)
{
    Track *track = &recording->inputs;
    Cursor cursor;
    return tick <= td_recording_info(recording->file)->last_tick &&
           track_ready(recording, track, NULL, 0) && track_play(recording, track, tick) &&
           track->played.tick == tick && next_record(track, RECORD_INPUT, GAME_SLICE, &cursor) &&
           take_input(cursor, out);
}

/* ---- Decisions ---- */

static bool decisions_ready(Recording *recording)
{
    static const TdColumn GENERATION = {"generation", TD_U8, 1};
    TdTable tables[SLICE_COUNT];
    for (int i = 0; i < SLICE_COUNT; i++)
        tables[i] = (TdTable){SCHEMA_TABLES[i].name, &GENERATION, 1};
    return track_ready(recording, &recording->decisions, tables, SLICE_COUNT);
}

static void remember(History *history, Tick tick, Decision decision)
{
    if (history->count == HISTORY_SIZE)
        memmove(history->decisions, history->decisions + 1,
                --history->count * sizeof(RecordedDecision));
    history->decisions[history->count++] =
        (RecordedDecision){tick, (RequestType)decision.request, (Verdict)decision.verdict};
}

static void follow_tick(History *history, Track *track)
{
    uint32_t shard = entity_slice(history->bot);
    uint32_t row = entity_row(history->bot);
    const TdTableState *table = &track->played.tables[shard];
    bool present = table->valid && row < table->rows;
    if (!present || table->columns[0].u8[row] != history->generation)
        history->count = 0;
    Cursor cursor;
    if (!present)
        return;
    history->generation = table->columns[0].u8[row];
    if (!next_record(track, RECORD_DECISIONS, shard, &cursor))
        return;
    DecisionReader reader = decisions_begin(cursor);
    for (Decision decision; decisions_next(&reader, &decision);)
        if (decision.row == row)
            remember(history, track->played.tick, decision);
}

/* Following one bot forwards reads only the ticks that are new. */
static void follow_bot(Recording *recording, EntityId bot, Tick since, Tick until)
{
    History *history = &recording->history;
    Track *track = &recording->decisions;
    if (history->known && history->bot == bot && history->until >= since && history->until <= until)
        since = history->until + 1;
    else
        *history = (History){.known = true, .bot = bot};
    history->until = until;
    while (since <= until && track_play(recording, track, since) && track->played.tick <= until) {
        follow_tick(history, track);
        since = track->played.tick + 1;
    }
}

size_t recording_decisions(Recording *recording, EntityId bot, Tick tick, RecordedDecision *out,
                           size_t capacity)
{
    if (entity_slice(bot) >= SLICE_COUNT || tick > recording->info.summary.ticks ||
        !decisions_ready(recording))
        return 0;
    Tick since = tick > HISTORY_TICKS ? tick - HISTORY_TICKS : 0;
    follow_bot(recording, bot, since, tick);
    const History *history = &recording->history;
    size_t count = 0;
    for (size_t i = 0; i < history->count; i++)
        if (history->decisions[i].tick >= since && history->count - i <= capacity)
            out[count++] = history->decisions[i];
    return count;
}

/* ---- Timings ---- */

Timings recording_timings(Recording *recording, Tick first, Tick last)
{
    TimingDecoder *decoder = &recording->timing;
    Track *track = &recording->timings;
    decoder->frame_count = decoder->span_count = 0;
    if (first > recording->info.summary.ticks || !track_ready(recording, track, NULL, 0))
        return (Timings){0};
    /* Labels are defined afresh after each keyframe, so reading starts from one, or goes on. */
    Tick tick = recording_keyframe(recording, first);
    if (track->playing && track->played.tick >= tick && track->played.tick < first)
        tick = track->played.tick + 1;
    while (tick <= last && track_play(recording, track, tick)) {
        tick = track->played.tick;
        if (tick == recording_keyframe(recording, tick))
            timing_forget_labels(decoder);
        for (Cursor cursor; next_record(track, RECORD_TIMINGS, GAME_SLICE, &cursor);)
            timing_take_record(decoder, cursor, tick, tick >= first && tick <= last);
        tick++;
    }
    return (Timings){decoder->frames, decoder->frame_count, decoder->spans, decoder->span_count};
}
