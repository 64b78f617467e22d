/* The linker sends the engine's calls to the allocator through the wrappers here. */
#include "probe.h"

static atomic_int allocations;

/* NOLINTBEGIN(bugprone-reserved-identifier,bugprone-macro-parentheses): the linker's names */
#define COUNTED(Result, name, parameters, arguments) \
    Result __real_##name parameters;                 \
    Result __wrap_##name parameters;                 \
    Result __wrap_##name parameters                  \
    {                                                \
        atomic_fetch_add(&allocations, 1);           \
        return __real_##name arguments;              \
    }
COUNTED(void *, malloc, (size_t size), (size))
COUNTED(void *, calloc, (size_t count, size_t size), (count, size))
COUNTED(void *, realloc, (void *old, size_t size), (old, size))
COUNTED(void *, aligned_alloc, (size_t alignment, size_t size), (alignment, size))
COUNTED(int, posix_memalign, (void **out, size_t alignment, size_t size), (out, alignment, size))
/* NOLINTEND(bugprone-reserved-identifier,bugprone-macro-parentheses) */

enum { WARM_UP = 20, FRAMES = 1000, MOVES = 500, LARGE_TAIL = 100000 };

typedef struct {
    int frame;
} Changes;
TD_COMMAND_WITH_TAIL(Changes, char);

typedef struct {
    TdAddress other;
    atomic_int releases;
    int frames, warm, steady;
} Side;

/* The first frames are heavier, so that the pool of blocks reaches its high-water mark however
 * the two threads happen to interleave. */
static void send_frame(TdContext *cx, Side *side)
{
    for (int lot = 0; lot < (side->frames < WARM_UP / 2 ? 40 : 1); lot++) {
        for (int i = 0; i < MOVES; i++)
            TD_SEND(cx, side->other, Note, {i});
        if (lot % 8 == 0)
            TD_SEND_TAIL(cx, side->other, Changes, LARGE_TAIL, {side->frames});
    }
    TD_SEND(cx, side->other, Loan, {&side->releases});
    td_cancel(cx, TD_SEND_AFTER(cx, td_self(cx), TD_SECOND, Note, {0}));
    TD_SEND_AFTER(cx, side->other, 0, Question, {0});
}

static void start(TdContext *cx, Side *side)
{
    if (side->other.bits)
        send_frame(cx, side);
}

static void on_question(TdContext *cx, Side *side, const Question *question)
{
    td_span_begin(cx, "apply");
    TD_REPLY(cx, Question, {question->value + side->frames});
    td_span_end(cx);
}

static void on_answer(TdContext *cx, Side *side, const Answer *answer)
{
    (void)answer;
    if (++side->frames == WARM_UP)
        side->warm = atomic_load(&allocations);
    side->steady = atomic_load(&allocations);
    if (side->frames == FRAMES)
        td_stop(cx);
    else
        send_frame(cx, side);
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type name */
#define IGNORE(Type)                                                          \
    static void ignore_##Type(TdContext *cx, Side *side, const Type *command) \
    {                                                                         \
        (void)cx, (void)side, (void)command;                                  \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
IGNORE(Note)
IGNORE(Changes)
IGNORE(Loan)

TD_SECTION(Side, TD_ON_START(start), TD_ON(Question, on_question), TD_ON(Answer, on_answer),
           TD_ON(Note, ignore_Note), TD_ON(Changes, ignore_Changes), TD_ON(Loan, ignore_Loan));

TEST(steady_traffic_allocates_nothing)
{
    for (int threads = 1; threads <= 2; threads++) {
        Rig rig;
        rig_open(&rig, (TdPoolDesc){.threads = threads});
        int before = atomic_load(&allocations);
        Side render = {0};
        Side game = {.other = TD_SPAWN(rig.cx, Side, &render, {.thread = 1})};
        TD_SPAWN(rig.cx, Side, &game, {.thread = 0});
        rig_finish(&rig, 0);
        assert_int_equal(game.releases, FRAMES);
        assert_true(game.warm > before); /* the wrappers do see the engine */
        assert_int_equal(game.steady, game.warm);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(steady_traffic_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
