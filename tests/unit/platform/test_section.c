/* The platform section, asked by a client on another thread. A failure here shows as a hang. */
#include "check.h"

#include <SDL.h>
#include <signal.h>
#include <tandem/platform.h>
#include <tandem/pool.h>
#include <tandem/system.h>

#define FOR_EVER INT64_MAX

typedef struct Client Client;
struct Client {
    void (*script)(TdContext *cx, Client *client);
    TdAddress platform;
    int wanted, answered;
    uint64_t ids[2];
    TdInput last;
};

static void start(TdContext *cx, Client *client)
{
    client->script(cx, client);
}

static void on_input(TdContext *cx, Client *client, const TdInput *input)
{
    client->ids[client->answered++] = td_ticket(cx).id;
    client->last = *input;
    if (client->answered < client->wanted)
        return;
    TD_SEND(cx, client->platform, TdClosePlatform, {0});
    td_exit(cx);
}

TD_SECTION(Client, TD_ON_START(start), TD_ON(TdInput, on_input));

static void run(Client *client, bool windowed)
{
    TdWindow *window = NULL;
    if (windowed) {
        SDL_setenv("SDL_VIDEODRIVER", "offscreen", 1);
        window = td_window_create(&(TdWindowDesc){.size = {320, 200}}, NULL);
        assert_non_null(window);
        SDL_PumpEvents();
        SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    }
    TdPool *pool = td_pool_create(&(TdPoolDesc){.threads = 2, .monitor.off = true}, NULL);
    client->platform = td_platform_spawn(td_pool_context(pool), window);
    TD_SPAWN(td_pool_context(pool), Client, client, {.thread = 1});
    assert_true(td_pool_run(pool, NULL));
    td_pool_destroy(pool);
    td_window_destroy(window);
}

static void push_key(void)
{
    SDL_PushEvent(&(SDL_Event){
        .key = {.type = SDL_KEYDOWN, .state = SDL_PRESSED, .keysym.scancode = SDL_SCANCODE_Q}});
}

static void ask_patiently_then_press(TdContext *cx, Client *client)
{
    TD_SEND(cx, client->platform, TdGetInput, {.patience = FOR_EVER});
    td_publish(cx);
    SDL_Delay(30);
    push_key();
}

TEST(patient_request_waits_for_something_to_happen)
{
    Client client = {.script = ask_patiently_then_press, .wanted = 1};
    run(&client, true);
    assert_true(td_key_pressed(&client.last, TD_KEY_Q));
    assert_int_equal(client.last.size.width, 320);
}

static void ask_twice(TdContext *cx, Client *client)
{
    TD_SEND_REQUEST(cx, client->platform, 1, TdGetInput, {.patience = FOR_EVER});
    TD_SEND_REQUEST(cx, client->platform, 2, TdGetInput, {.patience = 15 * TD_MILLISECOND});
}

TEST(each_request_is_answered_once_and_in_order_with_no_window)
{
    Client client = {.script = ask_twice, .wanted = 2};
    run(&client, false);
    assert_int_equal(client.ids[0], 1);
    assert_int_equal(client.ids[1], 2);
    assert_true(client.last.focused && !client.last.quit);
}

static void block_until_pumped(TdContext *cx, Client *client)
{
    push_key();
    while (SDL_HasEvent(SDL_KEYDOWN))
        SDL_Delay(1);
    TD_SEND(cx, client->platform, TdGetInput, {0});
}

TEST(events_are_pumped_and_kept_while_nobody_asks)
{
    Client client = {.script = block_until_pumped, .wanted = 1};
    run(&client, true);
    assert_true(td_key_pressed(&client.last, TD_KEY_Q));
}

typedef struct Resizer {
    int threads;
} Resizer;

static void resize_at_once(TdContext *cx, Resizer *resizer)
{
    td_resize(cx, resizer->threads);
    td_exit(cx);
}

TD_SECTION(Resizer, TD_ON_START(resize_at_once));

static void hold_up_a_rendezvous(TdContext *cx, Client *client)
{
    static Resizer resizer = {1};
    TD_SPAWN(cx, Resizer, &resizer, {.thread = 0});
    td_publish(cx);
    SDL_Delay(100);
    block_until_pumped(cx, client);
}

TEST(events_are_pumped_while_the_pool_waits_for_a_stuck_thread)
{
    Client client = {.script = hold_up_a_rendezvous, .wanted = 1};
    run(&client, true);
    assert_true(td_key_pressed(&client.last, TD_KEY_Q));
}

static void ask_patiently_then_signal(TdContext *cx, Client *client)
{
    TD_SEND(cx, client->platform, TdGetInput, {.patience = FOR_EVER});
    td_publish(cx);
    raise(SIGTERM);
}

TEST(signal_ends_a_patient_wait)
{
    td_catch_quit_signals();
    Client client = {.script = ask_patiently_then_signal, .wanted = 1};
    run(&client, false);
    assert_true(client.last.quit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patient_request_waits_for_something_to_happen),
        cmocka_unit_test(each_request_is_answered_once_and_in_order_with_no_window),
        cmocka_unit_test(events_are_pumped_and_kept_while_nobody_asks),
        cmocka_unit_test(events_are_pumped_while_the_pool_waits_for_a_stuck_thread),
        cmocka_unit_test(signal_ends_a_patient_wait), /* last, as the flag stays set */
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
