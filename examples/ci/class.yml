# Grades submissions/ against cases/ on four machines. Save it as .github/workflows/grade.yml.
# Keep the repository private: the logs and artifacts hold every mark and the hidden cases.
name: grade
on: [push, workflow_dispatch]

permissions:
  contents: read

env:
  COTEJO_GIT_URL: REPLACE-WITH-THE-GIT-URL-OF-COTEJO
  COTEJO_GIT_REV: REPLACE-WITH-A-COMMIT

jobs:
  install:
    runs-on: ubuntu-24.04
    steps:
      - id: binary
        uses: actions/cache@v4
        with:
          path: tool
          key: cotejo-tool-ubuntu-24.04-${{ env.COTEJO_GIT_REV }}
      - if: steps.binary.outputs.cache-hit != 'true'
        run: |
          rustup update stable
          cargo +stable install --locked --git "$COTEJO_GIT_URL" --rev "$COTEJO_GIT_REV" --root tool cotejo
      - uses: actions/upload-artifact@v4
        with:
          name: cotejo
          path: tool/bin/cotejo
          retention-days: 1

  shard:
    needs: install
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        part: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          name: cotejo
          path: ${{ runner.temp }}
      - name: Grade one part
        env:
          PART: ${{ matrix.part }}
          PARTS: ${{ strategy.job-total }}
        # Only the merge writes annotations and a summary.
        run: |
          chmod +x "$RUNNER_TEMP/cotejo"
          GITHUB_ACTIONS=false "$RUNNER_TEMP/cotejo" grade submissions --shard "$PART/$PARTS" --json "part-$PART.json"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: part-${{ matrix.part }}
          path: part-${{ matrix.part }}.json

  merge:
    needs: [install, shard]
    # After a grader error in one shard, the other marks are still worth having.
    if: ${{ !cancelled() && needs.install.result == 'success' }}
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Merge
        run: |
          chmod +x cotejo
          ./cotejo report part-*.json --json out/results.json --csv out/gradebook.csv --html out/feedback
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: marks
          path: out
