#include "harness.h"

#include <cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_ROUNDS = 9, MAX_ROUNDS = 99, MAX_CASES = 64 };

typedef struct Choice {
    bool json;
    int rounds;
    uint64_t cases; /* a bit for each; none means all */
} Choice;

typedef struct Samples {
    double values[MAX_ROUNDS];
    int count;
} Samples;

static int compare(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static Samples sorted(Samples samples)
{
    qsort(samples.values, (size_t)samples.count, sizeof(double), compare);
    return samples;
}

static double median(const Samples *samples)
{
    Samples order = sorted(*samples);
    return (order.values[order.count / 2] + order.values[(order.count - 1) / 2]) / 2;
}

static int count_contestants(const BenchCase *bench)
{
    int count = 0;
    while (count < MAX_CONTESTANTS && bench->contestants[count].name)
        count++;
    return count;
}

/* A discarded round warms the caches, and each round starts with another contestant. */
static void measure(const BenchCase *bench, int rounds, Samples *samples)
{
    int count = count_contestants(bench);
    for (int i = 0; i < count; i++)
        bench->contestants[i].measure();
    for (int round = 0; round < rounds; round++)
        for (int turn = 0; turn < count; turn++) {
            int i = (round + turn) % count;
            samples[i].values[samples[i].count++] = bench->contestants[i].measure();
        }
}

static void print_table(const BenchCase *bench, const Samples *samples)
{
    printf("%s (%s)\n", bench->name, bench->unit);
    for (int i = 0; i < count_contestants(bench); i++) {
        Samples order = sorted(samples[i]);
        printf("  %-22s %10.2f   range %9.2f to %-9.2f", bench->contestants[i].name, median(&order),
               order.values[0], order.values[order.count - 1]);
        if (i > 0)
            printf("  %s / this = %.3f", bench->contestants[0].name,
                   median(&samples[0]) / median(&order));
        putchar('\n');
    }
    fflush(stdout);
}

static void add_json(cJSON *root, const BenchCase *bench, const Samples *samples)
{
    cJSON *object = cJSON_AddObjectToObject(root, bench->name);
    cJSON_AddStringToObject(object, "unit", bench->unit);
    for (int i = 0; i < count_contestants(bench); i++)
        cJSON_AddNumberToObject(object, bench->contestants[i].name, median(&samples[i]));
}

static bool choose_rounds(Choice *choice, const char *text, TdError *error)
{
    char *end = NULL;
    long rounds = strtol(text, &end, 10);
    if (*end || rounds < 1 || rounds > MAX_ROUNDS)
        return td_fail(error, "--rounds takes a number from 1 to %d", MAX_ROUNDS);
    choice->rounds = (int)rounds;
    return true;
}

static bool choose_case(Choice *choice, const char *name, const BenchCase *cases, size_t count,
                        TdError *error)
{
    for (size_t i = 0; i < count; i++)
        if (strcmp(cases[i].name, name) == 0) {
            choice->cases |= UINT64_C(1) << i;
            return true;
        }
    return td_fail(error, "'%s' is not --json, --rounds N or a case of this group", name);
}

int bench_main(int argc, char **argv, const BenchCase *cases, size_t count)
{
    TD_ASSERT(count <= MAX_CASES);
    Choice choice = {.rounds = DEFAULT_ROUNDS};
    for (int i = 1; i < argc; i++) {
        TdError error;
        bool ok = true;
        if (strcmp(argv[i], "--json") == 0)
            choice.json = true;
        else if (strcmp(argv[i], "--rounds") == 0)
            ok = choose_rounds(&choice, ++i < argc ? argv[i] : "", &error);
        else
            ok = choose_case(&choice, argv[i], cases, count, &error);
        if (!ok) {
            fprintf(stderr, "microbench: %s\n", error.message);
            return 2;
        }
    }

    cJSON *root = cJSON_CreateObject();
    for (size_t i = 0; i < count; i++) {
        if (choice.cases && !(choice.cases >> i & 1))
            continue;
        Samples samples[MAX_CONTESTANTS] = {0};
        measure(&cases[i], choice.rounds, samples);
        if (choice.json)
            add_json(root, &cases[i], samples);
        else
            print_table(&cases[i], samples);
    }
    if (choice.json) {
        char *text = cJSON_PrintUnformatted(root);
        puts(text);
        cJSON_free(text);
    }
    cJSON_Delete(root);
    return 0;
}
