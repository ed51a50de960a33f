#!/bin/bash
# Grades one part of a class in each task of a Slurm array. From the course's folder, which all nodes must share:
#   job=$(sbatch --parsable grade.sbatch submissions)
#   sbatch --dependency="afterany:$job" --wrap "cotejo report parts-$job/*.json --json results.json --csv marks-out.csv"
#SBATCH --job-name=cotejo
#SBATCH --array=1-4
#SBATCH --cpus-per-task=2
#SBATCH --mem-per-cpu=5G
#SBATCH --time=01:00:00
#SBATCH --output=cotejo-%A-%a.log
set -euo pipefail

# To repeat one task, as in `sbatch --array=3`, set PARTS to the first array's size.
part=$SLURM_ARRAY_TASK_ID
cotejo grade "$@" --jobs "$SLURM_CPUS_PER_TASK" --shard "$part/${PARTS:-$SLURM_ARRAY_TASK_COUNT}" \
    --json "parts-$SLURM_ARRAY_JOB_ID/$part.json"
