// Plays the scenes with each exported agent. See tests/all/exports.rs.
import { readFileSync } from "node:fs";

for (let number = 0; number < Number(process.argv[2]); number++) {
  const { Agent, WALL } = await import(`./agent${number}.mjs`);
  for (const line of readFileSync("scenes.txt", "utf8").trim().split("\n")) {
    const [width, height, ...cells] = line.split(" ").map(Number);
    const spots = cells.splice(0, 10);
    const cellAt = (x, y) => (x >= 0 && x < width && y >= 0 && y < height ? cells[y * width + x] : WALL);
    const agent = new Agent(cellAt, ...spots.slice(0, 4));
    let log = "";
    for (let step = 0; step < 1500; step++) {
      if (step === 60) agent.setGoal(spots[4], spots[5]);
      if (step === 90) agent.forgetTrail?.();
      if (step === 120) agent.moveTo(spots[6], spots[7], 2);
      if (step === 130) {
        const changed = spots[9] * width + spots[8];
        cells[changed] = cells[changed] === WALL ? 0 : WALL;
        agent.mapChanged();
      }
      const target = 2 * (Math.floor(step / 7) % 5);
      if (step >= 1300) agent.chase?.(spots[target], spots[target + 1]);
      log += `${agent.step()} ${agent.x},${agent.y} ${agent.heading};`;
    }
    console.log(log);
  }
}
