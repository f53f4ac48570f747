// Sets up the C library's heap for reading traces.
#ifndef GFB_CLI_HEAP_H
#define GFB_CLI_HEAP_H

void heap_prepare(void);

// Gives the system back what reading has freed.
void heap_trim(void);

#endif
