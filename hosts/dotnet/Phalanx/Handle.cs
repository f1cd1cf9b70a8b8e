using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;
using Phalanx.Interop;

namespace Phalanx
{
    /// <summary>A call of the library has failed.</summary>
    public sealed class PhalanxException : Exception
    {
        private PhalanxException(int status, string message) : base(message) => Status = status;

        /// <summary>One of the <c>PHX_ERROR_</c> numbers.</summary>
        public int Status { get; }

        /// <summary>Throws unless a function of <see cref="Native"/> has succeeded.</summary>
        public static unsafe void Check(int status)
        {
            if (status != Native.PHX_OK)
            {
                throw new PhalanxException(status, Text.Read(Native.phx_last_error()));
            }
        }
    }

    /// <summary>An object of the library's. Using one that is disposed of throws.</summary>
    public abstract class Handle : SafeHandle
    {
        private protected Handle(ulong id) : base(IntPtr.Zero, true) => Id = id;

        /// <inheritdoc/>
        public override bool IsInvalid => Id == 0;

        // The number does not fit an IntPtr everywhere.
        private protected ulong Id { get; }

        /// <summary>Also keeps this from being finalized during the call.</summary>
        internal void Check(int status)
        {
            PhalanxException.Check(status);
            GC.KeepAlive(this);
        }
    }

    internal static unsafe class Text
    {
        /// <summary>UTF-8 with a zero after it, or null, which <c>fixed</c> makes a null pointer.</summary>
        internal static byte[]? Bytes(string? text) => text == null ? null : Encoding.UTF8.GetBytes(text + "\0");

        internal static string Read(byte* text) => Marshal.PtrToStringUTF8((IntPtr)text) ?? "";

        /// <summary>The contents of a buffer, which is then destroyed.</summary>
        internal static byte[] Take(PhxBuffer buffer)
        {
            byte* data;
            nuint length;
            PhalanxException.Check(Native.phx_buffer_data(buffer, &data, &length));
            byte[] bytes = new ReadOnlySpan<byte>(data, checked((int)length)).ToArray();
            PhalanxException.Check(Native.phx_buffer_destroy(buffer));
            return bytes;
        }

        internal static string TakeString(PhxBuffer buffer) => Encoding.UTF8.GetString(Take(buffer));
    }

    /// <summary>Copies that the library can point into, until this is disposed of.</summary>
    internal sealed unsafe class Arena : IDisposable
    {
        private readonly List<GCHandle> pins = new();

        internal T* Keep<T>(T[]? items) where T : unmanaged
        {
            if (items == null || items.Length == 0)
            {
                return null;
            }
            // An array of bytes can always be pinned.
            pins.Add(GCHandle.Alloc(MemoryMarshal.AsBytes<T>(items).ToArray(), GCHandleType.Pinned));
            return (T*)pins[^1].AddrOfPinnedObject();
        }

        internal byte* Keep(string? text) => Keep(Text.Bytes(text));

        public void Dispose() => pins.ForEach(pin => pin.Free());
    }
}
