#include "lab/rota.h"

/* What drivers commonly allow. A deeper queue would not fill within a turn, so the frames that it
 * had put off would never be timed. */
enum { QUEUED_FRAMES = 3 };

const char *mode_name(Mode mode)
{
    static const char *const names[MODE_COUNT] = {"single", "single_queued", "multi", "multi_paced",
                                                  "multi_wide"};
    return names[mode];
}

int rota_modes(const Rota *rota)
{
    return rota->threads > 2 ? MODE_COUNT : MODE_COUNT - 1;
}

/* The two that are compared most stand next to each other. */
Mode rota_mode(const Rota *rota, uint32_t turn)
{
    static const Mode order[MODE_COUNT] = {MODE_SINGLE_QUEUED, MODE_SINGLE, MODE_MULTI,
                                           MODE_MULTI_PACED, MODE_MULTI_WIDE};
    return order[(turn + (uint32_t)rota->round) % (uint32_t)rota_modes(rota)];
}

uint32_t rota_turn_length(const Rota *rota)
{
    return TURN_WARM_UP + rota->frames;
}

uint32_t rota_first_frame(const Rota *rota, uint32_t turn)
{
    return turn * rota_turn_length(rota) + TURN_WARM_UP;
}

Tick rota_ticks(const Rota *rota)
{
    return rota->turns * rota_turn_length(rota) + ROUND_COOL_DOWN;
}

static void conduct(Conductor *self, uint64_t frame, const FrameSample *latest, Dials *dials)
{
    (void)latest;
    const Rota *rota = (const Rota *)self;
    uint64_t turn = frame / rota_turn_length(rota);
    if (turn >= rota->turns)
        return;
    Mode mode = rota_mode(rota, (uint32_t)turn);
    dials->threads = mode == MODE_MULTI_WIDE ? rota->threads : mode >= MODE_MULTI ? 2 : 1;
    dials->pacing = mode == MODE_MULTI_PACED;
    dials->frames_in_flight = mode == MODE_SINGLE ? 1 : rota->frames_in_flight;
    if (mode == MODE_SINGLE_QUEUED && rota->frames_in_flight == 1)
        dials->frames_in_flight = QUEUED_FRAMES;
}

Rota rota_make(int threads, int frames_in_flight)
{
    return (Rota){
        .conductor.conduct = conduct, .threads = threads, .frames_in_flight = frames_in_flight};
}
