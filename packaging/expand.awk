# awk -f expand.awk rtl/gfb.sv rtl/gfb.f rtl/gfb_regs.xml TEMPLATE
# Fills a template from the RTL, so that no wrapper or package lists the ports by hand.
#
# The lines between "@each KIND..." and "@end" are repeated for each thing of those kinds:
#   parameter, derived   @name@ @value@
#   input, output        @name@ @kind@ @range@ @left@ @direction@, for every port but the clock
#   m_axi, s_axil        the same, and @signal@, which is the name in the AXI specification
#   file                 @name@, from the file list
#   map                  @name@, which is a line of the IP-XACT memory map
# @comma@ is a comma in all but the last round. Elsewhere @release@ is the variable of that name.

function add(kind, name) {
    count++
    thing[count, "kind"] = kind
    thing[count, "name"] = name
}

function between(text, opening, closing) {
    text = substr(text, index(text, opening) + length(opening))
    text = substr(text, 1, index(text closing, closing) - 1)
    gsub(/^ +| +$/, "", text)
    return text
}

function add_port(    name, left) {
    name = $NF
    sub(/,$/, "", name)
    if (name == "clk_i")
        return
    add($1, name)
    left = /\[/ ? between($0, "[", ":0]") : ""
    thing[count, "range"] = left == "" ? "" : "[" left ":0] "
    thing[count, "left"] = left == "" ? 0 : left
    thing[count, "direction"] = $1 == "input" ? "in" : "out"
    if (match(name, /^(m_axi|s_axil)_/)) {
        thing[count, "bus"] = substr(name, 1, RLENGTH - 1)
        thing[count, "signal"] = toupper(substr(name, RLENGTH + 1))
    }
}

function fill(text, number, comma,    done, key) {
    while (match(text, /@[a-z]+@/)) {
        key = substr(text, RSTART + 1, RLENGTH - 2)
        done = done substr(text, 1, RSTART - 1)
        done = done (key == "comma" ? comma : key == "release" ? release : thing[number, key])
        text = substr(text, RSTART + RLENGTH)
    }
    return done text
}

function repeat(    number, chosen, rounds, round) {
    for (number = 1; number <= count; number++)
        if (index(kinds, " " thing[number, "kind"] " ") || index(kinds, " " thing[number, "bus"] " "))
            chosen[++rounds] = number
    for (round = 1; round <= rounds; round++)
        printf "%s", fill(body, chosen[round], round < rounds ? "," : "")
    kinds = body = ""
}

FILENAME == ARGV[1] {
    sub(/ *\/\/.*/, "")
    if (/^\);/)
        past_ports = 1
    if (past_ports)
        next
    if ($1 == "parameter") {
        value = between($0, "=", ",")
        add(value ~ /^[0-9]+$/ ? "parameter" : "derived", $3)
        thing[count, "value"] = value
    } else if ($1 == "input" || $1 == "output") {
        add_port()
    }
    next
}

FILENAME == ARGV[2] { add("file", $0); next }

FILENAME == ARGV[3] {
    in_map += /<ipxact:memoryMaps>/
    if (in_map)
        add("map", $0)
    in_map -= /<\/ipxact:memoryMaps>/
    next
}

$1 == "@each" { kinds = $0 " "; next }
$1 == "@end" { repeat(); next }
kinds { body = body $0 "\n"; next }
{ print fill($0) }
