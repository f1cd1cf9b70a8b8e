using System;
using System.Numerics;
using Phalanx;
using Phalanx.Interop;

/// <summary>A class in C#, which bites the nearest enemy, and a check that it does.</summary>
internal static class Leeches
{
    private const string Ini = @"
Object Leech
  Behavior = Leech Mouth
    Bite = 4
    Pause = 100
  End
End
Object Ox
  Body = ActiveBody Body
    MaxHealth = 100
  End
End";

    private static ModuleClass<Habits, Memory> Leech() => new ModuleClass<Habits, Memory>("Leech")
    {
        Defaults = new Habits { Bite = 1, Pause = new Ticks(1) },
        Flags = Native.PHX_CLASS_SLEEPS,
        Update = chunk =>
        {
            Span<ObjectId> prey = stackalloc ObjectId[chunk.Ids.Length];
            chunk.NearestEnemies(50, prey);
            foreach (int row in chunk.Due)
            {
                ref Memory memory = ref chunk.States[row];
                if (prey[row].Bits != Native.PHX_NO_OBJECT && !memory.IsFasting)
                {
                    chunk.Hurt(row, prey[row], chunk.Params.Bite);
                    chunk.Report(row, new Bit { Victim = prey[row] });
                    memory.Bites++;
                }
                chunk.Sleeps[row] = chunk.Params.Pause.Count;
            }
        },
    }.Obeys((Chunk<Habits, Memory> chunk, in Fast order) =>
    {
        chunk.States[0].IsFasting = order.IsOn ? true : throw new InvalidOperationException("it is too late");
        return Native.PHX_REPLY_DONE;
    });

    internal static void Check()
    {
        using var registry = new Registry();
        registry.AddClass(Leech());
        registry.Add<Bit>(Role.Event);
        registry.Add<Fast>(Role.Order);
        using Content content = registry.Load(Layer.Files(("pond.ini", Ini)));
        using var sim = new Simulation(content, new Settings { Threads = 2, Verify = true });
        ObjectId[] leeches = sim.Spawn("Leech", sim.AddPlayer("leeches", 1), new Vector3(100, 100, 0));
        ObjectId ox = sim.Spawn("Ox", sim.AddPlayer("oxen", 2), new Vector3(120, 100, 0))[0];
        sim.KeepEvents("Bit");
        for (int tick = 0; tick < 7; tick++)
        {
            sim.Step();
        }
        var (bites, subjects) = (new Bit[1], new PhxSubject[1]);
        Expect(sim.Events<Bit>(bites, subjects) == 1 && bites[0].Victim.Bits == ox.Bits, "the bite is reported");
        Expect(sim.Get<Health>(ox).Current == 88 && sim.Get<Memory>(leeches[0], "Mouth").Bites == 3, "it bites every third tick");
        Expect(sim.Ask("Players", "{}").Contains("oxen"), "questions are answered");

        byte[] save = sim.Save();
        sim.Order(leeches, new Fast { IsOn = true });
        for (int tick = 0; tick < 7; tick++)
        {
            sim.Step();
        }
        using var snapshot = new Snapshot();
        sim.Capture(snapshot);
        Expect(snapshot[1].Column<float>("health")[0] == 0.88f, "it obeys");
        Expect(sim.Load(save).Length == 0 && !sim.Get<Memory>(leeches[0], "Mouth").IsFasting, "its state is saved");

        sim.Order(leeches, "Fast", "{\"is_on\": false}");
        Expect(Fails(sim.Step, "it is too late"), "an exception stops the simulation");
        sim.Dispose();
        Expect(Fails(sim.Step, "stale"), "a disposed handle throws");
    }

    private static bool Fails(Action work, string message)
    {
        try
        {
            work();
            return false;
        }
        catch (PhalanxException error)
        {
            return error.Message.Contains(message);
        }
    }

    private static void Expect(bool holds, string what) => _ = holds ? 0 : throw new InvalidOperationException($"it is not so that {what}");

    private struct Habits
    {
        public float Bite;
        public Ticks Pause;
    }

    private struct Memory
    {
        public bool IsFasting;
        public uint Bites;
    }

    private struct Bit
    {
        public ObjectId Victim;
    }

    private struct Fast
    {
        public bool IsOn;
    }

    /// <summary>The engine's part. The library fills it in.</summary>
    private struct Health
    {
        public float Current;
    }
}
