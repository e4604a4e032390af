using System.Text.Json.Nodes;

namespace Farfield.Tests;

/// <summary>Plays tests/client_sample/conversations, whose README gives the format.</summary>
public sealed class ConversationTests
{
    private static readonly string s_folder = SourceFile("tests/client_sample/conversations");

    public static TheoryData<string, string> Conversations()
    {
        TheoryData<string, string> all = [];
        var files = new DirectoryInfo(s_folder).GetFiles("*.json").Select(file => file.Name);
        foreach (string file in files.Except(["common.json"]))
        {
            foreach (JsonNode? conversation in Read(file).AsArray())
            {
                all.Add(file, (string)conversation!["name"]!);
            }
        }
        return all;
    }

    [Theory]
    [MemberData(nameof(Conversations))]
    public void TheLibraryPlaysItsPart(string file, string name)
    {
        var conversation = Read(file).AsArray().Single(it => (string)it!["name"]! == name)!;
        string[] keys = [.. conversation.AsObject().Select(pair => pair.Key)];
        Assert.Empty(keys.Except(["name", "steps", "options", "upkeep"]));
        Assert.NotEmpty(conversation["steps"]!.AsArray());
        using var runner = new ConversationRunner(Read("common.json"), conversation);
        runner.Play(conversation["steps"]!.AsArray());
    }

    private static JsonNode Read(string file) =>
        JsonNode.Parse(File.ReadAllText(Path.Join(s_folder, file)))!;
}
