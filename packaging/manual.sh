#!/bin/sh
# manual.sh GFB: prints the man page, made of the command's own help so that the two agree.
set -eu
gfb=$1

# Options become tagged paragraphs, and other indented lines keep their layout.
help_to_roff() {
    sed -E 's/\\/\\e/g; s/…/.../g; s/-/\\-/g; s/^([.'\''])/\\\&\1/
        t escaped
        :escaped
        s/^  (\\-([^ ]| [^ ])*)  +(.*)/.TP\n.B \1\n\3/; t
        s/^  .*/.nf\n&\n.fi/; t
        s/^$/.PP/' | uniq | sed '${/^\.PP$/d}'
}

export LC_ALL=C.UTF-8
overview=$("$gfb" --help)
cat << END
.TH GFB 1 "" "$("$gfb" --version)"
.SH NAME
gfb \\- simulate GPU page faults through the gfb fault buffer
.SH SYNOPSIS
.B gfb
.I COMMAND
.RI [ OPTION ...]
.SH DESCRIPTION
$(echo "$overview" | sed 1,2d | help_to_roff)
END
for command in $(echo "$overview" | awk '/^  [a-z]/ { print $1 }'); do
    echo ".SH GFB $command" | tr '[:lower:]' '[:upper:]'
    "$gfb" "$command" --help | help_to_roff
done
cat << 'END'
.SH EXIT STATUS
0 on success. Otherwise 1, with the cause on standard error.
.SH FILES
Below the prefix of the installation,
.I share/doc/gfb
holds the manual, and
.I share/gfb
the RTL, the configuration files and the examples.
END
