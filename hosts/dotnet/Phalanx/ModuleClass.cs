using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Phalanx.Interop;

namespace Phalanx
{
    /// <summary>A module class in C#. Its hooks run on several threads at once, and may keep no state of their own.</summary>
    public abstract unsafe class ModuleClass
    {
        // A compiler that works ahead of time can only call back into static methods.
        private static readonly Callback[] Callbacks = { OnCreate, OnUpdate, OnDamaged, OnDie, OnHandler };

        private protected ModuleClass()
        {
        }

        private protected delegate void RawHook(PhxChunk* chunk);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate int Callback(PhxChunk* chunk);

        internal abstract int AddTo(PhxRegistry registry);

        /// <summary>Sets the create, update, damaged and die hooks.</summary>
        private protected static void SetHooks(ref PhxClass described, params RawHook?[] hooks)
        {
            IntPtr Entry(int index) => hooks[index] == null ? IntPtr.Zero : Marshal.GetFunctionPointerForDelegate(Callbacks[index]);
            described.user = Lasting(hooks);
            (described.create, described.update, described.damaged, described.die) = (Entry(0), Entry(1), Entry(2), Entry(3));
        }

        private protected static PhxHandler Handler(uint type, RawHook hook) =>
            new() { value_type = type, hook = Marshal.GetFunctionPointerForDelegate(Callbacks[4]), user = Lasting(new[] { hook }) };

        private static void* Lasting(RawHook?[] hooks) => (void*)GCHandle.ToIntPtr(GCHandle.Alloc(hooks));

        private static int Run(PhxChunk* chunk, void* hooks, int index)
        {
            try
            {
                ((RawHook[])GCHandle.FromIntPtr((IntPtr)hooks).Target)[index](chunk);
                return Native.PHX_OK;
            }
            catch (Exception error)
            {
                fixed (byte* message = Text.Bytes(error.ToString()))
                {
                    return Native.phx_fail(message);
                }
            }
        }

        [MonoPInvokeCallback(typeof(Callback))]
        private static int OnCreate(PhxChunk* chunk) => Run(chunk, chunk->user, 0);

        [MonoPInvokeCallback(typeof(Callback))]
        private static int OnUpdate(PhxChunk* chunk) => Run(chunk, chunk->user, 1);

        [MonoPInvokeCallback(typeof(Callback))]
        private static int OnDamaged(PhxChunk* chunk) => Run(chunk, chunk->user, 2);

        [MonoPInvokeCallback(typeof(Callback))]
        private static int OnDie(PhxChunk* chunk) => Run(chunk, chunk->user, 3);

        [MonoPInvokeCallback(typeof(Callback))]
        private static int OnHandler(PhxChunk* chunk) => Run(chunk, chunk->handler_user, 0);

        /// <summary>Such compilers know it by its name.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => Type = type;

            public Type Type { get; }
        }
    }

    /// <summary>A class whose keys in content are the fields of one struct, and whose state is another.</summary>
    public sealed unsafe class ModuleClass<TParams, TState> : ModuleClass where TParams : unmanaged where TState : unmanaged
    {
        private readonly string name;
        private readonly List<PhxHandler> hears = new(), obeys = new();

        /// <summary>A class with no hooks yet.</summary>
        public ModuleClass(string name) => this.name = name;

        /// <summary>Works on a chunk. An exception stops the simulation with an error.</summary>
        public delegate void Hook(Chunk<TParams, TState> chunk);

        /// <summary>Takes a message to the chunk's one row.</summary>
        public delegate void Listener<T>(Chunk<TParams, TState> chunk, in T message);

        /// <summary>Takes an order, and gives a <c>PHX_REPLY_</c> number.</summary>
        public delegate uint Obeyer<T>(Chunk<TParams, TState> chunk, in T order);

        /// <summary>The value of each key that content leaves out.</summary>
        public TParams Defaults { get; set; }

        /// <summary><c>PHX_CLASS_</c> bits.</summary>
        public uint Flags { get; set; }

        /// <summary>Runs once for each new object.</summary>
        public Hook? Create { get; set; }

        /// <summary>Runs in every tick, or whenever a row's sleep is over.</summary>
        public Hook? Update { get; set; }

        /// <summary>Runs for each hit that the body does not ignore.</summary>
        public Hook? Damaged { get; set; }

        /// <summary>Runs as an object dies.</summary>
        public Hook? Die { get; set; }

        /// <summary>Has it hear the message that a struct is named after.</summary>
        public ModuleClass<TParams, TState> Hears<T>(Listener<T> hook) where T : unmanaged
        {
            hears.Add(Handler(TypeOf<T>.Code, chunk => hook(new(chunk), in *(T*)chunk->message)));
            return this;
        }

        /// <summary>Has it take the order that a struct is named after.</summary>
        public ModuleClass<TParams, TState> Obeys<T>(Obeyer<T> hook) where T : unmanaged
        {
            obeys.Add(Handler(TypeOf<T>.Code, chunk => chunk->answer->kind = hook(new(chunk), in *(T*)chunk->message)));
            return this;
        }

        internal override int AddTo(PhxRegistry registry)
        {
            static RawHook? Raw(Hook? hook) => hook == null ? null : new RawHook(chunk => hook(new(chunk)));
            using var arena = new Arena();
            var (state, defaults) = (Layout.Checked<TState>(), Defaults);
            var (keys, members) = (Layout.Checked<TParams>().Fields(arena, true), state.Fields(arena, false));
            var described = new PhxClass
            {
                size = (uint)sizeof(PhxClass),
                name = arena.Keep(name),
                flags = Flags,
                params_size = (nuint)sizeof(TParams),
                default_params = &defaults,
                @params = arena.Keep(keys),
                param_count = (nuint)keys.Length,
                state_size = (nuint)state.Size,
                state = arena.Keep(members),
                state_count = (nuint)members.Length,
                hears = arena.Keep(hears.ToArray()),
                hear_count = (nuint)hears.Count,
                obeys = arena.Keep(obeys.ToArray()),
                obey_count = (nuint)obeys.Count,
            };
            SetHooks(ref described, Raw(Create), Raw(Update), Raw(Damaged), Raw(Die));
            return Native.phx_registry_add_class(registry, &described);
        }
    }
}
