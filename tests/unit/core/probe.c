#include "probe.h"

void probe_log(Probe *probe, int value)
{
    if ((size_t)probe->count < TD_COUNT(probe->values))
        probe->values[probe->count] = value;
    probe->count++;
}

static void run(TdContext *cx, Probe *probe, Hook *hook)
{
    if (hook)
        hook(cx, probe);
}

static void react(TdContext *cx, Probe *probe, Reaction *reaction, int value)
{
    if (reaction)
        reaction(cx, probe, value);
}

static void on_start(TdContext *cx, Probe *probe)
{
    probe->starts++;
    run(cx, probe, probe->start);
}

static void on_close(TdContext *cx, Probe *probe)
{
    probe->closes++;
    run(cx, probe, probe->close);
}

static void on_leave(TdContext *cx, Probe *probe)
{
    run(cx, probe, probe->leave);
}

static void on_enter(TdContext *cx, Probe *probe)
{
    run(cx, probe, probe->enter);
}

static void on_wait(TdContext *cx, Probe *probe)
{
    run(cx, probe, probe->wait);
}

static void on_note(TdContext *cx, Probe *probe, const Note *note)
{
    probe_log(probe, note->value);
    react(cx, probe, probe->note, note->value);
}

static void on_question(TdContext *cx, Probe *probe, const Question *question)
{
    react(cx, probe, probe->question, question->value);
}

static void on_answer(TdContext *cx, Probe *probe, const Answer *answer)
{
    react(cx, probe, probe->answer, answer->value);
}

static void on_rearranged(TdContext *cx, Probe *probe, const TdRearranged *rearranged)
{
    react(cx, probe, probe->rearranged, rearranged->threads);
}

/* Only a loan that has not been released yet counts. */
static void on_loan(TdContext *cx, Probe *probe, const Loan *loan)
{
    probe->loans += atomic_load(loan->releases) == 0;
    run(cx, probe, probe->loan);
}

TD_SECTION(Probe, TD_ON_START(on_start), TD_ON_CLOSE(on_close), TD_ON_LEAVE(on_leave),
           TD_ON_ENTER(on_enter), TD_ON_WAIT(on_wait), TD_ON(Note, on_note),
           TD_ON(Question, on_question), TD_ON(Answer, on_answer), TD_ON(Loan, on_loan),
           TD_ON(TdRearranged, on_rearranged));

TdAddress probe_spawn(TdContext *cx, Probe *probe, TdSectionDesc desc)
{
    return TD_SPAWN(cx, Probe, probe, desc);
}

void probe_pair(Rig *rig, Probe *first, Probe *second)
{
    first->address = second->other = probe_spawn(rig->cx, first, (TdSectionDesc){.name = "first"});
    second->address = first->other =
        probe_spawn(rig->cx, second, (TdSectionDesc){.name = "second", .thread = 1});
    first->peer = second;
    second->peer = first;
    first->rig = second->rig = rig;
}

TdPoolStats run_pair(int threads, Probe *first, Probe *second)
{
    Rig rig;
    rig_open(&rig, (TdPoolDesc){.threads = threads});
    probe_pair(&rig, first, second);
    rig_finish(&rig, 0);
    first->rig = second->rig = NULL;
    return rig.stats;
}

void stop_now(TdContext *cx, Probe *probe)
{
    (void)probe;
    td_stop(cx);
}

void exit_now(TdContext *cx, Probe *probe)
{
    (void)probe;
    td_exit(cx);
}

void stop_at_negative(TdContext *cx, Probe *probe, int value)
{
    if (value < 0)
        stop_now(cx, probe);
}
