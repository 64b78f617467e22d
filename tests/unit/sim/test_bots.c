#include "stage.h"

/* Out of the way: neither prey nor the end of a beam. */
static Stage *open_without_wingman(void)
{
    Stage *stage = stage_open();
    stage->wingman->down = UINT32_MAX;
    return stage;
}

static Stage *open_with_wingman_bot(void)
{
    Stage *stage = stage_open();
    stage->input.ships[WINGMAN].buttons = 0;
    return stage;
}

static uint32_t live_fibers(const Stage *stage)
{
    uint32_t count = 0;
    for (int i = 0; i < SHARD_COUNT; i++)
        count += td_scheduler_count(stage->shards[i]->scheduler);
    return count;
}

static uint32_t troopers_in_pose(const Stage *stage, EntityId leader, Pose pose)
{
    uint32_t count = 0;
    for (uint32_t rank = 1; rank <= SQUAD_SIZE; rank++)
        count += COLUMN(stage, pose, leader + rank) == pose;
    return count;
}

TEST(every_kind_of_bot_gets_a_player_who_sits_still)
{
    for (Kind kind = KIND_SWARMER; kind <= KIND_BOSS; kind++) {
        Stage *stage = open_without_wingman();
        stage_place(stage, kind, (Vec){15, 9});
        RUN_UNTIL(stage, 12, stage->player->pose == POSE_DOWN);
        stage_close(stage);
    }
}

TEST(a_bot_stands_still_until_the_game_grants_its_move)
{
    Stage *stage = open_without_wingman();
    EntityId bot = stage_place(stage, KIND_SWARMER, (Vec){15, 0});
    stage_run(stage, 1);
    assert_int_equal(COLUMN(stage, wait, bot), WAIT_MOVE);
    Orders *orders = &stage->world->rosters[entity_slice(bot)].orders;
    assert_int_equal(orders->items[0].type, ORDER_FLY);
    orders->count = 0;

    RUN_UNTIL(stage, 3, stage->decisions[REQUEST_MOVE][VERDICT_TIMED_OUT] == 1);
    assert_int_equal(COLUMN(stage, x, bot), 15 * STEPS_PER_UNIT);
    RUN_UNTIL(stage, 1, stage_position(stage, bot).x < 14);
    stage_close(stage);
}

TEST(a_lancer_charges_down_the_line_that_it_showed)
{
    Stage *stage = open_without_wingman();
    EntityId lancer = stage_place(stage, KIND_LANCER, (Vec){12, 0});
    stage_run(stage, 1);
    RUN_UNTIL(stage, 3, COLUMN(stage, pose, lancer) == POSE_WINDING_UP);
    Tick warned = stage->snapshot->tick;
    stage->input.ships[PLAYER].move_y = 127;
    RUN_UNTIL(stage, 1, COLUMN(stage, pose, lancer) == POSE_CHARGING);
    assert_true(stage->snapshot->tick - warned >= TICKS_PER_SECOND / 2);
    assert_int_equal(COLUMN(stage, heading, lancer), 128);
    assert_int_equal(COLUMN(stage, wait, lancer), WAIT_ATTACK);
    RUN_UNTIL(stage, 2, stage->decisions[REQUEST_ATTACK][VERDICT_MISSED] == 1);
    assert_true(stage_position(stage, lancer).x < -6);
    assert_float_equal(stage_position(stage, lancer).y, 0, 0.1f);
    stage_close(stage);
}

TEST(a_sniper_backs_off_and_learns_that_it_hit)
{
    Stage *stage = open_without_wingman();
    EntityId sniper = stage_place(stage, KIND_SNIPER, (Vec){0, 1});
    RUN_UNTIL(stage, 5, stage->events[EVENT_FIRE][KIND_SNIPER] == 1);
    assert_false(vec_within(stage_position(stage, sniper), stage->player->at, 10));
    RUN_UNTIL(stage, 2, stage->decisions[REQUEST_ATTACK][VERDICT_HIT] == 1);
    stage_close(stage);
}

static bool survives_an_aimed_shot(Kind kind)
{
    Stage *stage = open_without_wingman();
    stage_place(stage, kind, (Vec){14, 0});
    stage_run(stage, 20);
    props_fire(stage->world, KIND_SHOT, stage->player->at, (Vec){34, 0}, (Shooter){0});
    stage_run(stage, 50);
    bool survived = stage->status->bots == 1;
    stage_close(stage);
    return survived;
}

TEST(a_dodger_sidesteps_a_shot_that_kills_a_swarmer)
{
    assert_true(survives_an_aimed_shot(KIND_DODGER));
    assert_false(survives_an_aimed_shot(KIND_SWARMER));
}

TEST(a_wisp_seeks_out_the_beam)
{
    Stage *stage = stage_open();
    stage_place(stage, KIND_WISP, (Vec){1, 10});
    RUN_UNTIL(stage, 6, stage->status->beam == BEAM_OVERLOADED);
    stage_close(stage);
}

TEST(a_squad_waits_for_the_signal_and_then_charges_together)
{
    Stage *stage = open_without_wingman();
    stage->player->shield = UINT32_MAX;
    EntityId leader = stage_place(stage, KIND_LEADER, (Vec){15, 5});
    RUN_UNTIL(stage, 8, stage->decisions[REQUEST_SIGNAL][VERDICT_PENDING] == 1);
    assert_int_equal(stage->events[EVENT_WIND_UP][KIND_TROOPER], 0);
    assert_int_equal(COLUMN(stage, wait, leader + 1), WAIT_SIGNAL);
    RUN_UNTIL(stage, 1, troopers_in_pose(stage, leader, POSE_CHARGING) == SQUAD_SIZE);
    stage_close(stage);
}

TEST(a_squad_without_its_leader_never_charges_even_for_the_rows_next_owner)
{
    Stage *stage = open_without_wingman();
    stage->player->shield = UINT32_MAX;
    EntityId leader = stage_place(stage, KIND_LEADER, (Vec){20, 10});
    stage_run(stage, 10);
    roster_remove(stage->world, leader);
    Order heir = {ORDER_SPAWN, .spawn = {KIND_LEADER, .at = {-20, -10}}};
    roster_order(stage->world, leader, heir);
    RUN_UNTIL(stage, 8, vec_within(stage_position(stage, leader + 1), stage->player->at, 3));
    assert_int_equal(stage->events[EVENT_WIND_UP][KIND_TROOPER], 0);
    stage_close(stage);
}

TEST(bots_in_different_shards_keep_apart)
{
    Stage *stage = open_without_wingman();
    stage->player->shield = UINT32_MAX;
    EntityId bots[SHARD_COUNT];
    for (uint32_t i = 0; i < SHARD_COUNT; i++) {
        bots[i] = stage_place(stage, KIND_SWARMER, (Vec){20, 0.05f * (float)i});
        assert_int_equal(entity_slice(bots[i]), i);
    }
    stage_run(stage, 3 * TICKS_PER_SECOND);
    for (uint32_t i = 0; i < SHARD_COUNT; i++)
        for (uint32_t j = 0; j < i; j++)
            assert_false(vec_within(stage_position(stage, bots[i]), stage_position(stage, bots[j]),
                                    2 * TRAITS[KIND_SWARMER].radius));
    stage_close(stage);
}

TEST(a_bot_killed_while_it_waits_ends_and_leaves_its_row_alone)
{
    Stage *stage = open_without_wingman();
    EntityId lancer = stage_place(stage, KIND_LANCER, (Vec){5, 0});
    stage_run(stage, 1);
    RUN_UNTIL(stage, 1, COLUMN(stage, pose, lancer) == POSE_WINDING_UP);
    uint8_t generation = COLUMN(stage, generation, lancer);
    roster_remove(stage->world, lancer);
    assert_int_equal(roster_spawn(stage->world, KIND_SWARMER, (Vec){9, 9}), lancer);
    stage_run(stage, 50);
    assert_int_equal(live_fibers(stage), 2);
    assert_int_not_equal(COLUMN(stage, generation, lancer), generation);
    assert_int_equal(COLUMN(stage, pose, lancer), POSE_SPAWNING);
    assert_int_equal(stage->decisions[REQUEST_ATTACK][VERDICT_PENDING], 0);
    stage_close(stage);
}

TEST(the_wingman_keeps_up_unless_told_to_hold)
{
    Stage *stage = open_with_wingman_bot();
    stage->input.ships[PLAYER] = (ShipInput){.move_y = 127, .buttons = BUTTON_HOLD};
    stage_run(stage, 40);
    assert_true(vec_within(stage->wingman->at, (Vec){3, 0}, 0.01f));
    assert_int_equal(stage->wingman->pose, POSE_HOLDING);

    stage->input.ships[PLAYER] = (ShipInput){.move_x = -127};
    for (int i = 0; i < 3 * TICKS_PER_SECOND; i++) {
        stage_run(stage, 1);
        assert_int_equal(stage->status->beam, BEAM_ON);
    }
    assert_true(stage->wingman->at.x < -15);
    stage_close(stage);
}

TEST(the_wingman_sweeps_a_bulwark_behind_the_player_and_shoots_a_wisp)
{
    Stage *stage = open_with_wingman_bot();
    stage_place_dummy(stage, KIND_BULWARK, (Vec){-7, 1});
    stage_place_dummy(stage, KIND_WISP, (Vec){-3, -9});
    RUN_UNTIL(stage, 5, stage->events[EVENT_BEAM_KILL][KIND_BULWARK] == 1);
    RUN_UNTIL(stage, 5, stage->events[EVENT_SHOT_KILL][KIND_WISP] == 1);
    stage_close(stage);
}

TEST(a_person_takes_the_wingman_over_and_hands_it_back)
{
    Stage *stage = open_with_wingman_bot();
    stage_place_dummy(stage, KIND_BULWARK, (Vec){-7, 1});
    RUN_UNTIL(stage, 1, COLUMN(stage, wait, entity_id(GAME_SLICE, WINGMAN)) == WAIT_MOVE);
    stage->input.ships[WINGMAN] = (ShipInput){.move_x = 127, .buttons = BUTTON_HUMAN};
    stage_run(stage, 3 * TICKS_PER_SECOND);
    assert_true(stage->wingman->at.x > 23);
    assert_int_equal(stage->status->bots, 1);
    stage->input.ships[WINGMAN] = (ShipInput){0};
    RUN_UNTIL(stage, 6, stage->status->bots == 0);
    stage_close(stage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_bot_gets_a_player_who_sits_still),
        cmocka_unit_test(a_bot_stands_still_until_the_game_grants_its_move),
        cmocka_unit_test(a_lancer_charges_down_the_line_that_it_showed),
        cmocka_unit_test(a_sniper_backs_off_and_learns_that_it_hit),
        cmocka_unit_test(a_dodger_sidesteps_a_shot_that_kills_a_swarmer),
        cmocka_unit_test(a_wisp_seeks_out_the_beam),
        cmocka_unit_test(a_squad_waits_for_the_signal_and_then_charges_together),
        cmocka_unit_test(a_squad_without_its_leader_never_charges_even_for_the_rows_next_owner),
        cmocka_unit_test(bots_in_different_shards_keep_apart),
        cmocka_unit_test(a_bot_killed_while_it_waits_ends_and_leaves_its_row_alone),
        cmocka_unit_test(the_wingman_keeps_up_unless_told_to_hold),
        cmocka_unit_test(the_wingman_sweeps_a_bulwark_behind_the_player_and_shoots_a_wisp),
        cmocka_unit_test(a_person_takes_the_wingman_over_and_hands_it_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
