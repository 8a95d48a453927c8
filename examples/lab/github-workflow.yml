# Catches a prompt regression on a pull request. Copy it to .github/workflows/ in a project that depends on
# stagecraft-harness, and add the secret OPENAI_API_KEY. Then make the baseline once, and commit it:
#   npx stagecraft lab run --suite evals/suite.yaml --live --run-id first
#   npx stagecraft lab baseline first --to evals/baseline.json
# If not every test passes yet, set a floor in stagecraft.yaml first: lab: { gate: { passRate: 80 } }
name: Prompts
on:
  pull_request:
  # A pull request can restore only its own cache or that of the main branch.
  push:
    branches: [main]
permissions:
  contents: read
concurrency: ${{ github.workflow }}-${{ github.ref }}
jobs:
  suite:
    # A fork's pull request gets no secrets.
    if: ${{ !github.event.pull_request.head.repo.fork }}
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pull-requests: write
    env:
      RUN: harness-output/runs/ci
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          cache: npm
      - run: npm ci

      - name: Restore the replies that have been paid for
        uses: actions/cache/restore@v4
        with:
          path: harness-output/cache
          key: stagecraft-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: stagecraft-

      - name: Run the suite against the baseline
        env:
          OPENAI_API_KEY: ${{ secrets.OPENAI_API_KEY }}
        # 1 is a regression or a missed gate, 3 an outage, which gets one more try, and 4 the cap.
        run: |
          code=0
          npx --no stagecraft lab run --suite evals/suite.yaml --live --max-usd 2 \
            --baseline evals/baseline.json --run-id ci || code=$?
          if [ "$code" = 3 ]; then npx --no stagecraft resume ci; else exit "$code"; fi

      - name: Save the replies, also after a failure
        if: ${{ !cancelled() && hashFiles('harness-output/cache/*') != '' }}
        uses: actions/cache/save@v4
        with:
          path: harness-output/cache
          key: stagecraft-${{ github.run_id }}-${{ github.run_attempt }}

      - name: Show the summary on the job and on the pull request
        if: ${{ !cancelled() && hashFiles('harness-output/runs/ci/reports/summary.md') != '' }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          cat "$RUN/reports/summary.md" >> "$GITHUB_STEP_SUMMARY"
          if [ -n "$NUMBER" ]; then
            gh pr comment "$NUMBER" --body-file "$RUN/reports/summary.md" --edit-last --create-if-none
          fi

      # Whoever downloads it can open reports/report.html, and check it with: stagecraft verify ./FOLDER
      - name: Keep the whole run
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: lab-run
          path: ${{ env.RUN }}
          if-no-files-found: ignore
