using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using Phalanx;
using Phalanx.Interop;

/// <summary>
/// Fights the battle of `phalanx run --units N`, and prints what a tick and a snapshot take, and then
/// the hash. With a second argument, it draws the armies into that SVG file.
/// </summary>
internal static class Program
{
    private static void Main(string[] arguments)
    {
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        Leeches.Check();

        uint units = uint.Parse(arguments.FirstOrDefault() ?? "1000", CultureInfo.InvariantCulture);
        using var registry = new Registry();
        using Content content = registry.Load();
        using var sim = new Simulation(content, new Settings { BattleUnits = units });
        using var snapshot = new Snapshot();
        var (ticks, snapshots) = (new Stopwatch(), new Stopwatch());
        while (sim.Progress.tick < sim.Progress.end)
        {
            ticks.Start();
            sim.Step();
            ticks.Stop();
            snapshots.Start();
            sim.Capture(snapshot);
            for (int index = 0; index < snapshot.Count; index++)
            {
                _ = snapshot[index].Positions;
            }
            snapshots.Stop();
        }
        if (arguments.Length > 1)
        {
            File.WriteAllText(arguments[1], Draw(snapshot));
        }
        double Each(Stopwatch watch) => watch.Elapsed.TotalMilliseconds / sim.Progress.end;
        Console.WriteLine($"tick {Each(ticks):F4} ms, snapshot {Each(snapshots):F4} ms");
        Console.WriteLine($"{sim.Hash():x16}");
    }

    private static string Draw(Snapshot snapshot)
    {
        var (dots, right, top) = (new StringBuilder(), 0f, 0f);
        for (int index = 0; index < snapshot.Count; index++)
        {
            Batch batch = snapshot[index];
            for (int row = 0; row < batch.Count; row++)
            {
                var (at, isDead) = (batch.Positions[row], (batch.Marks[row] & Native.PHX_MARK_DEAD) != 0);
                string colour = isDead ? "gray" : batch.Teams[row] == 1 ? "blue" : "red";
                dots.Append(FormattableString.Invariant($"<circle cx='{at.X}' cy='{-at.Y}' r='6' fill='{colour}'/>"));
                (right, top) = (Math.Max(right, at.X), Math.Max(top, at.Y));
            }
        }
        return $"<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 {-top} {right} {top}'>{dots}</svg>";
    }
}
