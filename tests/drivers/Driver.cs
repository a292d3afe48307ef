// Plays the scenes with one exported agent, from a class of the same name. See tests/all/exports/scenes.rs.
static class Agent
{
    public static void Play()
    {
        var cells = new int[20, 20];
        System.Func<int, int, int> cellAt =
            (x, y) => x >= 0 && x < 20 && y >= 0 && y < 20 ? cells[x, y] : Hampton.Agent.Wall;
        var numbers = new System.Collections.Generic.List<int>();
        var log = new System.Text.StringBuilder();
        Hampton.Agent agent = null;
        System.Action<object> show = happening => log.Append($"{happening} {agent.X},{agent.Y} {agent.Heading};");
        foreach (string line in System.IO.File.ReadAllLines("scenes.txt"))
        {
            string name = line.Split(' ')[0];
            int[] n = System.Array.ConvertAll(line.Substring(name.Length + 1).Split(' '), int.Parse);
            if (name == "put") cells[n[0], n[1]] = n[2];
            if (name == "new") agent = new Hampton.Agent(cellAt, n[0], n[1], n[2], n[3]/* brain */);
            while (name == "step" && n[0]-- > 0) show(agent.Advance());
            if (name == "toward") show(agent.MoveToward(n[0], n[1]));
            if (name == "away") show(agent.MoveAway(n[0], n[1]));
            if (name == "gather") show(agent.GatherAt(n[0], n[1]));
            if (name == "explore") show(agent.Explore());
            if (name == "goal") agent.SetGoal(n[0], n[1]);
            if (name == "chase") agent.Chase(n[0], n[1]);
            if (name == "place") agent.MoveTo(n[0], n[1], 2);
            if (name == "stay") agent.MoveTo(agent.X, agent.Y, agent.Heading);
            if (name == "number") numbers.Add(n[0]);
            if (name == "load") log.Append(agent.LoadState(numbers.ToArray()) + ";");
            if (name == "load") numbers.Clear();
            if (name == "forget") agent.ForgetTrail();
            if (name == "changed") agent.MapChanged();
            if (name == "reload")
            {
                int[] state = agent.SaveState();
                agent = new Hampton.Agent(cellAt, 0, 0, 0, 0/* brain */);
                if (agent.LoadState(state) && !agent.LoadState(null)) log.Append(string.Join(" ", state) + ";");
            }
            if (name == "end") log.Append("\n");
        }
        System.Console.Write(log);
    }
}
