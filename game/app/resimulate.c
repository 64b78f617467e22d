#include "app/resimulate.h"

bool resimulate_check_rules(const Recording *recording, TdError *error)
{
    uint32_t rules = recording_info(recording)->rules_version;
    return rules == RULES_VERSION ||
           td_fail(error,
                   "the recording was made under other rules (version %u, and this game has %d), "
                   "so it can be watched but not simulated again",
                   rules, RULES_VERSION);
}

static bool check_reach(Recording *recording, Tick tick, TdError *error)
{
    Summary end = recording_info(recording)->summary;
    if (tick > end.ticks)
        return td_fail(error, "cannot take over at tick %u: the recording ends at tick %u", tick,
                       end.ticks);
    if (tick == end.ticks && end.outcome != OUTCOME_PLAYING)
        return td_fail(error, "cannot take over at tick %u: the match is over by then", tick);
    RecordedInput input;
    for (Tick needed = 0; needed <= tick; needed++)
        if (!recording_input(recording, needed, &input))
            return td_fail(error, "cannot take over at tick %u: the input of tick %u is damaged",
                           tick, needed);
    return true;
}

Recording *resimulate_open(const char *path, Tick tick, TdError *error)
{
    Recording *recording = recording_open(path, error);
    if (recording && resimulate_check_rules(recording, error) &&
        check_reach(recording, tick, error))
        return recording;
    recording_close(recording);
    return NULL;
}
