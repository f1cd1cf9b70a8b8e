using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Text.RegularExpressions;
using Phalanx.Interop;

namespace Phalanx
{
    /// <summary>An object's id. The default is the first object's, and not <see cref="None"/>.</summary>
    public readonly struct ObjectId
    {
        /// <summary>No object has this id.</summary>
        public static readonly ObjectId None = new(Native.PHX_NO_OBJECT);

        /// <summary>The id as the command's JSON has it.</summary>
        public readonly ulong Bits;

        /// <summary>The id with these bits.</summary>
        public ObjectId(ulong bits) => Bits = bits;
    }

    /// <summary>A duration. Content gives it in milliseconds.</summary>
    public readonly struct Ticks
    {
        /// <summary>How many ticks it is.</summary>
        public readonly uint Count;

        /// <summary>So many ticks.</summary>
        public Ticks(uint count) => Count = count;
    }

    /// <summary>The name that the library knows a struct or a field by, where its own will not do.</summary>
    [AttributeUsage(AttributeTargets.Struct | AttributeTargets.Field)]
    public sealed class NamedAttribute : Attribute
    {
        /// <summary>Gives it a name.</summary>
        public NamedAttribute(string name) => Name = name;

        /// <summary>The name.</summary>
        public string Name { get; }
    }

    /// <summary>Makes a <c>uint</c> field the number of a name, such as a <c>template</c>.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class DomainAttribute : Attribute
    {
        /// <summary>Gives it a domain.</summary>
        public DomainAttribute(string name) => Name = name;

        /// <summary>The domain.</summary>
        public string Name { get; }
    }

    /// <summary>The library's number for a struct, whose fields are described by reflection.</summary>
    internal static unsafe class TypeOf<T> where T : unmanaged
    {
        private static uint code;

        internal static uint Code => code != 0 ? code : code = Layout.Checked<T>().Code;

        internal static PhxValue Value(T* data) => new() { value_type = Code, data = data };
    }

    /// <summary>Where the fields of a sequential struct lie. <c>MaxSpeed</c> is stored as <c>max_speed</c>.</summary>
    internal sealed unsafe class Layout
    {
        private static readonly Dictionary<Type, Layout> Basic = new()
        {
            [typeof(bool)] = new(Native.PHX_TYPE_BOOL, 1, 1),
            [typeof(sbyte)] = new(Native.PHX_TYPE_I8, 1, 1),
            [typeof(byte)] = new(Native.PHX_TYPE_U8, 1, 1),
            [typeof(short)] = new(Native.PHX_TYPE_I16, 2, 2),
            [typeof(ushort)] = new(Native.PHX_TYPE_U16, 2, 2),
            [typeof(int)] = new(Native.PHX_TYPE_I32, 4, 4),
            [typeof(uint)] = new(Native.PHX_TYPE_U32, 4, 4),
            [typeof(long)] = new(Native.PHX_TYPE_I64, 8, 8),
            [typeof(ulong)] = new(Native.PHX_TYPE_U64, 8, 8),
            [typeof(float)] = new(Native.PHX_TYPE_F32, 4, 4),
            [typeof(double)] = new(Native.PHX_TYPE_F64, 8, 8),
            [typeof(Vector2)] = new(Native.PHX_TYPE_VEC2, 8, 4),
            [typeof(Vector3)] = new(Native.PHX_TYPE_VEC3, 12, 4),
            [typeof(Ticks)] = new(Native.PHX_TYPE_TICKS, 4, 4),
            [typeof(ObjectId)] = new(Native.PHX_TYPE_ID, 8, 8),
        };

        private readonly List<(FieldInfo Field, uint Code, int Offset)> members = new();
        private int align = 1;

        private Layout(uint code, int size, int align) => (Code, Size, this.align) = (code, size, align);

        internal uint Code { get; private set; }

        internal int Size { get; private set; }

        internal static Layout Checked<T>() where T : unmanaged
        {
            Layout layout = Of(typeof(T));
            return Math.Max(layout.Size, 1) == sizeof(T) ? layout : throw Unfit(typeof(T));
        }

        /// <summary>As keys of content, the fields keep their capitals.</summary>
        internal PhxField[] Fields(Arena arena, bool areKeys)
        {
            string NameOf(FieldInfo field) => field.GetCustomAttribute<NamedAttribute>()?.Name
                ?? (areKeys ? field.Name : Regex.Replace(field.Name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant());
            return members.Select(it => new PhxField { name = arena.Keep(NameOf(it.Field)), field_type = it.Code, offset = (nuint)it.Offset }).ToArray();
        }

        private static Layout Of(Type type)
        {
            if (Basic.TryGetValue(type.IsEnum ? Enum.GetUnderlyingType(type) : type, out Layout? basic))
            {
                return basic;
            }
            if (type.IsPrimitive || !type.IsLayoutSequential)
            {
                throw Unfit(type);
            }
            using var arena = new Arena();
            var layout = new Layout(0, 0, 1);
            const BindingFlags all = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
            foreach (FieldInfo field in type.GetFields(all).OrderBy(it => it.MetadataToken))
            {
                Layout member = Of(field.FieldType);
                uint code = member.Code;
                if (field.GetCustomAttribute<DomainAttribute>() is { } domain)
                {
                    PhalanxException.Check(code == Native.PHX_TYPE_U32 ? Native.phx_type_name(arena.Keep(domain.Name), &code) : throw Unfit(type));
                }
                int offset = RoundUp(layout.Size, member.align);
                layout.members.Add((field, code, offset));
                (layout.Size, layout.align) = (offset + Math.Max(member.Size, 1), Math.Max(layout.align, member.align));
            }
            layout.Size = RoundUp(layout.Size, layout.align);

            uint described;
            byte* name = arena.Keep(type.GetCustomAttribute<NamedAttribute>()?.Name ?? type.Name);
            PhxField[] fields = layout.Fields(arena, false);
            PhalanxException.Check(Native.phx_type_struct(name, (nuint)layout.Size, arena.Keep(fields), (nuint)fields.Length, &described));
            layout.Code = described;
            return layout;
        }

        private static int RoundUp(int size, int align) => (size + align - 1) / align * align;

        private static ArgumentException Unfit(Type type) =>
            new($"{type} must be a sequential struct of numbers, vectors, ids, ticks and such structs");
    }
}
