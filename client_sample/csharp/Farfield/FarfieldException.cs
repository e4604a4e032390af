namespace Farfield;

/// <summary>The messages of presence, which have no answer but a refusal.</summary>
public enum Passing
{
    Publish,
    Watch,
    Signal,
}

/// <summary>A refusal, from the server or from the library's own checks.</summary>
public sealed class FarfieldException(ErrorCode code, string message, Exception? cause = null)
    : Exception(message, cause)
{
    public ErrorCode Code { get; } = code;

    /// <summary>In <see cref="Events.Error"/>: which message of presence was refused.</summary>
    public Passing? About { get; internal set; }

    /// <summary>Whether the same request may succeed later.</summary>
    public bool MayPass =>
        AsksToWait(Code) || Code is ErrorCode.Timeout or ErrorCode.Storage or ErrorCode.Internal;

    /// <summary>Nothing was done, and the same request may be sent again later.</summary>
    internal static bool AsksToWait(ErrorCode code) =>
        code is ErrorCode.Busy or ErrorCode.RateLimited;

    internal static FarfieldException Invalid(string why) => new(ErrorCode.InvalidArgument, why);

    internal static FarfieldException Malformed(string why) => new(ErrorCode.Malformed, why);
}
