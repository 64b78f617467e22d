/* Putting findings into words, and counting commands that found no reaction. */
#include "internal.h"

#include <stdarg.h>
#include <stdio.h>

void td_report(TdPool *pool, TdFindingKind kind, Culprit culprit, const char *format, ...)
{
    char what[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(what, sizeof what, format, arguments);
    va_end(arguments);

    char message[512];
    TdFinding finding = {.kind = kind,
                         .section = td_section_name(pool, culprit.section),
                         .command = culprit.command ? culprit.command->name : "nothing",
                         .sender = td_section_name(pool, culprit.sender),
                         .message = message};
    snprintf(message, sizeof message, "section \"%s\" %s: %s from \"%s\"", finding.section, what,
             finding.command, finding.sender);

    pthread_mutex_lock(&pool->reports.mutex);
    if (pool->desc.monitor.report)
        pool->desc.monitor.report(pool->desc.monitor.user, &finding);
    else
        fprintf(stderr, "monitor: %s\n", message);
    pthread_mutex_unlock(&pool->reports.mutex);
}

static bool is_news(Reports *reports, Reported report)
{
    for (size_t i = 0; i < reports->reported_count; i++) {
        const Reported *old = &reports->reported[i];
        if (old->kind == report.kind && strcmp(old->command, report.command) == 0)
            return false;
    }
    if (reports->reported_count == MAX_REPORTED)
        return false;
    reports->reported[reports->reported_count++] = report;
    return true;
}

void td_report_undelivered(TdPool *pool, TdFindingKind kind, Culprit culprit)
{
    Reports *reports = &pool->reports;
    bool dead = kind == TD_DEAD_ADDRESS;
    pthread_mutex_lock(&reports->mutex);
    BUMP(*(dead ? &reports->dead_address : &reports->no_reaction), 1);
    bool news = is_news(reports, (Reported){kind, culprit.command->name});
    pthread_mutex_unlock(&reports->mutex);
    if (news)
        td_report(pool, kind, culprit,
                  dead ? "is not there to take a command" : "has no reaction for a command");
}
