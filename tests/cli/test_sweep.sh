#!/bin/bash
# gfb sweep gives what gfb run gives, however it is split, stopped or resumed.
source "$(dirname "$0")/common.sh"

sweep=(sweep "$small" gen:touch --vary "host=linux,fast" --vary "Batch-Packets = 16, 256"
    --policies "stock,eager-block")
gfb "${sweep[@]}" --results whole --csv > whole.csv

# gives_the_whole ARGUMENT...: the sweep prints what it printed in one go.
gives_the_whole() {
    gfb "${sweep[@]}" --csv "$@" | diff - whole.csv
}

cycles=$(gfb run "$small" --host fast --set batch_packets=16 --policy eager-block --json | jq .cycles)
check "a row is a run with the same settings" holds "length == 16 and (.[5] |
    .host == \"fast\" and .batch_packets == 16 and .policy == \"eager-block\" and .cycles == $cycles)
    and (.[5].cut_percent - 100 * (1 - .[5].cycles / .[4].cycles) | fabs) < 0.001" \
    "${sweep[@]}" --results whole
check "the table has a column for each axis" prints '^workload +host +batch_packets +policy' \
    "${sweep[@]}" --results whole
check "one job gives the same" gives_the_whole --results alone --jobs 1
check "memory can vary" holds '.[0].evicted_bytes == 0 and .[1].evicted_bytes > 0' \
    sweep "$small" --results memory --vary memory=4MiB,50% --policies stock --set sms=4

check "a part does its share" prints '^part 1/3: 6 simulated, 0 already' \
    "${sweep[@]}" --results parts --part 1/3
check "a merge names what is missing" refuses "10 of 16 results are missing" \
    "${sweep[@]}" --results parts --merge
gfb "${sweep[@]}" --results elsewhere --part 2/3 > stdout
gfb "${sweep[@]}" --results elsewhere --part 3/3 > stdout
cp elsewhere/* parts
check "copied parts merge" gives_the_whole --results parts --merge
files=(parts/*)
truncate --size 50 "${files[0]}"
check "only a damaged result is made again" prints ' 1 simulated, 15 already' \
    "${sweep[@]}" --results parts --part 1/1

# The second workload lasts far longer than the wait for the first one's result.
survives_a_kill() {
    local command=(sweep gen:touch "gen:stream,size=1GiB" --policies stock --results killed --jobs 1)
    "$gfb" "${command[@]}" &
    until compgen -G 'killed/*.json' || ! kill -0 $!; do sleep 0.01; done
    kill -KILL $!
    wait $!
    refuses "1 of 2 results are missing" "${command[@]}" --merge &&
        prints ' 0 simulated, 1 already' "${command[@]}" --part 1/2
}
check "a kill loses no result" survives_a_kill

cp -r "$root/examples/traces/embed" trace
echo 'base = fast' > mine.ini
own_files=(--results files --host mine.ini --policies stock --part 1/1)
gfb sweep trace "${own_files[@]}" > stdout
mv trace moved
check "a moved trace keeps its result" prints ' 0 simulated' sweep moved "${own_files[@]}"
echo 'batch_ns = 1' >> mine.ini
check "an edited host does not" prints ' 1 simulated' sweep moved "${own_files[@]}"
sed -i '/host_write/d' moved/host-events.csv
check "nor does an edited trace" prints ' 1 simulated' sweep moved "${own_files[@]}"

failing=(sweep "gen:touch,size=8MiB,order=100" gen:touch --policies stock --results failing)
failing+=(--vary "address_bits=23,49")
check "a failure names its settings" refuses "stock, address_bits=23: " "${failing[@]}"
check "and the other results are kept" refuses "1 of 4 results" "${failing[@]}" --merge

runs_as_an_array() {
    local folder=$'it\'s $(here)\n#SBATCH --array=9' task
    gfb "${sweep[@]}" --results "$folder" --slurm 3 > job.sh
    [[ $(sed '/^[^#]/q' job.sh | grep -e --array) == '#SBATCH --array=1-3' ]] || return
    for task in 1 2 3; do
        (cd / && SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_ON_NODE=1 sh "$scratch/job.sh") || return
    done
    gives_the_whole --results "$folder" --merge
}
check "the Slurm script's tasks make the whole sweep" runs_as_an_array

bad=(sweep "$small" --results bad)
hundred=$(seq -s , 100)
check "no folder" refuses "--results FOLDER" sweep "$small"
check "a file for a folder" refuses "cannot keep results" sweep "$small" --results whole.csv
check "no values" refuses "KEY=VALUE" "${bad[@]}" --vary fill
check "an empty value" refuses "a value is missing" "${bad[@]}" --vary fill=1,,2
check "a bad value" refuses "fill must be" "${bad[@]}" --vary fill=1,many
check "an unknown key" refuses "unknown setting 'fil'" "${bad[@]}" --vary fil=1
check "a key twice" refuses "fill twice" "${bad[@]}" --vary fill=1 --vary FILL=2
check "too large a grid" refuses "limit of 100000" "${bad[@]}" \
    --vary "fill=$hundred" --vary "timer_ns=$hundred" --vary "quiet_ns=$hundred"
check "a part beyond the last" refuses "K/N" "${bad[@]}" --part 4/3
check "a part and a merge" refuses "choose one" "${bad[@]}" --part 1/3 --merge
check "a refused sweep makes no folder" test ! -e bad
finish
