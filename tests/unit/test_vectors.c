// The parser and the tree prefetcher, against results from NVIDIA's own code and a few by hand.
#include "driver/gfb_parser.h"
#include "driver/gfb_prefetch.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum {
    TLBS_PER_GPC = 9,
    MASK_DIGITS = GFB_REGION_PAGES / 4
};

// Checks each row after the header, and that there are `expected_rows` of them.
static void check_rows(const char *name, guint expected_rows, void (*check)(char **fields)) {
    const char *data = g_getenv("DATA");
    char *path = g_build_filename(data ? data : "", "vectors", name, NULL);
    char *text = NULL;
    bool found = data && g_file_get_contents(path, &text, NULL, NULL);
    g_free(path);
    if (!found)
        skip();
    g_auto(GStrv) rows = g_strsplit(g_strchomp(text), "\n", 0);
    g_free(text);
    assert_int_equal(g_strv_length(rows), 1 + expected_rows);
    for (char **row = rows + 1; *row; row++) {
        g_auto(GStrv) fields = g_strsplit(g_strchomp(*row), ",", 0);
        check(fields);
    }
}

static uint64_t hex_digits(const char *text, size_t first, size_t count) {
    g_autofree char *digits = g_strndup(text + first, count);
    return g_ascii_strtoull(digits, NULL, 16);
}

// As the vector file writes it, from inst_addr to protected.
static char *describe(const struct gfb_packet *packet) {
    static const char *const fault_types[] = {"INVALID_PDE",
                                              "PDE_SIZE",
                                              "INVALID_PTE",
                                              "VA_LIMIT_VIOLATION",
                                              "UNBOUND_INST_BLOCK",
                                              "PRIV_VIOLATION",
                                              "WRITE",
                                              "READ",
                                              "PITCH_MASK_VIOLATION",
                                              "WORK_CREATION",
                                              "UNSUPPORTED_APERTURE",
                                              "COMPRESSION_FAILURE",
                                              "UNSUPPORTED_KIND",
                                              "REGION_VIOLATION",
                                              "POISONED",
                                              "ATOMIC"};
    static const char *const ranks[] = {"PREFETCH", "READ", "WRITE", "ATOMIC_WEAK",
                                        "ATOMIC_STRONG"};
    static const char *const engines[] = {"GRAPHICS", "CE", "HOST"};
    assert_in_range(packet->fault_type, 0, G_N_ELEMENTS(fault_types) - 1);
    return g_strdup_printf(
        "0x%016" PRIx64 ",%s,0x%016" PRIx64 ",0x%016" PRIx64
        ",%s,%d,%s,%d,%s,%u,%u,%u,%u,%s,%u,%d,%d",
        packet->instance, packet->instance_in_system_memory ? "SYS" : "VID", packet->address,
        packet->timestamp, fault_types[packet->fault_type], packet->is_fatal, ranks[packet->rank],
        packet->is_virtual, packet->from_hub ? "HUB" : "GPC", packet->client, packet->gpc,
        gfb_packet_micro_tlb(packet, TLBS_PER_GPC), packet->engine_id, engines[packet->engine],
        packet->subcontext, packet->is_replayable, packet->is_protected);
}

static void check_packet(char **fields) {
    enum {
        PARSED_FIELDS = 17
    };
    uint32_t words[GFB_ENTRY_WORDS];
    for (size_t word = 0; word < GFB_ENTRY_WORDS; word++)
        words[word] = GUINT32_SWAP_LE_BE((uint32_t)hex_digits(fields[0], 8 * word, 8));
    struct gfb_packet packet = gfb_packet_parse(words);
    g_autofree char *found = describe(&packet);
    g_auto(GStrv) parsed = g_strsplit(found, ",", 0);
    for (size_t field = 0; field < PARSED_FIELDS; field++)
        assert_string_equal(parsed[field], fields[1 + field]);
}

static void every_packet_vector(void **state) {
    (void)state;
    check_rows("packet-vectors.csv", 60, check_packet);
}

static struct gfb_page_mask read_mask(const char *text) {
    assert_int_equal(strlen(text), MASK_DIGITS);
    struct gfb_page_mask mask;
    for (size_t word = 0; word < GFB_MASK_WORDS; word++)
        mask.words[word] = hex_digits(text, MASK_DIGITS - 16 * (word + 1), 16);
    return mask;
}

static uint32_t read_number(const char *text) {
    return (uint32_t)g_ascii_strtoull(text, NULL, 10);
}

static void check_prefetch(char **fields) {
    struct gfb_page_mask resident = read_mask(fields[3]);
    struct gfb_page_mask faulted = read_mask(fields[4]);
    struct gfb_page_mask expected = read_mask(fields[5]);
    struct gfb_page_mask found = gfb_prefetch_pages(read_number(fields[0]), read_number(fields[1]),
                                                    read_number(fields[2]), &resident, &faulted);
    assert_memory_equal(&found, &expected, sizeof found);
}

static void every_prefetch_vector(void **state) {
    (void)state;
    check_rows("prefetch-vectors.csv", 200, check_prefetch);
}

static void a_packet_by_hand(void **state) {
    (void)state;
    const uint32_t words[] = {0x5200, 1, 0x3000, 0x18000, 7, 9, 0x02040042, 0xC2032382};
    struct gfb_packet packet = gfb_packet_parse(words);
    g_autofree char *found = describe(&packet);
    assert_string_equal(found, "0x0000000100005000,SYS,0xffff800000003000,0x0000000900000007,"
                               "INVALID_PTE,0,PREFETCH,1,GPC,35,2,24,66,GRAPHICS,2,1,0");
    assert_int_equal(packet.extra_pages, 4);
    assert_true(packet.is_hint);
}

static void odd_packets_are_made_safe(void **state) {
    (void)state;
    const uint32_t range_past_its_region[] = {0, 0, 500U << 12, 0, 0, 0, 511U << 16, 2};
    assert_int_equal(gfb_packet_parse(range_past_its_region).extra_pages, 11);
    const uint32_t undefined_fault[GFB_ENTRY_WORDS] = {[7] = 16};
    assert_true(gfb_packet_parse(undefined_fault).is_fatal);
    const uint32_t undefined_access[GFB_ENTRY_WORDS] = {[7] = 5U << 16 | 2};
    assert_true(gfb_packet_parse(undefined_access).is_fatal);
}

static void prefetching_by_hand(void **state) {
    (void)state;
    static const struct {
        uint32_t first, last, threshold;
        uint64_t resident, faulted, expected;
    } cases[] = {
        {0, 511, 51, 0, 1, 0xFFFE},                          // the fault's group
        {0, 511, 51, 0xFFFFFFFF, 1ULL << 32, ~(1ULL << 32)}, // 48 of 64 pages
        {0, 511, 100, 0, 1, 0},                              // nothing is ever that dense
        {3, 20, 51, 0, 1U << 20, 0xFFFF8},                   // no whole group
        {4, 511, 51, 0, 1U << 5, 0xFF00},                    // the clamp leaves out pages 4 to 7
    };
    for (size_t index = 0; index < G_N_ELEMENTS(cases); index++) {
        struct gfb_page_mask resident = {{cases[index].resident}};
        struct gfb_page_mask faulted = {{cases[index].faulted}};
        struct gfb_page_mask expected = {{cases[index].expected}};
        struct gfb_page_mask found = gfb_prefetch_pages(
            cases[index].first, cases[index].last, cases[index].threshold, &resident, &faulted);
        assert_memory_equal(&found, &expected, sizeof found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_packet_vector), cmocka_unit_test(every_prefetch_vector),
        cmocka_unit_test(a_packet_by_hand),    cmocka_unit_test(odd_packets_are_made_safe),
        cmocka_unit_test(prefetching_by_hand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
