#!/bin/sh
# Evolves the monsters again from random trees, in about five minutes. One seed gives one tree under one version of the engine.
set -eu
cd "$(dirname "$0")"
python3 dungeon.py runs/bare --bare
python3 dungeon.py runs/lit

evolve() {
    name=$1
    shift
    hampton evolve "$@" --movement king --out "runs/$name"
    cp "runs/$name/best.json" "$name.json"
}

evolve zombie runs/bare --task chase --senses hampton --max-nodes 7 --generations 40
evolve hound runs/bare --task chase --senses tracker --crowd 4 --generations 240
evolve shade runs/lit --task chase --senses tracker --words shade.words --generations 240
evolve watchman runs/bare --task explore
evolve runner runs/bare --task flee
