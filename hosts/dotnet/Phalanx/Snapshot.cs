using System;
using System.Numerics;
using Phalanx.Interop;

namespace Phalanx
{
    /// <summary>
    /// The objects of one tick, as columns. Its spans point into the library's memory: they must not
    /// be used after it is captured into again, disposed of or collected.
    /// </summary>
    public sealed unsafe class Snapshot : Handle
    {
        /// <summary>An empty snapshot.</summary>
        public Snapshot() : base(Create())
        {
        }

        /// <summary>The handle for the functions of <see cref="Native"/>.</summary>
        public PhxSnapshot Raw => new() { id = Id };

        /// <summary>How many batches it has.</summary>
        public int Count { get; internal set; }

        /// <summary>The objects of one template.</summary>
        public Batch this[int index] => new(this, index);

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.phx_snapshot_destroy(Raw) == Native.PHX_OK;

        private static ulong Create()
        {
            PhxSnapshot snapshot;
            PhalanxException.Check(Native.phx_snapshot_create(&snapshot));
            return snapshot.id;
        }
    }

    /// <summary>The objects of one template in a snapshot. Nothing is copied.</summary>
    public readonly unsafe ref struct Batch
    {
        private readonly Snapshot snapshot;
        private readonly nuint index;
        private readonly PhxBatch raw;

        internal Batch(Snapshot snapshot, int index)
        {
            var found = new PhxBatch { size = (uint)sizeof(PhxBatch) };
            snapshot.Check(Native.phx_snapshot_batch(snapshot.Raw, (nuint)index, &found));
            (this.snapshot, this.index, raw) = (snapshot, (nuint)index, found);
        }

        /// <summary>The template's number, which is the same for as long as the content is.</summary>
        public int Template => (int)raw.template_index;

        /// <summary>The template's name, as a new string.</summary>
        public string TemplateName => Text.Read(raw.template_name);

        /// <summary>How many rows each column has.</summary>
        public int Count => (int)raw.count;

        /// <summary>The objects.</summary>
        public ReadOnlySpan<ObjectId> Ids => new(raw.ids, Count);

        /// <summary>Where they are. z is up.</summary>
        public ReadOnlySpan<Vector3> Positions => new(raw.positions, Count);

        /// <summary>The unit vectors that they face along.</summary>
        public ReadOnlySpan<Vector2> Headings => new(raw.headings, Count);

        /// <summary>The owners.</summary>
        public ReadOnlySpan<byte> Teams => new(raw.teams, Count);

        /// <summary>Their <c>PHX_MARK_</c> bits.</summary>
        public ReadOnlySpan<byte> Marks => new(raw.marks, Count);

        /// <summary>Any column, such as <c>health</c>. It is empty if the template has none.</summary>
        public ReadOnlySpan<T> Column<T>(string name) where T : unmanaged
        {
            void* values;
            fixed (byte* text = Text.Bytes(name))
            {
                snapshot.Check(Native.phx_snapshot_column(snapshot.Raw, index, text, (nuint)sizeof(T), &values));
            }
            return new ReadOnlySpan<T>(values, values == null ? 0 : Count);
        }

        /// <summary>
        /// Writes three rows of four floats for each object, at a share of the way from an earlier
        /// snapshot. The last column is the position.
        /// </summary>
        public void Matrices(Snapshot? earlier, float share, Span<float> matrices)
        {
            fixed (float* first = matrices[..(12 * Count)])
            {
                snapshot.Check(Native.phx_snapshot_matrices(snapshot.Raw, earlier?.Raw ?? default, index, share, first));
            }
            GC.KeepAlive(earlier);
        }
    }
}
