// Replays the fuzzers' inputs with no fuzzer. One whose name starts with "good" must be accepted,
// which shows that its target gets past the parser's first checks, and any other refused.
#include "targets.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

static void replay(fuzz_function *run, const char *target) {
    g_autofree char *folder = g_build_filename("tests/fuzz/corpus", target, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    assert_non_null(listing);
    for (const char *name; (name = g_dir_read_name(listing));) {
        g_autofree char *path = g_build_filename(folder, name, NULL), *bytes = NULL;
        size_t size = 0;
        assert_true(g_file_get_contents(path, &bytes, &size, NULL));
        const bool good = g_str_has_prefix(name, "good");
        if (run((const uint8_t *)bytes, size) != good)
            fail_msg("%s is %s", path, good ? "refused" : "accepted");
    }
}

#define DEFINE_TEST(name)                                                                          \
    static void name##_corpus(void **state G_GNUC_UNUSED) {                                        \
        replay(fuzz_##name, #name);                                                                \
    }
FUZZ_TARGETS(DEFINE_TEST)

int main(void) {
#define LIST_TEST(name) cmocka_unit_test(name##_corpus),
    const struct CMUnitTest tests[] = {FUZZ_TARGETS(LIST_TEST)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
