#include "support.h"

#include "clock.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct {
    const char *path, *text; /* a folder, if there is no text */
} Entry;

/* Builds a stand-in for /sys/fs/cgroup, with the process's membership in a file "self". */
static int cores_given(const Entry *entries, size_t count)
{
    char root[] = "cgroup-XXXXXX";
    assert_non_null(mkdtemp(root));
    char path[256];
    for (size_t i = 0; i < count; i++) {
        snprintf(path, sizeof path, "%s/%s", root, entries[i].path);
        if (!entries[i].text) {
            assert_int_equal(mkdir(path, 0700), 0);
            continue;
        }
        FILE *file = fopen(path, "w");
        assert_non_null(file);
        fputs(entries[i].text, file);
        fclose(file);
    }
    snprintf(path, sizeof path, "%s/self", root);
    int cores = td_cgroup_cores(path, root);
    while (count-- > 0) {
        snprintf(path, sizeof path, "%s/%s", root, entries[count].path);
        remove(path);
    }
    rmdir(root);
    return cores;
}

#define CORES_GIVEN(...) \
    cores_given((const Entry[]){__VA_ARGS__}, sizeof((const Entry[]){__VA_ARGS__}) / sizeof(Entry))

TEST(tightest_quota_among_the_ancestors_counts_rounded_up)
{
    assert_int_equal(CORES_GIVEN({"self", "0::/a/b\n"}, {"cpu.max", "800000 100000\n"}, {"a", NULL},
                                 {"a/cpu.max", "250000 100000\n"}, {"a/b", NULL},
                                 {"a/b/cpu.max", "max 100000\n"}),
                     3);
    assert_int_equal(CORES_GIVEN({"self", "0::/\n"}, {"cpu.max", "1000 100000\n"}), 1);
}

TEST(version_1_quota_is_found_by_its_controller)
{
    assert_int_equal(CORES_GIVEN({"self", "5:cpuset:/x\n4:cpu,cpuacct:/not/mounted/here\n"},
                                 {"cpu", NULL}, {"cpu/cpu.cfs_quota_us", "400000\n"},
                                 {"cpu/cpu.cfs_period_us", "100000\n"}, {"cpu/x", NULL},
                                 {"cpu/x/cpu.cfs_quota_us", "100000\n"},
                                 {"cpu/x/cpu.cfs_period_us", "100000\n"}),
                     4);
}

TEST(missing_or_garbled_quota_is_no_limit)
{
    assert_int_equal(CORES_GIVEN({"other", ""}), INT_MAX);
    assert_int_equal(CORES_GIVEN({"self", "nonsense\n:\n0::/\n"}, {"cpu.max", "5 0\n"}), INT_MAX);
    assert_int_equal(CORES_GIVEN({"self", "0::/\n"}, {"cpu.max", ""}), INT_MAX);
    assert_in_range(td_usable_cores(), 1, sysconf(_SC_NPROCESSORS_ONLN));
}

TEST(cycle_clock_never_goes_back_and_stays_by_the_system_clock)
{
    const TdNanos tolerance = 2 * TD_MICROSECOND;
    Clock clock = {0};
    TdNanos last = 0;
    for (TdNanos before = td_now(), end = before + 20 * TD_MILLISECOND; before < end;) {
        TdNanos reading = clock_read(&clock);
        TdNanos after = td_now();
        assert_true(reading >= last);
        assert_in_range(reading, before - tolerance, after + tolerance);
        last = reading;
        before = after;
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tightest_quota_among_the_ancestors_counts_rounded_up),
        cmocka_unit_test(version_1_quota_is_found_by_its_controller),
        cmocka_unit_test(missing_or_garbled_quota_is_no_limit),
        cmocka_unit_test(cycle_clock_never_goes_back_and_stays_by_the_system_clock),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
