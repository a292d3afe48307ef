#!/bin/sh
# Writes the modules that the game imports. The zombie's guard leaves it to blunder for 150 turns.
set -eu
cd "$(dirname "$0")"
hampton export zombie.json --name Zombie --guard-patience 150 -o zombie.py
hampton export hound.json --name Hound -o hound.py
hampton export shade.json --name Shade -o shade.py
hampton export watchman.json --name Watchman -o watchman.py
hampton export runner.json --name Runner -o runner.py
