"""Writes the starts and goals that POGEMA draws on some maps as a scenario: MAPS.yaml AGENTS OUT.scen"""

import sys
from pathlib import Path

import yaml
from pogema import GridConfig, pogema_v0

maps, agents, out = Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3])
lines = ["version 1"]
for name, text in yaml.safe_load(maps.read_text()).items():
    (out.parent / f"{name}.txt").write_text(text)
    env = pogema_v0(GridConfig(map=text, num_agents=agents, seed=0, on_target="nothing")).unwrapped
    env.reset()
    starts, goals = env.grid.get_agents_xy(ignore_borders=True), env.grid.get_targets_xy(ignore_borders=True)
    size = f"{len(text.split()[0])} {len(text.split())}"
    lines += [f"0 {name}.txt {size} {x} {y} {u} {v} 0" for (y, x), (v, u) in zip(starts, goals, strict=True)]
out.write_text("\n".join(lines))
