namespace Farfield;

/// <summary>A wait that doubles with each failure in a row.</summary>
internal sealed class BackOff(double firstMs = 50, double mostMs = 2000)
{
    private double _delayMs;

    /// <summary>Counts one more failure, and gives the wait after it.</summary>
    public double NextMs() => _delayMs = Math.Clamp(_delayMs * 2, firstMs, mostMs);

    public void Reset() => _delayMs = 0;
}
