namespace Farfield;

/// <summary>Keeps a token at hand.</summary>
internal sealed class Tokens(string first, Func<Task<string>>? source, Events events)
{
    private const double RetryMs = 2000;

    private Task<string>? _asking;
    private double _dueMs = source is not null && first.Length == 0 ? 0 : double.PositiveInfinity;

    public string Current { get; private set; } = first;

    /// <summary>
    /// Otherwise there is no use in connecting until the source has given another.
    /// </summary>
    public bool Usable { get; private set; } = source is null || first.Length > 0;

    public void Set(string token) => (Current, Usable) = (token, true);

    /// <summary>The server has taken the token, which lasts this much longer.</summary>
    public void Accepted(double leftMs, double nowMs) => _dueMs = nowMs + leftMs * 0.75;

    /// <summary>Returns whether another can be had.</summary>
    public bool Refused()
    {
        (Usable, _dueMs) = (false, 0);
        return source is not null;
    }

    /// <summary>
    /// Asks the source if it is time, and then now and again until one is accepted.
    /// </summary>
    public void Refresh(double nowMs)
    {
        if (source is not null && _asking is null && nowMs >= _dueMs)
        {
            _asking = Ask(source);
        }
    }

    /// <summary>Takes the source's answer, if that has come.</summary>
    public void Collect(double nowMs)
    {
        if (_asking is not { IsCompleted: true } answer)
        {
            return;
        }
        (_asking, _dueMs) = (null, nowMs + RetryMs);
        try
        {
            Set(answer.GetAwaiter().GetResult() ?? throw new InvalidDataException("it was null"));
        }
        catch (Exception cause)
        {
            string why = $"no token could be had: {cause.Message}";
            events.TellError(new(ErrorCode.Unauthenticated, why, cause));
        }
    }

    private static Task<string> Ask(Func<Task<string>> source)
    {
        try
        {
            return source();
        }
        catch (Exception cause)
        {
            return Task.FromException<string>(cause);
        }
    }
}
