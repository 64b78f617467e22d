// The C++ Actor Framework, with event-based actors.
#include "work.h"

#include <caf/all.hpp>

namespace
{

template <int Kind> struct Command {
    Body body;
};

} // namespace

CAF_ALLOW_UNSAFE_MESSAGE_TYPE(Command<0>)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(Command<1>)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(Command<2>)
CAF_ALLOW_UNSAFE_MESSAGE_TYPE(Command<3>)

namespace
{

struct Watch {
    TdNanos began = 0, ended = 0;
};

// Runs until every actor that `spawn` starts has quit.
template <typename Spawn> void run_system(Spawn spawn)
{
    caf::actor_system_config config;
    config.set("scheduler.max-threads", 1);
    caf::actor_system system(config);
    spawn(system);
}

caf::behavior consumer(caf::event_based_actor *self, Totals *totals, Watch *watch)
{
    return {
        [=](const Command<0> &command) { handle(totals, &command.body, 0); },
        [=](const Command<1> &command) { handle(totals, &command.body, 1); },
        [=](const Command<2> &command) { handle(totals, &command.body, 2); },
        [=](const Command<3> &command) { handle(totals, &command.body, 3); },
        [=](caf::close_atom) {
            watch->ended = td_now();
            self->quit();
        },
    };
}

void producer(caf::event_based_actor *self, const caf::actor &to, Watch *watch)
{
    watch->began = td_now();
    for (uint64_t number = 0; number < SHORT_STREAM; number += 4) {
        self->send(to, Command<0>{body_number(number)});
        self->send(to, Command<1>{body_number(number + 1)});
        self->send(to, Command<2>{body_number(number + 2)});
        self->send(to, Command<3>{body_number(number + 3)});
    }
    self->send(to, caf::close_atom::value);
}

caf::behavior returner()
{
    return {[](uint64_t number) { return number; }};
}

caf::behavior server(caf::event_based_actor *self, const caf::actor &other, uint64_t trips,
                     Watch *watch)
{
    self->send(other, uint64_t{0});
    return {[=](uint64_t number) {
        if (number == 0)
            watch->began = td_now();
        if (number < trips) {
            self->send(other, number + 1);
            return;
        }
        watch->ended = td_now();
        self->send_exit(other, caf::exit_reason::user_shutdown);
        self->quit();
    }};
}

template <caf::spawn_options Options> double round_trip(uint64_t trips)
{
    Watch watch;
    run_system([&](caf::actor_system &system) {
        system.spawn<Options>(server, system.spawn<Options>(returner), trips, &watch);
    });
    return static_cast<double>(watch.ended - watch.began) / static_cast<double>(trips);
}

} // namespace

double caf_stream(void)
{
    alignas(128) Totals totals = {};
    Watch watch;
    run_system([&](caf::actor_system &system) {
        auto to = system.spawn<caf::detached>(consumer, &totals, &watch);
        system.spawn<caf::detached>(producer, to, &watch);
    });
    return stream_rate(&totals, SHORT_STREAM, watch.ended - watch.began);
}

double caf_round_trip(void)
{
    return round_trip<caf::detached>(SLOW_TRIPS);
}

double caf_local_round_trip(void)
{
    return round_trip<caf::no_spawn_options>(LOCAL_TRIPS);
}
