// The C side of the DPI-C module in cmodel/dpi. Its types are those that IEEE 1800 maps chandle,
// string, int and packed bit vectors to, so it needs no simulator's header.
//
// The module names its parameters and then its ports, and exchanges two vectors in each cycle: all
// its inputs and all its outputs, with the first port that it named in the highest bits.
#ifndef GFB_DPI_H
#define GFB_DPI_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// A vector crosses in chunks, because an import has one signature whatever the parameters.
enum {
    GFB_DPI_CHUNK_WORDS = 32
};

// NULL if memory is short.
void *gfb_dpi_create(void);
void gfb_dpi_destroy(void *handle);

void gfb_dpi_name_parameter(void *handle, const char *name, int value);
void gfb_dpi_name_port(void *handle, const char *name, int bits);

// Returns "", or why the module and this library do not fit. Only then may the others be called.
const char *gfb_dpi_start(void *handle);

void gfb_dpi_put_inputs(void *handle, int chunk, const uint32_t *words);
void gfb_dpi_step(void *handle);
void gfb_dpi_get_outputs(void *handle, int chunk, uint32_t *words);

#ifdef __cplusplus
}
#endif

#endif
