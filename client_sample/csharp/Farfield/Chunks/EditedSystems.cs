namespace Farfield;

/// <summary>Lays a chunk's edits over its systems, by the steps in docs/protocol.md.</summary>
internal static class EditedSystems
{
    public static IEnumerable<StarSystem> Of(Chunk chunk)
    {
        ILookup<string, WorldObject> members = chunk.Edited.Values
            .Where(thing => thing.Body is not null && thing.System is null)
            .ToLookup(thing => thing.Star);
        return chunk.Parts
            .SelectMany(part => part.Systems)
            .Where(system => !chunk.Edited.ContainsKey(system.Id))
            .Concat(chunk.Edited.Values
                .Where(thing => thing.System is not null && !thing.Gone)
                .Select(thing => thing.System))
            .Select(system => members.Contains(system.Id)
                ? members[system.Id].Aggregate(system.Clone(), Apply)
                : system);
    }

    // An edited body or site takes the place of the generated one, and a created object is added.
    private static StarSystem Apply(StarSystem system, WorldObject member)
    {
        Body body = BodyOf(member);
        if (body.Role == "object")
        {
            if (!body.Gone)
            {
                Insert(body, system.Objects);
            }
            return system;
        }
        foreach (RepeatedField<Body> list in system.Lists())
        {
            if (list.FirstOrDefault(other => other.Id == body.Id) is not { } generated)
            {
                continue;
            }
            if (!body.Gone)
            {
                list[list.IndexOf(generated)] = body;
                continue;
            }
            list.Remove(generated);
            // Nothing goes round a site, so it leaves no empty point.
            if (body.Role != "site")
            {
                Insert(body, system.Destroyed);
            }
        }
        return system;
    }

    private static Body BodyOf(WorldObject member) => new(member.Body)
    {
        Id = member.Id,
        Name = member.Name,
        Revision = member.Revision,
        Owner = member.Owner,
        Gone = member.Gone,
        Guests = { member.Guests },
        Traits = { member.Traits },
        Properties = { member.Properties },
    };

    private static void Insert(Body body, RepeatedField<Body> sorted) =>
        sorted.Insert(sorted.Count(other => string.CompareOrdinal(other.Id, body.Id) < 0), body);
}
