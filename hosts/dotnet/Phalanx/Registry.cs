using System;
using System.Collections.Generic;
using System.Linq;
using System.Text;
using Phalanx.Interop;

namespace Phalanx
{
    /// <summary>What one of the game's structs is used as.</summary>
    public enum Role
    {
        /// <summary>It is sent to an object.</summary>
        Message = Native.PHX_ROLE_MESSAGE,
        /// <summary>It is reported to the game.</summary>
        Event = Native.PHX_ROLE_EVENT,
        /// <summary>It is given to objects.</summary>
        Order = Native.PHX_ROLE_ORDER,
    }

    /// <summary>The module classes and other types that content can use.</summary>
    public sealed unsafe class Registry : Handle
    {
        /// <summary>A registry with the standard classes.</summary>
        public Registry() : base(Create())
        {
        }

        /// <summary>The handle for the functions of <see cref="Native"/>.</summary>
        public PhxRegistry Raw => new() { id = Id };

        /// <summary>Adds a class, which then lasts as long as the program.</summary>
        public void AddClass(ModuleClass moduleClass) => Check(moduleClass.AddTo(Raw));

        /// <summary>Adds one of the game's structs.</summary>
        public void Add<T>(Role role) where T : unmanaged
        {
            var declared = new PhxDeclaration { size = (uint)sizeof(PhxDeclaration), role = (uint)role, value_type = TypeOf<T>.Code };
            Check(Native.phx_registry_add_type(Raw, &declared));
        }

        /// <summary>Loads layers, lowest first. With none, it loads the built-in pack.</summary>
        public Content Load(params Layer[] layers)
        {
            using var arena = new Arena();
            PhxLayer[] all = layers.DefaultIfEmpty(Layer.BuiltIn).Select(layer => layer.Describe(arena)).ToArray();
            PhxContent content;
            Check(Native.phx_content_load(Raw, arena.Keep(all), (nuint)all.Length, &content));
            return new Content(content);
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.phx_registry_destroy(Raw) == Native.PHX_OK;

        private static ulong Create()
        {
            if (Native.phx_abi_version() != Native.PHX_ABI_VERSION)
            {
                throw new NotSupportedException("the library is of another version than these bindings");
            }
            PhxRegistry registry;
            PhalanxException.Check(Native.phx_registry_create(&registry));
            return registry.id;
        }
    }

    /// <summary>One layer of content.</summary>
    public sealed unsafe class Layer
    {
        /// <summary>The built-in pack.</summary>
        public static readonly Layer BuiltIn = new(null, Array.Empty<(string, string)>());

        private readonly string? folder;
        private readonly IReadOnlyList<(string Name, string Text)> files;

        private Layer(string? folder, IReadOnlyList<(string, string)> files) => (this.folder, this.files) = (folder, files);

        /// <summary>The files in a folder.</summary>
        public static Layer Folder(string path) => new(path, Array.Empty<(string, string)>());

        /// <summary>Files in memory, each with its path in the layer.</summary>
        public static Layer Files(params (string Name, string Text)[] files) => new(null, files);

        internal PhxLayer Describe(Arena arena)
        {
            PhxFile[] all = files.Select(file => new PhxFile
            {
                name = arena.Keep(file.Name),
                bytes = arena.Keep(file.Text),
                length = (nuint)Encoding.UTF8.GetByteCount(file.Text),
            }).ToArray();
            return new PhxLayer { size = (uint)sizeof(PhxLayer), folder = arena.Keep(folder), files = arena.Keep(all), file_count = (nuint)all.Length };
        }
    }

    /// <summary>Compiled templates and definitions, which simulations and threads can share.</summary>
    public sealed unsafe class Content : Handle
    {
        internal Content(PhxContent content) : base(content.id)
        {
        }

        /// <summary>The handle for the functions of <see cref="Native"/>.</summary>
        public PhxContent Raw => new() { id = Id };

        /// <summary>The warnings from loading.</summary>
        public string Warnings()
        {
            PhxBuffer text;
            Check(Native.phx_content_warnings(Raw, &text));
            return Text.TakeString(text);
        }

        /// <summary>The number of a name in a domain such as <c>template</c>.</summary>
        public uint Find(string domain, string name)
        {
            using var arena = new Arena();
            uint found;
            Check(Native.phx_content_find(Raw, arena.Keep(domain), arena.Keep(name), &found));
            return found;
        }

        /// <inheritdoc/>
        protected override bool ReleaseHandle() => Native.phx_content_destroy(Raw) == Native.PHX_OK;
    }
}
