using System.Text.Json.Nodes;
using static Farfield.Tests.ConversationJson;

namespace Farfield.Tests;

/// <summary>The game, the server and the clock of one client.</summary>
internal sealed class ConversationRunner : ILink, IDisposable
{
    private const int TickMs = 50;

    private readonly JsonNode _common;
    private readonly bool _upkeep;
    private readonly Client _client;
    private readonly Queue<Arrival> _arrivals = [];
    private readonly Dictionary<string, CancellationTokenSource> _cancels = [];
    private readonly JsonArray _sent = [];
    private readonly JsonArray _events = [];
    private readonly JsonArray _results = [];
    private readonly List<(string Name, Task Task)> _awaited = [];
    private readonly Dictionary<string, JsonNode> _variables = new()
    {
        ["$flat_tiles"] = Json(new TileColumns
        {
            HeightSteps = { new int[4096] },
            GroundRuns = { 0, 4096 },
            CoverRuns = { 0, 4096 },
        }),
    };

    private TaskCompletionSource<string>? _nextToken;
    private double _nowMs;
    private int _unpaidBytes;

    public ConversationRunner(JsonNode common, JsonNode conversation)
    {
        (_common, _upkeep) = (common, (bool?)conversation["upkeep"] ?? false);
        var options = new ClientOptions();
        foreach (var (key, value) in conversation["options"]?.AsObject() ?? [])
        {
            _ = key switch
            {
                "token" => options.Token = (string)value!,
                "credit_bytes" => options.CreditBytes = (long)value!,
                "max_pending" => options.MaxPending = (int)value!,
                "renews" => (object?)(options.TokenSource = (bool)value! ? AskForToken : null),
                _ => throw new InvalidDataException($"unknown option: {key}"),
            };
        }
        _client = new(options, Open, () => _nowMs);
        Listen(_client.Events);
    }

    public void Play(JsonArray steps)
    {
        foreach (JsonObject step in steps.Cast<JsonObject>())
        {
            if (step["play"] is { } part)
            {
                Play(_common["parts"]![(string)part!]!.AsArray());
                continue;
            }
            string action = Assert.Single(step.Select(pair => pair.Key)
                .Except(["sent", "events", "results", "state", "as", "by_page"]));
            Act(action, step[action]!, step);
            Settle();
            Expect(step, "sent", _sent);
            Expect(step, "events", _events);
            Expect(step, "results", _results);
            Expect(step, "state", Json(_client));
        }
    }

    public void Dispose() => _client.Dispose();

    void ILink.Send(ClientMessage message)
    {
        if (message.Credit is not null)
        {
            (_variables["$unpaid"], _unpaidBytes) = ($"{_unpaidBytes}", 0);
        }
        if (_upkeep || message is { Ping: null, Credit: null })
        {
            _sent.Add(Json(message));
        }
        else if (message.Ping is not null)
        {
            Say(new JsonObject { ["pong"] = new JsonObject() });
        }
    }

    void ILink.Flush()
    {
    }

    Arrival? ILink.Receive() => _arrivals.TryDequeue(out Arrival? next) ? next : null;

    void ILink.Close(bool linger) => _arrivals.Clear();

    private ConversationRunner Open(bool generates)
    {
        _unpaidBytes = 0;
        return this;
    }

    private void Listen(Events on)
    {
        on.Connected += _ => Note("connected");
        on.Disconnected += why => Note("disconnected", Json(why));
        on.Error += why => Note("error", Json(why));
        on.Surface += _ => Note("surface");
        on.Chunk += chunk => Note("chunk", NameOf(chunk));
        on.Dropped += chunk => Note("dropped", NameOf(chunk));
        on.Changes += _ => Note("changes");
        on.ViewComplete += _ => Note("view_complete");
        on.Renewed += _ => Note("renewed");
        on.Revised += _ => Note("revised");
        on.Entered += seen => Note("entered", NameOf(seen));
        on.StateChanged += seen => Note("state_changed", NameOf(seen));
        on.Left += seen => Note("left", NameOf(seen));
        on.Signal += signal => Note("signal", Json(signal));
        on.MissedSignals += () => Note("missed_signals");
    }

    private void Note(string name, JsonNode? detail = null) =>
        _events.Add(new JsonObject { [name] = detail ?? new JsonObject() });

    private Task<string> AskForToken()
    {
        Note("token_due");
        _nextToken = new();
        return _nextToken.Task;
    }

    private void Act(string action, JsonNode with, JsonObject step)
    {
        Action act = action switch
        {
            "set_view" => () => _client.SetView(Parse<View>(with)),
            "set_token" => () => SetToken((string)with!),
            "publish" => () => _client.Publish(Parse<Entity>(with)),
            "withdraw" => () => Withdraw(Parse<Entity>(with)),
            "watch" => () => _client.Watch(Parse<Watch>(with)),
            "signal" => () => Signal(Parse<Signal>(with)),
            "look" => () => Look((double)with["time_ms"]!, with["from"]),
            "request" => () => Request(with, (string)step["as"]!, (bool?)step["by_page"] ?? false),
            "cancel" => _cancels[(string)with!].Cancel,
            "server" => () => Say(with),
            "hang_up" => HangUp,
            "wait_ms" => () => Wait((int)with),
            _ => throw new InvalidDataException($"unknown action: {action}"),
        };
        act();
    }

    private void SetToken(string token)
    {
        _client.Token = token;
        _nextToken?.TrySetResult(token);
    }

    private void Withdraw(Entity entity) => _client.Withdraw(entity.Id, entity.Player);

    private void Signal(Signal signal)
    {
        if (!_client.Signal(signal))
        {
            _results.Add(new JsonObject { ["dropped"] = new JsonObject() });
        }
    }

    private void Look(double timeMs, JsonNode? from)
    {
        foreach (SeenEntity seen in InOrder(_client.Entities))
        {
            _results.Add(from is null
                ? Json(seen.At(timeMs))
                : Json(seen.From(new(Parse<Anchor>(from)), default, timeMs)));
        }
    }

    private void Request(JsonNode json, string name, bool byPage)
    {
        ClientMessage message = Parse<ClientMessage>(json);
        CancellationToken stop = (_cancels[name] = new()).Token;
        _awaited.Add((name, message.Follow is not null
            ? _client.FollowAsync(
                message.Follow,
                records => Give(name, new() { LogPage = new() { Records = { records } } }),
                stop)
            : byPage
                ? _client.RequestPagesAsync(message, reply => Give(name, reply), stop)
                : _client.RequestAsync(message, stop)));
    }

    private void Give(string name, ServerMessage reply)
    {
        JsonNode json = Json(new ServerMessage(reply) { RequestId = 0 });
        json["to"] = name;
        _results.Add(json);
    }

    private void Say(JsonNode given)
    {
        JsonNode json = Filled(given, _variables)!;
        if (json["welcome"] is { } welcome)
        {
            json["welcome"] = Merged(_common["welcome"], welcome);
        }
        ServerMessage message = Parse<ServerMessage>(json);
        _unpaidBytes += message.CalculateSize();
        _arrivals.Enqueue(new(message, message.CalculateSize(), _nowMs));
    }

    private void HangUp() =>
        _arrivals.Enqueue(new(null, 0, _nowMs) { End = new(ErrorCode.Timeout, "it hung up") });

    private void Wait(int ms)
    {
        for (double endMs = _nowMs + ms; _nowMs < endMs; Settle())
        {
            _nowMs += TickMs;
        }
    }

    private void Settle()
    {
        do
        {
            _client.Poll();
        }
        while (_arrivals.Count > 0 && _client.State != ClientState.Closed);
        foreach (var (name, task) in _awaited.Where(it => it.Task.IsCompleted))
        {
            if (task.Exception?.InnerException is FarfieldException why)
            {
                Give(name, new() { Error = Parse<Error>(Json(why)) });
            }
            else if (task is Task<IReadOnlyList<ServerMessage>> { IsCanceled: false } whole)
            {
                whole.Result.ToList().ForEach(reply => Give(name, reply));
            }
        }
        _awaited.RemoveAll(it => it.Task.IsCompleted);
    }

    private void Expect(JsonObject step, string key, JsonNode actual)
    {
        JsonNode expected = step[key] ?? (actual is JsonArray ? new JsonArray() : new JsonObject());
        Assert.True(
            Matches(expected, actual, _variables),
            $"{step.ToJsonString()} gave as {key} {actual.ToJsonString()}");
        (actual as JsonArray)?.Clear();
    }
}
