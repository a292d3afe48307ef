"""Prints libtcod's Dijkstra map of each text map given, from its first open cell. See tests/all/movement.rs."""

import json
import sys
from pathlib import Path

import numpy as np
import tcod.path

for path in sys.argv[1:]:
    rows = Path(path).read_text().split()
    costs = np.array([["X.123456789".index(symbol) for symbol in row] for row in rows])
    distances = tcod.path.maxarray(costs.shape, dtype=np.int32)
    distances[tuple(np.argwhere(costs)[0])] = 0
    tcod.path.dijkstra2d(distances, costs, 1, 1, out=distances)
    print(json.dumps([None if cost == np.iinfo(np.int32).max else cost for cost in distances.ravel().tolist()]))
