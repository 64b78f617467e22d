/* Finds what a shard's bots touch, for the game to judge. It searches the grid around each ship and
 * shot, so the bots far from the fight cost nothing. */
#include "bots/shard.h"

/* Reports every bot whose body comes within `reach` of the segment from a to b. */
static void probe(Shard *shard, const Grid *grid, Vec a, Vec b, float reach, Report contact)
{
    Cells cells = grid_cells(grid, a, b, reach + TRAITS[KIND_BOSS].radius);
    for (int32_t line = cells.bottom; line <= cells.top; line++) {
        Run run = grid_run(grid, &cells, line);
        for (uint32_t entry = run.first; entry < run.end; entry++) {
            uint32_t row = grid->rows[entry];
            Vec at = shard_position(shard, row);
            if (vec_within(at, segment_nearest(a, b, at), reach + shard->bodies.radius[row]))
                shard_report(shard, row, contact);
        }
    }
}

/* The ships come last: a bot that is killed on the tick that it reaches one does no harm. */
void shard_find_contacts(Shard *shard, const Grid *grid)
{
    const WorldView *view = shard->view;
    Vec player = view->ships[PLAYER].at;
    if (shard->slice.rows == 0)
        return;
    if (view->blast)
        probe(shard, grid, player, player, BLAST_RADIUS, (Report){.type = REPORT_TOUCHED_BLAST});
    if (view->beam == BEAM_ON)
        probe(shard, grid, player, view->ships[WINGMAN].at, BEAM_RADIUS,
              (Report){.type = REPORT_TOUCHED_BEAM});

    for (uint32_t i = 0; i < view->prop_count; i++) {
        const Prop *shot = &view->props[i];
        if (shot->kind == KIND_SHOT)
            probe(shard, grid, shot->at, shot->at, TRAITS[KIND_SHOT].radius,
                  (Report){REPORT_TOUCHED_SHOT, .other = i, .generation = shot->generation});
    }
    for (uint32_t i = 0; i < SHIP_COUNT; i++)
        probe(shard, grid, view->ships[i].at, view->ships[i].at, TRAITS[KIND_PLAYER].radius,
              (Report){REPORT_TOUCHED_SHIP, .other = i});
}
