# Copy to .github/workflows/ in a project that has stagecraft-harness as a dependency.
# Make the baseline once with "stagecraft lab baseline RUN_ID", and commit it.
name: Brain Lab
on: pull_request
permissions:
  contents: read
jobs:
  lab:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: npm ci
      - run: npx --no stagecraft lab run --run-id ci --baseline lab-baseline.json
      - if: ${{ !cancelled() && hashFiles('harness-output/runs/ci/reports/summary.md') != '' }}
        run: cat harness-output/runs/ci/reports/summary.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: lab-reports
          path: harness-output/runs/ci/reports/
