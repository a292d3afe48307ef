// Plays the scenes with the exported agent in the same namespace. See tests/all/exports/scenes.rs.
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
            var cells = new int[16, 16];
            System.Func<int, int, int> cellAt = (x, y) => x >= 0 && x < 16 && y >= 0 && y < 16 ? cells[x, y] : Agent.Wall;
            var log = new System.Text.StringBuilder();
            Agent agent = null;
            System.Action<object> show = happening => log.Append($"{happening} {agent.X},{agent.Y} {agent.Heading};");
            foreach (string line in System.IO.File.ReadAllLines("scenes.txt"))
            {
                string name = line.Split(' ')[0];
                int[] n = System.Array.ConvertAll(line.Substring(name.Length + 1).Split(' '), int.Parse);
                if (name == "put") cells[n[0], n[1]] = n[2];
                if (name == "new") agent = new Agent(cellAt, n[0], n[1], n[2], n[3]);
                while (name == "step" && n[0]-- > 0) show(agent.Advance());
                if (name == "toward") show(agent.MoveToward(n[0], n[1]));
                if (name == "goal") agent.SetGoal(n[0], n[1]);
                if (name == "chase") agent.Chase(n[0], n[1]);
                if (name == "place") agent.MoveTo(n[0], n[1], 2);
                if (name == "forget") agent.ForgetTrail();
                if (name == "changed") agent.MapChanged();
                if (name == "reload")
                {
                    int[] state = agent.SaveState();
                    agent = new Agent(cellAt, 0, 0, 0, 0);
                    if (agent.LoadState(state) && !agent.LoadState(n)) log.Append(string.Join(" ", state) + ";");
                }
                if (name == "end") log.Append("\n");
            }
            System.Console.Write(log);
        }
    }
}
