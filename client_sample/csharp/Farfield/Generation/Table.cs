namespace Farfield.Generation;

public enum ColumnType
{
    None,
    Bytes,
    Integers,
    Floats,
    Doubles,
    Texts,
}

/// <summary>
/// Columns of equal length, by the names in farfield/generate.h. They are copies, so a table needs
/// no disposing.
/// </summary>
public sealed class Table
{
    private readonly Dictionary<string, (ColumnType Type, Array Values)> _columns = [];

    private Table(IntPtr table)
    {
        Rows = (int)Native.ff_table_rows(table);
        for (nuint i = 0; i < Native.ff_table_columns(table); ++i)
        {
            IntPtr name = Native.ff_table_column_name(table, i);
            ColumnType type = Native.ff_table_column_type(table, name);
            // A later library may have columns of other types.
            if (Copy(table, name, type) is { } values)
            {
                _columns[Native.Text(name)] = (type, values);
            }
        }
    }

    public int Rows { get; }

    public IReadOnlyCollection<string> Columns => _columns.Keys;

    public ColumnType TypeOf(string column) => _columns.GetValueOrDefault(column).Type;

    public ReadOnlySpan<byte> Bytes(string column) => (byte[])Find(column, ColumnType.Bytes);

    public ReadOnlySpan<int> Integers(string column) => (int[])Find(column, ColumnType.Integers);

    public ReadOnlySpan<float> Floats(string column) => (float[])Find(column, ColumnType.Floats);

    public ReadOnlySpan<double> Doubles(string column) =>
        (double[])Find(column, ColumnType.Doubles);

    public ReadOnlySpan<string> Texts(string column) => (string[])Find(column, ColumnType.Texts);

    /// <summary>From what a call returned. It frees the library's table.</summary>
    internal static Table Take(int status, IntPtr table)
    {
        Native.Check(status);
        try
        {
            return new(table);
        }
        finally
        {
            Native.ff_table_free(table);
        }
    }

    private unsafe Array? Copy(IntPtr table, IntPtr name, ColumnType type)
    {
        void* values = Native.ff_table_column(table, name, type);
        T[] Copied<T>() => new ReadOnlySpan<T>(values, Rows).ToArray();
        return type switch
        {
            ColumnType.Bytes => Copied<byte>(),
            ColumnType.Integers => Copied<int>(),
            ColumnType.Floats => Copied<float>(),
            ColumnType.Doubles => Copied<double>(),
            ColumnType.Texts => Array.ConvertAll(Copied<IntPtr>(), Native.Text),
            _ => null,
        };
    }

    private Array Find(string column, ColumnType type) => TypeOf(column) switch
    {
        var found when found == type => _columns[column].Values,
        ColumnType.None => throw new FarfieldException(
            ErrorCode.NotFound,
            $"there is no column \"{column}\" among {string.Join(", ", Columns)}"),
        var found => throw FarfieldException.Invalid($"\"{column}\" has {found}, not {type}"),
    };
}
