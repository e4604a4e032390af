using System.Numerics;

namespace Farfield;

/// <summary>What it takes to draw a star, or a created object in space.</summary>
public readonly struct Star
{
    internal Star(Vector3 offsetLy, float temperatureK, float luminositySolar, int source)
    {
        (OffsetLy, TemperatureK, LuminositySolar) = (offsetLy, temperatureK, luminositySolar);
        Source = source;
    }

    /// <summary>From <see cref="Chunk.Corner"/>, along the world's axes.</summary>
    public Vector3 OffsetLy { get; }

    public float TemperatureK { get; }

    public float LuminositySolar { get; }

    /// <summary>
    /// Whether players made or changed it. Only then can it be other than a star.
    /// </summary>
    public bool Edited => Source < 0;

    /// <summary>Its row among the generated, or the complement of that among the edited.</summary>
    internal int Source { get; }
}
