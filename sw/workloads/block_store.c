#include "workloads/block_store.h"

#include "workloads/spool.h"

#include <stdatomic.h>
#include <string.h>

enum {
    PENDING_INSTRUCTIONS = 1 << 20, // a longer warp is not shared
    PENDING_WORDS = 1 << 13,
    SHARING_BYTES = 16 << 20, // of instruction arrays remembered for later warps to share
    SHARING_OVERHEAD = 128,   // for each of them
    RESIDENT_BYTES = 32 << 20,
    SWEEP_MICROSECONDS = 100000,
};

struct warp_record {
    uint64_t instructions, addresses, length;
};

// On disk it ends after the kernel's warps_per_block.
struct block_record {
    uint64_t number, bytes;
    struct warp_record warps[MAX_BLOCK_WARPS];
};

struct block_store {
    struct spool *code, *addresses, *blocks;

    struct kernel *kernel;
    struct stored_kernel *place;
    struct block_record block;
    struct warp_record warp;
    struct instruction *pending;
    uint64_t *pending_words;
    size_t pending_count, pending_word_count;
    GHashTable *shared; // GBytes of instructions -> their offset in `code`
    size_t shared_bytes;

    atomic_uint_fast64_t released_bytes;
    GThread *sweeper;
    GAsyncQueue *stop_sweeping;
};

static guint hash_instructions(gconstpointer key) {
    gsize bytes = 0;
    const struct instruction *instructions = g_bytes_get_data((GBytes *)key, &bytes);
    guint hash = 0;
    for (size_t i = 0; i < bytes / sizeof *instructions; i++)
        hash = hash * 31 + instructions[i].operation +
               (instructions[i].mask ^ instructions[i].mask >> 16);
    return hash;
}

struct block_store *store_create(void) {
    struct block_store *store = g_new0(struct block_store, 1);
    store->code = spool_create();
    store->addresses = spool_create();
    store->blocks = spool_create();
    store->pending = g_new(struct instruction, PENDING_INSTRUCTIONS);
    store->pending_words = g_new(uint64_t, PENDING_WORDS);
    store->shared = g_hash_table_new_full(hash_instructions, g_bytes_equal,
                                          (GDestroyNotify)g_bytes_unref, g_free);
    store->stop_sweeping = g_async_queue_new();
    return store;
}

void store_destroy(struct block_store *store) {
    if (store->sweeper) {
        g_async_queue_push(store->stop_sweeping, store);
        g_thread_join(store->sweeper);
    }
    g_async_queue_unref(store->stop_sweeping);
    g_hash_table_unref(store->shared);
    g_free(store->pending);
    g_free(store->pending_words);
    spool_destroy(store->code);
    spool_destroy(store->addresses);
    spool_destroy(store->blocks);
    g_free(store);
}

static size_t record_bytes(const struct kernel *kernel) {
    return offsetof(struct block_record, warps) +
           kernel->warps_per_block * sizeof(struct warp_record);
}

static void begin_warp(struct block_store *store) {
    store->warp = (struct warp_record){
        .instructions = spool_size(store->code),
        .addresses = spool_size(store->addresses),
    };
}

void store_begin_kernel(struct block_store *store, struct kernel *kernel,
                        struct stored_kernel *place) {
    store->kernel = kernel;
    store->place = place;
    kernel->blocks = kernel->warp_instructions = 0;
    place->blocks = spool_size(store->blocks);
    begin_warp(store);
}

static void flush_instructions(struct block_store *store) {
    spool_write(store->code, store->pending, store->pending_count * sizeof *store->pending);
    store->pending_count = 0;
}

static void flush_addresses(struct block_store *store) {
    spool_write(store->addresses, store->pending_words,
                store->pending_word_count * sizeof *store->pending_words);
    store->pending_word_count = 0;
}

void store_instruction(struct block_store *store, uint32_t operation, uint32_t mask) {
    if (store->pending_count == PENDING_INSTRUCTIONS)
        flush_instructions(store);
    store->pending[store->pending_count++] = (struct instruction){operation, mask};
    store->warp.length++;
}

void store_addresses(struct block_store *store, const uint64_t *words, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (store->pending_word_count == PENDING_WORDS)
            flush_addresses(store);
        store->pending_words[store->pending_word_count++] = words[i];
    }
}

static void forget_shared(struct block_store *store) {
    g_hash_table_remove_all(store->shared);
    store->shared_bytes = 0;
}

// Points the warp at an earlier one's equal instructions, or offers its own to later ones.
static void share_instructions(struct block_store *store) {
    size_t bytes = store->pending_count * sizeof *store->pending;
    g_autoptr(GBytes) key = g_bytes_new_static(store->pending, bytes);
    const uint64_t *offset = g_hash_table_lookup(store->shared, key);
    if (offset) {
        store->warp.instructions = *offset;
        store->pending_count = 0;
        return;
    }
    if (store->shared_bytes + bytes > SHARING_BYTES)
        forget_shared(store);
    store->shared_bytes += bytes + SHARING_OVERHEAD;
    g_hash_table_insert(store->shared, g_bytes_new(store->pending, bytes),
                        g_memdup2(&store->warp.instructions, sizeof store->warp.instructions));
}

void store_end_warp(struct block_store *store, uint32_t warp) {
    if (store->pending_count == store->warp.length)
        share_instructions(store);
    flush_instructions(store);
    flush_addresses(store);
    store->block.warps[warp] = store->warp;
    store->block.bytes += store->warp.length * sizeof(struct instruction) +
                          spool_size(store->addresses) - store->warp.addresses;
    store->kernel->warp_instructions += store->warp.length;
    begin_warp(store);
}

bool store_end_block(struct block_store *store, uint32_t number, GError **error) {
    if (store->block.bytes > 0) {
        store->block.number = number;
        store->block.bytes += record_bytes(store->kernel);
        spool_write(store->blocks, &store->block, record_bytes(store->kernel));
        store->kernel->blocks++;
    }
    memset(&store->block, 0, record_bytes(store->kernel));
    return spool_check(store->code, error) && spool_check(store->addresses, error) &&
           spool_check(store->blocks, error);
}

void store_end_kernel(struct block_store *store, const GArray *operations) {
    store->kernel->operation_count = operations->len;
    store->place->operations = spool_size(store->code);
    spool_write(store->code, operations->data, operations->len * sizeof(struct operation));
}

static void drop_pages(const struct block_store *store) {
    spool_drop_pages(store->code);
    spool_drop_pages(store->addresses);
    spool_drop_pages(store->blocks);
}

// Releases alone cannot bound memory, since one thread block may be as long as the whole trace.
static gpointer sweep(gpointer data) {
    struct block_store *store = data;
    while (!g_async_queue_timeout_pop(store->stop_sweeping, SWEEP_MICROSECONDS))
        drop_pages(store);
    return NULL;
}

bool store_seal(struct block_store *store, GError **error) {
    forget_shared(store);
    g_free(g_steal_pointer(&store->pending));
    g_free(g_steal_pointer(&store->pending_words));
    if (!spool_map(store->code, error) || !spool_map(store->addresses, error) ||
        !spool_map(store->blocks, error))
        return false;
    if (spool_size(store->code) + spool_size(store->addresses) > RESIDENT_BYTES)
        store->sweeper = g_thread_new("sweeper", sweep, store);
    return true;
}

const struct operation *store_operations(const struct block_store *store,
                                         const struct stored_kernel *place) {
    return spool_at(store->code, place->operations);
}

struct open_block *store_block(const struct block_store *store, const struct kernel *kernel,
                               const struct stored_kernel *place, uint64_t index) {
    const struct block_record *record =
        spool_at(store->blocks, place->blocks + index * record_bytes(kernel));
    struct open_block *open = g_new(struct open_block, 1);
    open->block = (struct thread_block){(uint32_t)record->number, open->warps};
    open->stored_bytes = record->bytes;
    for (uint32_t warp = 0; warp < kernel->warps_per_block; warp++)
        open->warps[warp] = (struct warp_trace){
            .instructions = spool_at(store->code, record->warps[warp].instructions),
            .addresses = spool_at(store->addresses, record->warps[warp].addresses),
            .length = record->warps[warp].length,
        };
    return open;
}

void store_release(struct block_store *store, const struct open_block *block) {
    uint64_t before = atomic_fetch_add(&store->released_bytes, block->stored_bytes);
    if (before / RESIDENT_BYTES != (before + block->stored_bytes) / RESIDENT_BYTES)
        drop_pages(store);
}
