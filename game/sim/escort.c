/* The game's side of the wingman bot: judges its requests and flies its ship. A move names a
 * bearing from the player, and the ship swings round to it, so that the beam sweeps all that lies
 * between. */
#include "sim/rules.h"

#define STIFFNESS 7.0f /* speed for each unit that the ship is off station */

static void note(World *world, Verdict verdict)
{
    RequestType request = world->progress.wingman_wait == WAIT_MOVE ? REQUEST_MOVE : REQUEST_ATTACK;
    LIST_PUSH(&world->decisions, (Decision){WINGMAN, (uint8_t)request, (uint8_t)verdict});
}

static bool on_duty(const World *world)
{
    const Ship *ship = &world->view.ships[WINGMAN];
    return !ship->down && !(ship->buttons & BUTTON_HUMAN);
}

static bool may_move(const World *world)
{
    return on_duty(world) && !(world->view.ships[WINGMAN].buttons & BUTTON_HOLD);
}

void escort_verdict(World *world, Verdict verdict)
{
    note(world, verdict);
    roster_verdict(world, entity_id(WINGMAN_SHARD, WINGMAN_ROW), world->wingman_ticket, verdict);
    world->progress.wingman_wait = WAIT_SLEEP;
}

static bool fire(World *world, const Report *request)
{
    Ship *ship = &world->view.ships[WINGMAN];
    Shooter shooter = {entity_id(WINGMAN_SHARD, WINGMAN_ROW), request->ticket};
    Vec velocity = vec_scale(request->aim, TRAITS[KIND_SHOT].speed);
    if (!on_duty(world) || !props_fire(world, KIND_SHOT, ship->at, velocity, shooter))
        return false;
    ship->aim = request->aim;
    world_emit(world, EVENT_FIRE, KIND_WINGMAN, ship->at, 0);
    return true;
}

void escort_judge(World *world, const Report *request)
{
    Progress *progress = &world->progress;
    world->wingman_ticket = request->ticket;
    progress->wingman_wait = request->type == REPORT_MOVE ? WAIT_MOVE : WAIT_ATTACK;
    note(world, VERDICT_PENDING);
    if (request->type == REPORT_MOVE) {
        progress->wanted_bearing = vec_turns(request->course.offset);
        progress->swing_speed = least(request->course.speed, TRAITS[KIND_WINGMAN].speed);
    } else if (!fire(world, request)) {
        escort_verdict(world, VERDICT_REFUSED);
    }
}

void escort_review(World *world)
{
    const Progress *progress = &world->progress;
    if (progress->wingman_wait != WAIT_MOVE)
        return;
    if (!may_move(world))
        escort_verdict(world, VERDICT_REFUSED);
    else if (progress->bearing == progress->wanted_bearing)
        escort_verdict(world, VERDICT_ARRIVED);
}

Vec escort_velocity(World *world)
{
    Progress *progress = &world->progress;
    const Ship *player = &world->view.ships[PLAYER];
    Ship *ship = &world->view.ships[WINGMAN];
    float step = progress->swing_speed * TICK_SECONDS / (6.2832f * STATION_DISTANCE);
    float left = turns_wrap(progress->wanted_bearing - progress->bearing);
    progress->bearing = fabsf(left) <= step
                            ? progress->wanted_bearing
                            : turns_wrap(progress->bearing + clamp(left, -step, step));
    if (progress->wingman_wait != WAIT_ATTACK && vec_length(ship->velocity) > 2)
        ship->aim = vec_unit(vec_ease(ship->aim, vec_unit(ship->velocity), 0.2f));

    Vec station = vec_along(player->at, vec_from_turns(progress->bearing), STATION_DISTANCE);
    Vec gap = vec_sub(vec_inside(station, world->view.arena, 1), ship->at);
    return vec_limit(vec_scale(gap, STIFFNESS), TRAITS[KIND_WINGMAN].speed);
}

/* While it does not fly itself, its station follows it, so that it resumes where it is. */
void escort_stand_by(World *world)
{
    const Ship *ships = world->view.ships;
    float bearing = vec_turns(vec_sub(ships[WINGMAN].at, ships[PLAYER].at));
    world->progress.bearing = world->progress.wanted_bearing = bearing;
}
