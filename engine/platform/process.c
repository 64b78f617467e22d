#include <tandem/system.h>

#include <SDL.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

/* One request can arrive twice: timeout(1) signals its child and then the whole process group. */
#define SAME_REQUEST (250 * TD_MILLISECOND)

/* When the first signal came, or 0. Global because a signal handler can reach nothing else. It
 * stands alone and orders nothing. */
static _Atomic TdNanos signalled_at;

static void on_quit_signal(int number)
{
    TdNanos first = 0, now = td_now();
    if (!atomic_compare_exchange_strong(&signalled_at, &first, now) && now - first > SAME_REQUEST)
        _exit(128 + number);
}

void td_catch_quit_signals(void)
{
    struct sigaction action = {.sa_handler = on_quit_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool td_quit_signalled(void)
{
    return atomic_load_explicit(&signalled_at, memory_order_relaxed) != 0;
}

bool td_user_folder(const char *application, char *path, size_t capacity, TdError *error)
{
    char *folder = SDL_GetPrefPath("", application);
    if (!folder)
        return td_fail(error, "no folder for the user's files: %s", SDL_GetError());
    bool fits = SDL_strlcpy(path, folder, capacity) < capacity;
    SDL_free(folder);
    return fits || td_fail(error, "the path of the user's folder is over %zu bytes", capacity - 1);
}
