#include "sm_source.h"

#include "checkers/packet.h"

#include <glib.h>
#include <string.h>

// What every step of the made-up GPU needs.
struct scene {
    struct sm_source *source;
    struct fault_source *faults;
    const struct gfb_config *config;
    struct random *random;
};

uint16_t random_operand(struct random *random, uint32_t registers) {
    uint32_t size = RANDOM_PICK(random, 0, 1, 1, 1, 2, 2, 3);
    uint32_t first = random_below(random, registers);
    return size ? (uint16_t)(size << 8 | (first & ~((1U << (size - 1)) - 1))) : 0;
}

static struct kernel_instruction random_instruction(const struct scene *scene, uint32_t registers,
                                                    uint32_t access_chance) {
    struct random *random = scene->random;
    struct kernel_instruction made = {0};
    made.class = random_chance(random, access_chance) ? GFB_CLASS_ACCESS : GFB_CLASS_PLAIN;
    if (random_chance(random, 60))
        made.class = (uint8_t)RANDOM_PICK(random, GFB_CLASS_BARRIER, GFB_CLASS_BRANCH);
    for (size_t i = 0; i < GFB_OPERANDS; i++)
        made.operands[i] = random_operand(random, registers);
    made.access = (uint8_t)RANDOM_PICK(random, GFB_ACCESS_READ, GFB_ACCESS_READ, GFB_ACCESS_WRITE,
                                       GFB_ACCESS_ATOMIC_STRONG);
    made.first_page = random_bits(random, 64) & page_mask(scene->config);
    made.block_step = RANDOM_PICK(random, 0, 0, 1, 16, 64, 256, 256, 1024);
    made.loop_step = RANDOM_PICK(random, 0, 16, 128, 256, 256, 256, 600, 5000);
    return made;
}

static void launch(const struct scene *scene, struct gfb_inputs *in) {
    struct sm_source *source = scene->source;
    struct random *random = scene->random;
    uint32_t registers = RANDOM_PICK(random, 8, 24, 256);
    uint32_t access_chance = RANDOM_PICK(random, 0, 100, 200, 500, 900);
    for (size_t i = 0; i < KERNEL_LENGTH; i++)
        source->state.code[i] = random_instruction(scene, registers, access_chance);
    source->state.code[random_below(random, KERNEL_LENGTH - 1)].class = GFB_CLASS_ACCESS;
    source->state.code[KERNEL_LENGTH - 1].class = GFB_CLASS_BRANCH;
    source->state.loops = RANDOM_PICK(random, 1, 1, 2, 8, 64, 1000);
    if (random_bits(random, 1)) {
        source->state.context = random_magnitude(random, scene->config->context_bits);
        source->state.first_pc = (uint32_t)random_bits(random, scene->config->pc_bits);
    }
    source->state.blocks = (uint32_t)random_bits(random, scene->config->block_bits);
    source->state.blocks >>=
        RANDOM_PICK(random, 0, random_below(random, scene->config->block_bits));
    source->state.blocks += !source->state.blocks;
    source->state.block_stride = RANDOM_PICK(random, 1, 1, source->state.blocks / 40 + 1);
    source->state.next_block = 0;
    source->state.launch_wanted = false;
    memset(source->state.sms, 0, scene->config->sms * sizeof(struct sm));
    in->kernel_blocks = source->state.blocks;
    in->kernel_context = source->state.context;
}

static const struct kernel_instruction *instruction_at(const struct scene *scene,
                                                       uint32_t position) {
    static const struct kernel_instruction last = {.class = GFB_CLASS_EXIT};
    return position < scene->source->state.loops * KERNEL_LENGTH
               ? &scene->source->state.code[position % KERNEL_LENGTH]
               : &last;
}

static uint64_t page_at(const struct scene *scene, const struct warp *warp, uint32_t position) {
    const struct kernel_instruction *instruction = instruction_at(scene, position);
    uint64_t sixteenths =
        (uint64_t)warp->block / scene->source->state.block_stride * instruction->block_step +
        (uint64_t)(position / KERNEL_LENGTH) * instruction->loop_step;
    return (instruction->first_page + sixteenths / 16) & page_mask(scene->config);
}

static uint32_t pc_at(const struct scene *scene, uint32_t position) {
    return (scene->source->state.first_pc + position % KERNEL_LENGTH) &
           (uint32_t)low_bits(scene->config->pc_bits);
}

static void translate(const struct scene *scene, uint32_t sm_index, uint32_t warp_index,
                      uint32_t position, struct gfb_sm_pins *pins) {
    struct sm *sm = &scene->source->state.sms[sm_index];
    struct warp *warp = &sm->warps[warp_index];
    const struct kernel_instruction *instruction = instruction_at(scene, position);
    pins->access_valid = true;
    pins->access_faulted = random_chance(scene->random, scene->source->fault_chance);
    pins->access_warp = (uint8_t)warp_index;
    pins->access_destination = instruction->operands[0];
    pins->access_pc = pc_at(scene, position);
    pins->access_block = warp->block;
    pins->access_page = page_at(scene, warp, position);
    if (!pins->access_faulted)
        return;
    warp->faulted = true;
    warp->faulted_position = position;
    fault_source_offer(scene->faults, sm_index / 2 % scene->config->ports,
                       (struct gfb_fault_pins){pins->access_page, scene->source->state.context,
                                               instruction->access, FAULT_TYPE_PTE});
    if (!sm->window_left)
        sm->window_warp = warp_index;
}

static void issue(const struct scene *scene, uint32_t sm_index, uint32_t warp_index,
                  struct gfb_sm_pins *pins) {
    struct sm *sm = &scene->source->state.sms[sm_index];
    struct warp *warp = &sm->warps[warp_index];
    uint64_t bit = UINT64_C(1) << warp_index;
    while (instruction_at(scene, warp->position)->class == GFB_CLASS_PLAIN)
        warp->position++;
    uint8_t class = instruction_at(scene, warp->position)->class;
    if (class == GFB_CLASS_ACCESS)
        translate(scene, sm_index, warp_index, warp->position, pins);
    else if (class == GFB_CLASS_BARRIER)
        sm->barrier |= bit;
    else if (class == GFB_CLASS_EXIT)
        sm->live &= ~bit;
    warp->position++;
}

static void run_warp(const struct scene *scene, uint32_t sm_index, struct gfb_sm_pins *pins) {
    struct sm_source *source = scene->source;
    struct sm *sm = &source->state.sms[sm_index];
    uint32_t index = random_below(scene->random, scene->config->warps);
    struct warp *warp = &sm->warps[index];
    if (!(sm->live >> index & 1)) {
        if (source->state.next_block < source->state.blocks) {
            *warp = (struct warp){.block = source->state.next_block};
            source->state.next_block +=
                (uint32_t)random_bits(scene->random, 1) * source->state.block_stride;
            sm->live |= UINT64_C(1) << index;
        }
    } else if (warp->retrying) {
        warp->retrying = false;
        translate(scene, sm_index, index, warp->faulted_position, pins);
    } else if (!(sm->barrier >> index & 1) &&
               (!warp->faulted || random_chance(scene->random, source->run_on_chance))) {
        issue(scene, sm_index, index, pins);
    }
    if (sm->barrier == sm->live)
        sm->barrier = 0;
}

static void stream_window(const struct scene *scene, struct sm *sm, struct gfb_sm_pins *pins) {
    const struct warp *warp = &sm->warps[sm->window_warp];
    pins->window_first = !sm->window_left;
    if (pins->window_first) {
        sm->window_position = warp->position;
        sm->window_left = KERNEL_LENGTH;
    }
    pins->window_valid = sm->live >> sm->window_warp & 1;
    pins->window_warp = (uint8_t)sm->window_warp;
    pins->window_lanes = RANDOM_PICK(scene->random, UINT32_MAX, UINT32_MAX, UINT32_MAX, 1, 0);
    for (uint8_t slot = 0; slot < scene->config->slots && sm->window_left; slot++) {
        uint32_t position = sm->window_position++;
        const struct kernel_instruction *instruction = instruction_at(scene, position);
        pins->window_class[slot] = instruction->class;
        memcpy(pins->window_operands[slot], instruction->operands, sizeof instruction->operands);
        sm->window_left = instruction->class >= GFB_CLASS_BRANCH ? 0 : sm->window_left - 1;
        if (instruction->class == GFB_CLASS_ACCESS &&
            random_chance(scene->random, scene->source->peek_chance)) {
            pins->peek_valid = pins->window_valid;
            pins->peek_pc = pc_at(scene, position);
            pins->peek_block = warp->block;
            pins->peek_page = page_at(scene, warp, position);
        }
    }
    if (!sm->window_left)
        sm->window_warp = (sm->window_warp + 1) % scene->config->warps;
}

static void run_sm(const struct scene *scene, uint32_t index, struct gfb_sm_pins *pins) {
    struct sm *sm = &scene->source->state.sms[index];
    *pins = (struct gfb_sm_pins){0};
    run_warp(scene, index, pins);
    stream_window(scene, sm, pins);
    pins->live = sm->live;
    pins->barrier = sm->barrier;
}

static void replay(const struct scene *scene) {
    for (uint32_t sm = 0; sm < scene->config->sms; sm++)
        for (uint32_t index = 0; index < scene->config->warps; index++) {
            struct warp *warp = &scene->source->state.sms[sm].warps[index];
            warp->retrying |= warp->faulted;
            warp->faulted = false;
        }
}

void sm_source_drive(struct sm_source *source, struct fault_source *faults,
                     const struct gfb_config *config, struct random *random,
                     const struct gfb_outputs *out, struct gfb_inputs *in) {
    struct scene scene = {source, faults, config, random};
    memset(in->sm_valid, 0, sizeof in->sm_valid);
    if (out->command_action)
        replay(&scene);
    in->kernel_blocks = random_magnitude(random, config->block_bits);
    in->kernel_context = (uint32_t)random_bits(random, config->context_bits);
    in->kernel_launch =
        source->state.launch_wanted || random_below(random, 1000000) < source->launch_chance;
    if (in->kernel_launch)
        launch(&scene, in);
    for (uint32_t count = source->rate / 1000 + random_chance(random, source->rate % 1000); count;
         count--) {
        uint32_t index = random_below(random, config->sms);
        uint64_t bit = UINT64_C(1) << index % 64;
        if (in->sm_valid[index / 64] & bit)
            continue;
        in->sm_valid[index / 64] |= bit;
        if (random_chance(random, source->noise_chance))
            sm_noise(&in->sm[index], config, random);
        else
            run_sm(&scene, index, &in->sm[index]);
        if (!in->kernel_launch && !source->noise_chance)
            in->kernel_blocks =
                source->state.blocks - MIN(source->state.next_block, source->state.blocks);
    }
}
