# Holds what the product says of each terminal agent against that agent's newest release, in place of the pinned one.
name: Newest agents

on:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  list:
    runs-on: ubuntu-latest
    outputs:
      agents: ${{ steps.list.outputs.agents }}
    steps:
      - uses: actions/checkout@v4
      - id: list
        run: |
          agents=$(printf '%s\n' test/agents/*/program.json | jq --raw-input 'split("/")[2]' | jq --slurp --compact-output .)
          echo "agents=$agents" >> "$GITHUB_OUTPUT"

  conformance:
    name: ${{ matrix.agent }}
    needs: list
    runs-on: ubuntu-latest
    timeout-minutes: 20
    strategy:
      fail-fast: false
      matrix:
        agent: ${{ fromJSON(needs.list.outputs.agents) }}
    env:
      AGENT: ${{ matrix.agent }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm ci
      - name: Pin the newest release
        run: |
          pin="test/agents/$AGENT/program.json"
          newest=$(npm view "$(jq --raw-output .package "$pin")" version)
          pinned=$(jq --arg newest "$newest" '.version = $newest' "$pin")
          echo "$pinned" | tee "$pin"
      - run: npm test -- --agent="$AGENT"
