using System;
using System.Numerics;
using Phalanx.Interop;

namespace Phalanx
{
    /// <summary>
    /// The objects that a hook runs on, all of one template. It may read and write only the rows that
    /// are due. Only an update has more than one.
    /// </summary>
    public readonly unsafe ref struct Chunk<TParams, TState> where TParams : unmanaged where TState : unmanaged
    {
        internal Chunk(PhxChunk* raw) => Raw = raw;

        /// <summary>The chunk for the functions of <see cref="Native"/>.</summary>
        public PhxChunk* Raw { get; }

        /// <summary>The tick being run.</summary>
        public uint Tick => Raw->tick;

        /// <summary>The parameters that content gives this module.</summary>
        public ref readonly TParams Params => ref *(TParams*)Raw->@params;

        /// <summary>The rows that the hook is called for.</summary>
        public ReadOnlySpan<byte> Due => new(Raw->due, (int)Raw->due_count);

        /// <summary>The state of each row. It is empty if the state has no fields.</summary>
        public Span<TState> States => new(Raw->states, HasState ? Count : 0);

        /// <summary>Where each row is.</summary>
        public Span<Vector3> Positions => new(Raw->positions, Count);

        /// <summary>The unit vector that each faces along.</summary>
        public Span<Vector2> Headings => new(Raw->headings, Count);

        /// <summary>The objects.</summary>
        public ReadOnlySpan<ObjectId> Ids => new(Raw->ids, Count);

        /// <summary>Their owners.</summary>
        public ReadOnlySpan<byte> Teams => new(Raw->teams, Count);

        /// <summary>In the update of a class that sleeps: how many ticks each row is to sleep.</summary>
        public Span<uint> Sleeps => new(Raw->sleeps, Raw->sleeps == null ? 0 : Count);

        /// <summary>For <c>Damaged</c> and <c>Die</c>: the hit.</summary>
        public PhxHit Hit => Raw->hit == null ? default : *Raw->hit;

        private static bool HasState { get; } = Layout.Checked<TState>().Size > 0;

        private int Count => (int)Raw->count;

        /// <summary>Sends an object a message from a row.</summary>
        public void Send<T>(int row, ObjectId target, T message, uint delay = 0) where T : unmanaged
        {
            PhxValue value = TypeOf<T>.Value(&message);
            PhalanxException.Check(Native.phx_context_send(Raw->context, (nuint)row, target.Bits, delay, &value));
        }

        /// <summary>Gives an object an order from a row.</summary>
        public void Order<T>(int row, ObjectId target, T order) where T : unmanaged
        {
            PhxValue value = TypeOf<T>.Value(&order);
            PhalanxException.Check(Native.phx_context_order(Raw->context, (nuint)row, target.Bits, 0, &value, null));
        }

        /// <summary>Reports an event about a row's object.</summary>
        public void Report<T>(int row, T happened) where T : unmanaged
        {
            PhxValue value = TypeOf<T>.Value(&happened);
            PhalanxException.Check(Native.phx_context_report(Raw->context, (nuint)row, &value));
        }

        /// <summary>Hits an object, for which a row gets the credit. A null type is <c>UNRESISTABLE</c>.</summary>
        public void Hurt(int row, ObjectId target, float amount, string? damageType = null)
        {
            fixed (byte* name = Text.Bytes(damageType))
            {
                PhalanxException.Check(Native.phx_context_hit(Raw->context, (nuint)row, target.Bits, amount, name));
            }
        }

        /// <summary>Writes the nearest enemy within a range of each row that is due, or none.</summary>
        public void NearestEnemies(float range, Span<ObjectId> enemies)
        {
            fixed (ObjectId* first = enemies[..Count])
            {
                PhalanxException.Check(Native.phx_context_nearest_enemies(Raw->context, Raw->positions, range, (ulong*)first));
            }
        }

        /// <summary>64 random bits for a row, which are the same on every machine.</summary>
        public ulong Random(int row)
        {
            ulong bits;
            PhalanxException.Check(Native.phx_context_random(Raw->context, (nuint)row, &bits));
            return bits;
        }

        /// <summary>Outside an update: sets in how many ticks this module of a row next updates.</summary>
        public void Sleep(int row, uint ticks) => PhalanxException.Check(Native.phx_context_sleep(Raw->context, (nuint)row, ticks));

        /// <summary>Removes a row's object at the end of the tick.</summary>
        public void Remove(int row) => PhalanxException.Check(Native.phx_context_remove(Raw->context, (nuint)row));
    }
}
