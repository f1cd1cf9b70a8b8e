using System;
using System.Numerics;
using Phalanx.Interop;

namespace Phalanx
{
    /// <summary>How a simulation is set up. It is empty unless one of the first three is set.</summary>
    public sealed class Settings
    {
        /// <summary>The size of a built-in battle to start from.</summary>
        public uint BattleUnits { get; set; }

        /// <summary>The text of a scenario to start from.</summary>
        public string? Scenario { get; set; }

        /// <summary>The number of computer players of a match on a generated map.</summary>
        public uint Bots { get; set; }

        /// <summary>How many threads a tick uses.</summary>
        public uint Threads { get; set; } = 1;

        /// <summary>What all random numbers are keyed by, or 0 for the default.</summary>
        public ulong Seed { get; set; }

        /// <summary>Whether each step is checked against a twin, which is slow and finds hidden state.</summary>
        public bool Verify { get; set; }
    }

    /// <summary>A world of objects that advances in ticks. One thread at a time may use it.</summary>
    public sealed unsafe class Simulation : Handle
    {
        /// <summary>Sets one up.</summary>
        public Simulation(Content content, Settings settings) : base(Create(content, settings))
        {
        }

        /// <summary>The handle for the functions of <see cref="Native"/>.</summary>
        public PhxSim Raw => new() { id = Id };

        /// <summary>How far it has come.</summary>
        public PhxProgress Progress
        {
            get
            {
                var now = new PhxProgress { size = (uint)sizeof(PhxProgress) };
                Check(Native.phx_sim_progress(Raw, &now));
                return now;
            }
        }

        /// <summary>Runs one tick.</summary>
        public void Step() => Check(Native.phx_sim_step(Raw));

        /// <summary>A hash of all that affects later ticks.</summary>
        public ulong Hash()
        {
            ulong hash;
            Check(Native.phx_sim_hash(Raw, &hash));
            return hash;
        }

        /// <summary>Adds a player, and gives its team.</summary>
        public byte AddPlayer(string name, uint alliance)
        {
            using var arena = new Arena();
            byte team;
            Check(Native.phx_sim_add_player(Raw, arena.Keep(name), alliance, &team));
            return team;
        }

        /// <summary>Makes an object at each of some places.</summary>
        public ObjectId[] Spawn(string template, byte team, params Vector3[] places)
        {
            using var arena = new Arena();
            var (spawns, ids) = (new PhxSpawn[places.Length], new ObjectId[places.Length]);
            var spawn = new PhxSpawn { size = (uint)sizeof(PhxSpawn), team = team, template_name = arena.Keep(template) };
            for (int index = 0; index < places.Length; index++)
            {
                *(Vector3*)spawn.position = places[index];
                spawns[index] = spawn;
            }
            fixed (ObjectId* first = ids)
            {
                Check(Native.phx_sim_spawn(Raw, arena.Keep(spawns), (nuint)spawns.Length, (ulong*)first));
            }
            return ids;
        }

        /// <summary>Gives the order that a struct is named after. Player 0 is a script.</summary>
        public void Order<T>(ReadOnlySpan<ObjectId> objects, T order, byte player = 0, bool queued = false) where T : unmanaged =>
            Give(objects, TypeOf<T>.Value(&order), player, queued);

        /// <summary>Gives an order whose fields are JSON.</summary>
        public void Order(ReadOnlySpan<ObjectId> objects, string name, string json, byte player = 0, bool queued = false)
        {
            using var arena = new Arena();
            Give(objects, new PhxValue { name = arena.Keep(name), json = arena.Keep(json) }, player, queued);
        }

        /// <summary>Sends an object a message.</summary>
        public void Send<T>(ObjectId target, T message) where T : unmanaged
        {
            PhxValue value = TypeOf<T>.Value(&message);
            Check(Native.phx_sim_send(Raw, (ulong*)&target, 1, &value));
        }

        /// <summary>Asks a question. It fills in as many answers as fit, and tells how many there are.</summary>
        public int Ask<TQuestion, TAnswer>(TQuestion question, Span<TAnswer> answers)
            where TQuestion : unmanaged where TAnswer : unmanaged
        {
            PhxValue value = TypeOf<TQuestion>.Value(&question);
            nuint count;
            fixed (TAnswer* first = answers)
            {
                Check(Native.phx_sim_ask(Raw, &value, TypeOf<TAnswer>.Code, first, (nuint)answers.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Asks a question whose fields are JSON, and gives a JSON array of answers.</summary>
        public string Ask(string name, string json)
        {
            using var arena = new Arena();
            var question = new PhxValue { name = arena.Keep(name), json = arena.Keep(json) };
            PhxBuffer answers;
            Check(Native.phx_sim_ask_json(Raw, &question, &answers));
            return Text.TakeString(answers);
        }

        /// <summary>An object's part, or with a tag the state of that module.</summary>
        public T Get<T>(ObjectId id, string? tag = null) where T : unmanaged
        {
            T value = default;
            fixed (byte* name = Text.Bytes(tag))
            {
                Check(Native.phx_sim_get(Raw, id.Bits, name, TypeOf<T>.Code, &value));
            }
            return value;
        }

        /// <summary>Starts or stops keeping the events of a name.</summary>
        public void KeepEvents(string name, bool isKept = true)
        {
            using var arena = new Arena();
            Check(Native.phx_sim_keep_events(Raw, arena.Keep(name), isKept ? (byte)1 : (byte)0));
        }

        /// <summary>
        /// Fills in the latest tick's events that a struct is named after, with their subjects, and
        /// tells how many there are. Both spans have the same length.
        /// </summary>
        public int Events<T>(Span<T> events, Span<PhxSubject> subjects) where T : unmanaged
        {
            nuint count;
            fixed (T* first = events)
            fixed (PhxSubject* who = subjects[..events.Length])
            {
                Check(Native.phx_sim_read_events(Raw, TypeOf<T>.Code, first, who, (nuint)events.Length, &count));
            }
            return (int)count;
        }

        /// <summary>Overwrites a snapshot with the present, as a team sees it, or with 0 all of it.</summary>
        public void Capture(Snapshot snapshot, byte viewpoint = 0)
        {
            nuint batches;
            Check(Native.phx_sim_capture(Raw, viewpoint, snapshot.Raw, &batches));
            snapshot.Count = (int)batches;
        }

        /// <summary>The whole state.</summary>
        public byte[] Save()
        {
            PhxBuffer save;
            Check(Native.phx_sim_save(Raw, &save));
            return Text.Take(save);
        }

        /// <summary>Replaces the whole state, and gives a line for each thing that has not carried over.</summary>
        public string Load(ReadOnlySpan<byte> save)
        {
            PhxBuffer changes;
            fixed (byte* first = save)
            {
                Check(Native.phx_sim_load(Raw, first, (nuint)save.Length, &changes));
            }
            return Text.TakeString(changes);
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.phx_sim_destroy(Raw) == Native.PHX_OK;

        private static ulong Create(Content content, Settings settings)
        {
            using var arena = new Arena();
            var wanted = new PhxSettings
            {
                size = (uint)sizeof(PhxSettings),
                battle_units = settings.BattleUnits,
                scenario_text = arena.Keep(settings.Scenario),
                bots = settings.Bots,
                threads = settings.Threads,
                seed = settings.Seed,
                verify = settings.Verify ? (byte)1 : (byte)0,
            };
            PhxSim sim;
            content.Check(Native.phx_sim_create(content.Raw, &wanted, &sim));
            return sim.id;
        }

        private void Give(ReadOnlySpan<ObjectId> objects, PhxValue order, byte player, bool queued)
        {
            fixed (ObjectId* first = objects)
            {
                var command = new PhxCommand
                {
                    size = (uint)sizeof(PhxCommand),
                    objects = (ulong*)first,
                    object_count = (nuint)objects.Length,
                    value = &order,
                    player = player,
                    queued = queued ? (byte)1 : (byte)0,
                };
                Check(Native.phx_sim_order(Raw, &command));
            }
        }
    }
}
