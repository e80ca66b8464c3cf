#!/bin/sh
# One shard of `beanproof bench` or `beanproof check`, as a task of a Slurm array:
#
#   sbatch --array=1-8 shard.sbatch 8 results bench sv-benchmarks/java --timeout 10
#
# BEANPROOF names the command if it is not on PATH. A task that is submitted again goes on where it stopped.
#SBATCH --job-name=beanproof
#SBATCH --cpus-per-task=1
#SBATCH --mem=2G
#SBATCH --requeue
set -u

fail() {
    echo "error: $1. Usage: sbatch --array=1-N shard.sbatch N FOLDER bench|check ARGUMENTS..." >&2
    exit 2
}
[ $# -ge 4 ] || fail "arguments are missing"
[ -n "${SLURM_ARRAY_TASK_ID:-}" ] || fail "this is not a task of an array"
# Slurm's own count would be wrong when only some tasks are submitted again.
shards=$1 folder=$2 command=$3
shift 3
case $command in
    bench) output="--out=$folder/shard-$SLURM_ARRAY_TASK_ID.jsonl" ;;
    check) output="--stats=$folder/shard-$SLURM_ARRAY_TASK_ID.json" ;;
    *) fail "$command has no shards" ;;
esac
mkdir -p -- "$folder" || exit 2
# A cluster that does not bind tasks to cores lets each see the whole node.
case " $* " in
    *" --jobs"[\ =]*) ;;
    *) set -- --jobs "${SLURM_CPUS_PER_TASK:-1}" "$@" ;;
esac

"${BEANPROOF:-beanproof}" "$command" --shard "$SLURM_ARRAY_TASK_ID/$shards" "$output" "$@"
status=$?
# Statuses 1 and 3 are results, which the merge reports. To Slurm the task is done.
case $status in
    1 | 3) exit 0 ;;
    *) exit $status ;;
esac
