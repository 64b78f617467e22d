#include "bots/grid.h"

#include <string.h>

#define ELBOW_ROOM 1.6f /* less than half a cell, so that a search spans two lines at most */
#define PUSH_SPEED 4.0f /* from one neighbour at half of that distance */
#define TOP_PUSH_SPEED 7.0f

static Spot spot_of(Vec at)
{
    return (Spot){(uint16_t)steps_in(at.x), (uint16_t)steps_in(at.y)};
}

/* Rows that are left out go to a cell after the last. */
static void find_cells(Grid *restrict grid, const Slice *slice)
{
    int32_t columns = grid->columns, lines = grid->lines;
    Vec arena = grid->arena;
    for (size_t row = 0; row < slice->rows; row++) {
        Vec at = vec_from_steps(slice->x[row], slice->y[row]);
        int32_t cell =
            cell_along(at.y, arena.y, lines) * columns + cell_along(at.x, arena.x, columns);
        bool real = (slice->kind[row] != KIND_NONE) & (slice->pose[row] != POSE_SPAWNING);
        grid->cell_of_row[row] = (uint16_t)(real ? cell : columns * lines);
    }
}

void grid_build(Grid *restrict grid, const Slice *slice, Vec arena)
{
    grid->arena = arena;
    grid->columns = (int32_t)(2 * arena.x) / CELL_UNITS + 1;
    grid->lines = (int32_t)(2 * arena.y) / CELL_UNITS + 1;
    uint32_t cells = (uint32_t)(grid->columns * grid->lines) + 1;
    TD_ASSERT(cells <= MAX_CELLS);
    find_cells(grid, slice);

    memset(grid->starts, 0, cells * sizeof *grid->starts);
    for (uint32_t row = 0; row < slice->rows; row++)
        grid->starts[grid->cell_of_row[row]]++;
    uint16_t total = 0;
    for (uint32_t cell = 0; cell < cells; cell++)
        grid->starts[cell] = total = (uint16_t)(total + grid->starts[cell]);

    /* Each count is now its cell's end. Filling backwards leaves it at the start. */
    for (uint32_t row = slice->rows; row-- > 0;) {
        uint32_t entry = --grid->starts[grid->cell_of_row[row]];
        grid->spots[entry] = (Spot){(uint16_t)slice->x[row], (uint16_t)slice->y[row]};
        grid->rows[entry] = (uint16_t)row;
        grid->kinds[entry] = slice->kind[row];
    }
}

static Vec spot_offset(Spot from, Spot to)
{
    return vec_from_steps((int16_t)(to.x - from.x), (int16_t)(to.y - from.y));
}

Vec grid_position(const Grid *grid, uint32_t entry, Vec near)
{
    return vec_add(near, spot_offset(spot_of(near), grid->spots[entry]));
}

/* Most runs hold a bot or two, and a loop over each would mispredict. So this copies a fixed number
 * and keeps as many as there were. */
static uint32_t gather(const Crowd *crowd, Vec at, Spot *neighbours)
{
    /* The grids of one tick have the same shape. */
    const Grid *any = crowd->grids[0];
    Cells cells = grid_cells(any, at, at, ELBOW_ROOM);
    size_t columns = (size_t)any->columns, width = (size_t)(cells.right - cells.left) + 1,
           count = 0;
    for (size_t line = (size_t)cells.bottom; line <= (size_t)cells.top; line++) {
        size_t cell = line * columns + (size_t)cells.left;
        for (int shard = 0; shard < SHARD_COUNT; shard++) {
            const Grid *grid = crowd->grids[shard];
            size_t first = grid->starts[cell], length = grid->starts[cell + width] - first;
            memcpy(&neighbours[count], &grid->spots[first], RUN_NEIGHBOURS * sizeof(Spot));
            count += length < RUN_NEIGHBOURS ? length : RUN_NEIGHBOURS;
        }
    }
    return (uint32_t)count;
}

Vec crowd_push(const Crowd *crowd, Vec at)
{
    enum { LANES = 8 };
    Spot neighbours[2 * SHARD_COUNT * RUN_NEIGHBOURS + LANES];
    Spot self = spot_of(at);
    uint32_t count = gather(crowd, at, neighbours);

    /* A bot does not push itself, so copies of it pad the list to whole vectors. */
    for (uint32_t i = 0; i < LANES; i++)
        neighbours[count + i] = self;
    count = (count + LANES - 1) / LANES * LANES;

    /* Whole numbers add up the same in any order, which lets the compiler vectorise the sum. */
    int32_t x = 0, y = 0;
    for (uint32_t i = 0; i < count; i++) {
        Vec away = spot_offset(neighbours[i], self);
        float strength = most(0, ELBOW_ROOM * ELBOW_ROOM / (vec_dot(away, away) + 0.05f) - 1);
        x += (int32_t)(away.x * strength * STEPS_PER_UNIT);
        y += (int32_t)(away.y * strength * STEPS_PER_UNIT);
    }
    return vec_limit(vec_scale(vec_from_steps(x, y), PUSH_SPEED / (1.5f * ELBOW_ROOM)),
                     TOP_PUSH_SPEED);
}
