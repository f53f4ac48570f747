// Readers of the words on a trace's line. Each moves the cursor only if it succeeds.
// They are written out because they are the trace reader's inner loop.
#ifndef GFB_WORKLOADS_TRACE_SCAN_H
#define GFB_WORKLOADS_TRACE_SCAN_H

#include <stdbool.h>
#include <stdint.h>

static inline const char *skip_blanks(const char *text) {
    while (*text == ' ' || *text == '\t')
        text++;
    return text;
}

static inline bool ends_word(char character) {
    return character == ' ' || character == '\0' || character == '\t';
}

// At least `base` for what is not a digit. Hex has a table, as a branch would often mispredict.
static inline unsigned digit_value(char character, unsigned base) {
    static const uint8_t PLUS_ONE[256] = {
        ['0'] = 1,  ['1'] = 2,  ['2'] = 3,  ['3'] = 4,  ['4'] = 5,  ['5'] = 6,
        ['6'] = 7,  ['7'] = 8,  ['8'] = 9,  ['9'] = 10, ['a'] = 11, ['b'] = 12,
        ['c'] = 13, ['d'] = 14, ['e'] = 15, ['f'] = 16, ['A'] = 11, ['B'] = 12,
        ['C'] = 13, ['D'] = 14, ['E'] = 15, ['F'] = 16,
    };
    unsigned code = (unsigned char)character;
    return base == 10 ? code - '0' : PLUS_ONE[code] - 1U;
}

// A whole word of digits from `start` on, too few to overflow. `base` is 10 or 16.
static inline bool scan_digits(const char **cursor, const char *start, unsigned base,
                               uint64_t *value) {
    const char *text = start;
    uint64_t number = 0;
    for (; digit_value(*text, base) < base; text++)
        number = number * base + digit_value(*text, base);
    if (text == start || text - start > (base == 16 ? 16 : 19) || !ends_word(*text))
        return false;
    *cursor = text;
    *value = number;
    return true;
}

static inline bool scan_decimal(const char **cursor, uint64_t *value) {
    return scan_digits(cursor, skip_blanks(*cursor), 10, value);
}

static inline bool scan_hex(const char **cursor, uint64_t *value) {
    return scan_digits(cursor, skip_blanks(*cursor), 16, value);
}

static inline bool scan_address(const char **cursor, uint64_t *value) {
    const char *text = skip_blanks(*cursor);
    return text[0] == '0' && (text[1] == 'x' || text[1] == 'X') &&
           scan_digits(cursor, text + 2, 16, value);
}

// A shortcut for the commonest number: one digit between two spaces.
static inline bool scan_lone_digit(const char **cursor, uint64_t *value) {
    const char *text = *cursor;
    if (text[0] != ' ' || digit_value(text[1], 10) >= 10 || text[2] != ' ')
        return false;
    *cursor = text + 2;
    *value = digit_value(text[1], 10);
    return true;
}

// In two's complement.
static inline bool scan_signed(const char **cursor, uint64_t *value) {
    const char *text = skip_blanks(*cursor);
    bool negative = *text == '-';
    if (!scan_digits(cursor, text + negative, 10, value))
        return false;
    if (negative)
        *value = -*value;
    return true;
}

#endif
