#nullable enable
using System;
using System.Collections.Generic;
using Godot;

namespace Farfield.ForGodot;

/// <summary>Draws the stars of a connection's view, with a mesh of points for each chunk.</summary>
[GlobalClass]
public partial class StarField : Node3D
{
    private readonly Dictionary<V1.ChunkKey, (Location Corner, Node3D Node)> _meshes = new();

    [Export]
    public FarfieldConnection? Connection { get; set; }

    /// <summary>A point's colour is its star's tint.</summary>
    [Export]
    public Material Material { get; set; } = new StandardMaterial3D
    {
        ShadingMode = BaseMaterial3D.ShadingModeEnum.Unshaded,
        VertexColorUseAsAlbedo = true,
        UsePointSize = true,
        PointSize = 2,
    };

    private FarfieldConnection Source =>
        Connection ?? throw new InvalidOperationException($"{Name} has no Connection");

    public override void _EnterTree()
    {
        Source.Client.Events.Chunk += Add;
        Source.Client.Events.Dropped += Remove;
        Source.Origin.Shifted += PlaceAll;
        foreach (Chunk chunk in Source.Client.Chunks)
        {
            Add(chunk);
        }
    }

    public override void _ExitTree()
    {
        Source.Client.Events.Chunk -= Add;
        Source.Client.Events.Dropped -= Remove;
        Source.Origin.Shifted -= PlaceAll;
        foreach (Chunk chunk in Source.Client.Chunks)
        {
            Remove(chunk);
        }
    }

    private static Color ColourOf(Star star) => new Color(1, 0.6f, 0.4f).Lerp(
        new Color(0.7f, 0.8f, 1), Mathf.Clamp((star.TemperatureK - 3000) / 6000, 0, 1));

    private void Add(Chunk chunk)
    {
        Remove(chunk);
        ReadOnlySpan<Star> stars = chunk.Stars;
        if (stars.IsEmpty)
        {
            return;
        }
        var (points, colours) = (new Vector3[stars.Length], new Color[stars.Length]);
        float scale = (float)Source.Origin.Scale;
        for (int i = 0; i < stars.Length; ++i)
        {
            points[i] = Axes.Godot.ToEngine(stars[i].OffsetLy * scale).ToGodot();
            colours[i] = ColourOf(stars[i]);
        }
        var arrays = new Godot.Collections.Array();
        arrays.Resize((int)Mesh.ArrayType.Max);
        arrays[(int)Mesh.ArrayType.Vertex] = points;
        arrays[(int)Mesh.ArrayType.Color] = colours;
        var mesh = new ArrayMesh();
        mesh.AddSurfaceFromArrays(Mesh.PrimitiveType.Points, arrays);
        var node = new MeshInstance3D { Mesh = mesh, MaterialOverride = Material };
        node.Position = Source.Origin.ToEngine(chunk.Corner).ToGodot();
        _meshes[chunk.Key] = (chunk.Corner, node);
        AddChild(node);
    }

    private void Remove(Chunk chunk)
    {
        if (_meshes.Remove(chunk.Key, out var mesh))
        {
            mesh.Node.QueueFree();
        }
    }

    private void PlaceAll(System.Numerics.Vector3 shift)
    {
        foreach (var (corner, node) in _meshes.Values)
        {
            node.Position = Source.Origin.ToEngine(corner).ToGodot();
        }
    }
}
