#!/bin/sh
# configs.sh NAME/parameters...: prints gfb_configs.h.
set -eu

echo '// The named configurations, as initialisers of struct gfb_config. Made from configs/block.'
printf '#ifndef GFB_CONFIGS_H\n#define GFB_CONFIGS_H\n'
for file in "$@"; do
    name=$(basename "$(dirname "$file")" | tr '[:lower:]-' '[:upper:]_')
    printf '\n#define GFB_CONFIG_%s { \\\n' "$name"
    sed 's|\(.*\)=\(.*\)|    /* \1 */ \2, \\|' "$file"
    echo '}'
done
printf '\n#endif\n'
