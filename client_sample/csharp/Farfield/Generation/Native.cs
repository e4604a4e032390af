using System.Runtime.InteropServices;
using System.Text;

namespace Farfield.Generation;

/// <summary>farfield/generate.h. Text goes in as UTF-8 with a 0 after it.</summary>
internal static unsafe class Native
{
    /// <summary>The FF_VERSION that this was written for.</summary>
    public const uint Version = 1;

    private const string Library = "farfield-generate";

    /// <summary>That of the library. Throws if it is not there, or is too old.</summary>
    public static uint Load()
    {
        try
        {
            uint version = ff_version();
            return version >= Version ? version : throw new FarfieldException(
                ErrorCode.Unsupported, $"{Library} is version {version}, and {Version} is needed");
        }
        catch (Exception cause) when (cause is TypeLoadException or BadImageFormatException)
        {
            const string Why = $"the native library {Library} cannot be loaded: put it by the game";
            throw new FarfieldException(ErrorCode.Unsupported, Why, cause);
        }
    }

    public static void Check(int status)
    {
        if (status != 0)
        {
            ErrorCode code = status switch
            {
                1 => ErrorCode.InvalidArgument,
                2 => ErrorCode.NotFound,
                3 or 5 => ErrorCode.TooLarge,
                4 => ErrorCode.Unsupported,
                _ => ErrorCode.Internal,
            };
            throw new FarfieldException(code, Text(ff_last_error()));
        }
    }

    public static byte[]? Utf8(string? text) => text switch
    {
        null => null,
        _ when text.Contains('\0') => throw FarfieldException.Invalid("text may hold no NUL"),
        _ => Encoding.UTF8.GetBytes(text + '\0'),
    };

    public static string Text(IntPtr utf8) => Marshal.PtrToStringUTF8(utf8) ?? "";

    [DllImport(Library)]
    public static extern nuint ff_table_rows(IntPtr table);

    [DllImport(Library)]
    public static extern nuint ff_table_columns(IntPtr table);

    [DllImport(Library)]
    public static extern IntPtr ff_table_column_name(IntPtr table, nuint column);

    [DllImport(Library)]
    public static extern ColumnType ff_table_column_type(IntPtr table, IntPtr name);

    [DllImport(Library)]
    public static extern void* ff_table_column(IntPtr table, IntPtr name, ColumnType type);

    [DllImport(Library)]
    public static extern void ff_table_free(IntPtr table);

    [DllImport(Library)]
    public static extern int ff_world_from_seed(byte[]? seed, uint generators, out IntPtr world);

    [DllImport(Library)]
    public static extern int ff_world_from_recipe(byte* recipe, nuint size, out IntPtr world);

    [DllImport(Library)]
    public static extern void ff_world_free(IntPtr world);

    [DllImport(Library)]
    public static extern int ff_world_info(Handle world, out IntPtr table);

    [DllImport(Library)]
    public static extern int ff_stars(
        Handle world, byte[]? centre, double radiusLy, double least, uint flags, out IntPtr table);

    [DllImport(Library)]
    public static extern int ff_objects(
        Handle world, byte[]? what, byte[]? centre, double radiusLy, out IntPtr table);

    [DllImport(Library)]
    public static extern int ff_system(Handle world, byte[]? star, out IntPtr table);

    [DllImport(Library)]
    public static extern int ff_planet_open(Handle world, byte[]? id, out IntPtr planet);

    [DllImport(Library)]
    public static extern void ff_planet_free(IntPtr planet);

    [DllImport(Library)]
    public static extern int ff_planet_info(Handle planet, out IntPtr table);

    [DllImport(Library)]
    public static extern int ff_palette(Handle planet, byte[]? what, out IntPtr table);

    [DllImport(Library)]
    public static extern int ff_tiles(
        Handle planet, int x, int y, int width, int height, out IntPtr table);

    [DllImport(Library)]
    public static extern int ff_places(
        Handle planet, int x, int y, int width, int height, out IntPtr table);

    [DllImport(Library)]
    public static extern int ff_globe_patch(
        Handle planet, uint face, uint level, uint x, uint y, out IntPtr table);

    [DllImport(Library)]
    public static extern int ff_stream_open(out IntPtr stream);

    [DllImport(Library)]
    public static extern void ff_stream_free(IntPtr stream);

    [DllImport(Library)]
    public static extern int ff_stream_expand(
        Handle stream, byte[] generate, nuint size, out byte* messages, out nuint messagesSize);

    [DllImport(Library)]
    private static extern uint ff_version();

    [DllImport(Library)]
    private static extern IntPtr ff_last_error();

    /// <summary>It is freed once, and never during a call.</summary>
    internal sealed class Handle : SafeHandle
    {
        private readonly Action<IntPtr> _free;

        public Handle(IntPtr opened, Action<IntPtr> free)
            : base(IntPtr.Zero, ownsHandle: true)
        {
            _free = free;
            SetHandle(opened);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            _free(handle);
            return true;
        }
    }
}
