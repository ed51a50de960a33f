# Tests a student's repository on every push. Save it as .github/workflows/cotejo.yml, with the open cases in cases/.
name: cotejo
on: [push, workflow_dispatch]

permissions:
  contents: read

env:
  COTEJO_GIT_URL: REPLACE-WITH-THE-GIT-URL-OF-COTEJO
  COTEJO_GIT_REV: REPLACE-WITH-A-COMMIT

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - id: binary
        uses: actions/cache/restore@v4
        with:
          path: ~/.cargo/bin/cotejo
          key: cotejo-ubuntu-24.04-${{ env.COTEJO_GIT_REV }}
      - name: Install cotejo
        if: steps.binary.outputs.cache-hit != 'true'
        run: |
          rustup update stable
          cargo +stable install --locked --git "$COTEJO_GIT_URL" --rev "$COTEJO_GIT_REV" cotejo
      # Saved now, because a job whose tests fail saves nothing at its end.
      - if: steps.binary.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: ~/.cargo/bin/cotejo
          key: ${{ steps.binary.outputs.cache-primary-key }}
      # Failures become annotations, and the marks the job's summary.
      - name: Test
        run: cotejo test . --junit "$RUNNER_TEMP/junit.xml"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: junit
          path: ${{ runner.temp }}/junit.xml
