using System.Text.Json;
using System.Text.Json.Nodes;
using Google.Protobuf;

namespace Farfield.Tests;

/// <summary>What a client holds and gives, as the conversations write it.</summary>
internal static class ConversationJson
{
    private static readonly JsonFormatter s_formatter =
        new(JsonFormatter.Settings.Default.WithPreserveProtoFieldNames(true));

    public static T Parse<T>(JsonNode json)
        where T : IMessage, new() => JsonParser.Default.Parse<T>(json.ToJsonString());

    public static JsonNode Json(IMessage message) => JsonNode.Parse(s_formatter.Format(message))!;

    public static JsonNode Json(FarfieldException why) =>
        Json(new Error { Code = why.Code, Message = why.Message });

    public static JsonNode Json(Entity entity)
    {
        JsonNode json = Json((IMessage)entity);
        json["facing"] = InSteps(entity.Facing.Select(angle => (double)angle));
        return json;
    }

    public static JsonNode Json(Bearing? bearing) => bearing is not var (offset, velocity, facing)
        ? []
        : new JsonObject
        {
            ["offset"] = InThousandths(offset),
            ["velocity"] = InThousandths(velocity),
            ["facing"] = InSteps([facing.Yaw, facing.Pitch, facing.Roll]),
        };

    public static JsonNode Json(Client client) => new JsonObject
    {
        ["state"] = client.State.ToString().ToLowerInvariant(),
        ["view_complete"] = client.ViewComplete,
        ["role"] = client.Welcome?.Access.Role,
        ["now_ms"] = Math.Round(client.NowMs),
        ["entities"] = List(InOrder(client.Entities).Select(seen => Json(seen.Newest()))),
        ["chunks"] = List(client.Chunks.OrderBy(NameOf, StringComparer.Ordinal).Select(Json)),
    };

    public static IEnumerable<SeenEntity> InOrder(IEnumerable<SeenEntity> entities) =>
        entities.OrderBy(NameOf, StringComparer.Ordinal);

    public static string NameOf(SeenEntity seen) => $"{seen.Player}/{seen.Id}";

    public static string NameOf(Chunk chunk) =>
        $"{chunk.Key.Tier},{chunk.Key.X},{chunk.Key.Y},{chunk.Key.Z}";

    public static JsonNode? Merged(JsonNode? usual, JsonNode? patch)
    {
        if (usual is not JsonObject || patch is not JsonObject changes)
        {
            return patch?.DeepClone();
        }
        JsonNode merged = usual.DeepClone();
        foreach (var (key, value) in changes)
        {
            merged[key] = Merged(usual[key], value);
        }
        return merged;
    }

    public static JsonNode? Filled(JsonNode? json, Dictionary<string, JsonNode> variables) =>
        json switch
        {
            JsonObject fields => new JsonObject(
                fields.Select(it => KeyValuePair.Create(it.Key, Filled(it.Value, variables)))),
            JsonArray items => List(items.Select(item => Filled(item, variables))),
            _ => (VariableIn(json) is { } name ? variables[name] : json)?.DeepClone(),
        };

    public static bool Matches(JsonNode? wanted, JsonNode? got, Dictionary<string, JsonNode> known)
    {
        if (got is not null && VariableIn(wanted) is { } name)
        {
            if (!known.Values.Any(value => JsonNode.DeepEquals(value, got)))
            {
                known.TryAdd(name, got);
            }
            return JsonNode.DeepEquals(known.GetValueOrDefault(name), got);
        }
        return (wanted, got) switch
        {
            (JsonObject a, JsonObject b) => a.All(it => Matches(it.Value, b[it.Key], known)),
            (JsonArray a, JsonArray b) =>
                a.Count == b.Count && a.Zip(b).All(it => Matches(it.First, it.Second, known)),
            _ when wanted?.GetValueKind() == JsonValueKind.Number =>
                got?.GetValueKind() == JsonValueKind.Number
                && wanted.Deserialize<double>() == got.Deserialize<double>(),
            _ => JsonNode.DeepEquals(wanted, got),
        };
    }

    private static string? VariableIn(JsonNode? json) =>
        json is JsonValue value && value.TryGetValue(out string? text) && text.StartsWith('$')
            ? text
            : null;

    private static JsonNode Json(Chunk chunk) => new JsonObject
    {
        ["key"] = NameOf(chunk),
        ["revision"] = $"{chunk.Revision}",
        ["stars"] = chunk.Stars.Length,
        ["objects"] = List(chunk.Edited
            .OrderBy(it => it.Key, StringComparer.Ordinal)
            .Select(it => Json(it.Value))),
        ["tiles"] = List(chunk.EditedTiles.OrderBy(it => it.Key).Select(it => Json(it.Value))),
    };

    private static JsonArray List(IEnumerable<JsonNode?> items) => new([.. items]);

    private static JsonArray InSteps(IEnumerable<double> angles) =>
        List(angles.Select(angle => (JsonNode)Math.Round(angle * 2048 / Math.PI)));

    private static JsonArray InThousandths(Vec3 v) =>
        [Math.Round(v.X, 3), Math.Round(v.Y, 3), Math.Round(v.Z, 3)];
}
