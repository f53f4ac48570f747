#include "workloads/trace/sorter.h"

#include "workloads/spool.h"

struct place {
    uint64_t key, offset;
};

struct run {
    struct place next;
    uint64_t end;
};

struct sorter {
    size_t run_bytes;
    GByteArray *records; // of the run being gathered
    GArray *places;      // in `records`
    struct spool *spool;
    GSequence *runs; // by their next record, once merging has begun
    uint64_t merged_bytes;
};

struct sorter *sorter_create(size_t run_bytes) {
    struct sorter *sorter = g_new0(struct sorter, 1);
    sorter->run_bytes = run_bytes;
    sorter->records = g_byte_array_new();
    sorter->places = g_array_new(false, false, sizeof(struct place));
    sorter->spool = spool_create();
    sorter->runs = g_sequence_new(g_free);
    return sorter;
}

void sorter_destroy(struct sorter *sorter) {
    g_sequence_free(sorter->runs);
    spool_destroy(sorter->spool);
    g_array_unref(sorter->places);
    g_byte_array_unref(sorter->records);
    g_free(sorter);
}

// Offsets grow with arrival, within a run and from run to run, which makes the sort stable.
static int compare_places(gconstpointer first, gconstpointer second, gpointer data G_GNUC_UNUSED) {
    const struct place *a = first;
    const struct place *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static void write_run(struct sorter *sorter) {
    if (sorter->places->len == 0)
        return;
    g_array_sort_with_data(sorter->places, compare_places, NULL);
    const struct place *places = &g_array_index(sorter->places, struct place, 0);
    struct run *run = g_new(struct run, 1);
    run->next = (struct place){places[0].key, spool_size(sorter->spool)};
    for (guint i = 0; i < sorter->places->len; i++) {
        const struct sorted_record *record = (void *)(sorter->records->data + places[i].offset);
        spool_write(sorter->spool, record, sizeof *record + record->bytes);
    }
    run->end = spool_size(sorter->spool);
    g_sequence_insert_sorted(sorter->runs, run, compare_places, NULL);
    g_byte_array_set_size(sorter->records, 0);
    g_array_set_size(sorter->places, 0);
}

bool sorter_add(struct sorter *sorter, uint64_t key, const void *data, size_t bytes,
                GError **error) {
    struct place place = {key, sorter->records->len};
    struct sorted_record record = {key, bytes};
    g_array_append_val(sorter->places, place);
    g_byte_array_append(sorter->records, (const guint8 *)&record, sizeof record);
    g_byte_array_append(sorter->records, data, (guint)bytes);
    if (sorter->records->len >= sorter->run_bytes)
        write_run(sorter);
    return spool_check(sorter->spool, error);
}

bool sorter_finish(struct sorter *sorter, GError **error) {
    write_run(sorter);
    return spool_map(sorter->spool, error);
}

const struct sorted_record *sorter_next(struct sorter *sorter) {
    GSequenceIter *first = g_sequence_get_begin_iter(sorter->runs);
    if (g_sequence_iter_is_end(first))
        return NULL;
    if (sorter->merged_bytes >= sorter->run_bytes) {
        spool_drop_pages(sorter->spool);
        sorter->merged_bytes = 0;
    }
    struct run *run = g_sequence_get(first);
    const struct sorted_record *record = spool_at(sorter->spool, run->next.offset);
    run->next.offset += sizeof *record + record->bytes;
    sorter->merged_bytes += sizeof *record + record->bytes;
    if (run->next.offset == run->end) {
        g_sequence_remove(first);
        return record;
    }
    const struct sorted_record *following = spool_at(sorter->spool, run->next.offset);
    run->next.key = following->key;
    if (following->key != record->key) {
        g_sequence_sort_changed(first, compare_places, NULL);
        if (!g_sequence_iter_is_begin(first)) // the next record lies elsewhere in the file
            sorter->merged_bytes += MAPPED_AROUND_BYTES;
    }
    return record;
}
