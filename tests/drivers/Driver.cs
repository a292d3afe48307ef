// Plays the scenes with the exported agent in the same namespace. See tests/all/exports.rs.
namespace Hampton
{
    static class Driver
    {
        // Stands in where an agent has no guard, and so no Chase of its own.
        static void Chase(this Agent agent, int x, int y) { }

        // Stands in where an agent has no trail.
        static void ForgetTrail(this Agent agent) { }

        public static void Play()
        {
            foreach (string line in System.IO.File.ReadAllLines("scenes.txt"))
            {
                int[] n = System.Array.ConvertAll(line.Split(' '), int.Parse);
                int width = n[0], height = n[1], changed = 12 + n[11] * width + n[10];
                var agent = new Agent(
                    (x, y) => x >= 0 && x < width && y >= 0 && y < height ? n[12 + y * width + x] : Agent.Wall,
                    n[2], n[3], n[4], n[5]);
                var log = new System.Text.StringBuilder();
                for (int step = 0; step < 1500; step++)
                {
                    if (step == 60) agent.SetGoal(n[6], n[7]);
                    if (step == 90) agent.ForgetTrail();
                    if (step == 120) agent.MoveTo(n[8], n[9], 2);
                    if (step == 130)
                    {
                        n[changed] = n[changed] == Agent.Wall ? 0 : Agent.Wall;
                        agent.MapChanged();
                    }
                    if (step >= 1300) agent.Chase(n[2 + step / 7 % 5 * 2], n[3 + step / 7 % 5 * 2]);
                    log.Append($"{agent.Advance()} {agent.X},{agent.Y} {agent.Heading};");
                }
                System.Console.WriteLine(log);
            }
        }
    }
}
