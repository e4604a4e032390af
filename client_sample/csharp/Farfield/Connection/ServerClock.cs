namespace Farfield;

/// <summary>
/// The server's time, from the quickest of the last few round trips. It drifts towards a new
/// reading, so that what is drawn by it does not jump.
/// </summary>
internal sealed class ServerClock
{
    private const double Drift = 0.05;
    private const double JumpMs = 250;
    private const int MostReadings = 8;

    // Newest first.
    private List<(double RoundTripMs, double OffsetMs)> _readings = [];
    private double _readAtMs;
    private double _offsetMs;
    private double _errorMs;

    /// <summary>In milliseconds since 1970; 0 before the first reading.</summary>
    public double At(double nowMs)
    {
        double most = Drift * Math.Max(nowMs - _readAtMs, 0);
        return _readings.Count == 0 ? 0 : nowMs + _offsetMs + Math.Clamp(_errorMs, -most, most);
    }

    /// <summary>The server's clock showed this at about the middle of a round trip.</summary>
    public void Read(double timeMs, double roundTripMs, double endedMs)
    {
        bool first = _readings.Count == 0;
        (_offsetMs, _readAtMs) = (At(endedMs) - endedMs, endedMs);
        var reading = (roundTripMs, timeMs + roundTripMs / 2 - endedMs);
        _readings = [reading, .. _readings.Take(MostReadings - 1)];
        double bestMs = _readings.OrderBy(each => each.RoundTripMs).First().OffsetMs;
        _errorMs = bestMs - _offsetMs;
        if (first || Math.Abs(_errorMs) > JumpMs)
        {
            (_offsetMs, _errorMs) = (bestMs, 0);
        }
    }

    /// <summary>Another node has a clock of its own.</summary>
    public void Distrust() =>
        _readings = [.. _readings.Select(each => (double.PositiveInfinity, each.OffsetMs))];
}
