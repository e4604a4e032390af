namespace Farfield;

/// <summary>The game's view: when it is sent, and whether the client holds all of it.</summary>
internal sealed class Views
{
    private const double IntervalMs = 50;
    private const double QuietMs = 5000;

    // A view that is replaced gets no answer unless it is refused, and a refusal comes soon.
    private const int MostRemembered = 256;

    // Those that the server has not refused, oldest first. The last is the one that stands there.
    private readonly List<(ulong Id, View View)> _sent = [];
    private readonly BackOff _backOff = new(2 * IntervalMs);
    private View? _latest;
    private bool _latestRefused;
    private bool _due;
    private double _notBeforeMs;
    private double _lastRefusalMs = double.NegativeInfinity;

    /// <summary>The client holds every chunk of the view that was last set.</summary>
    public bool Complete { get; set; }

    /// <summary>
    /// The one whose chunks it should hold. After a refusal, that is an earlier one.
    /// </summary>
    public View? Standing => _latestRefused ? _sent.LastOrDefault().View : _latest;

    /// <summary>The server has yet to be sent the view that stands.</summary>
    public bool Unsent => _due && Standing is not null;

    public void Set(View view)
    {
        if (_latestRefused || !view.Equals(_latest))
        {
            (_latest, _latestRefused, _due, Complete) = (view.Clone(), false, true, false);
        }
    }

    public void Disconnected() => (_due, Complete) = (true, false);

    /// <summary>The view to send now under this id, if there is one.</summary>
    public View? TakeDue(ulong id, Limits limits, double nowMs)
    {
        if (!_due || nowMs < _notBeforeMs || Standing is not { } view)
        {
            return null;
        }
        // A ship that never stops completes no view, so a quiet spell ends the back-off too.
        if (nowMs - _lastRefusalMs > QuietMs)
        {
            _backOff.Reset();
        }
        (_due, _notBeforeMs) = (false, nowMs + IntervalMs);
        _sent.Add((id, view));
        _sent.RemoveRange(0, Math.Max(_sent.Count - MostRemembered, 0));
        return WithinLimits(view, limits);
    }

    /// <summary>Returns whether it is the latest view that is now complete.</summary>
    public bool Completed(ulong id)
    {
        int index = _sent.FindIndex(sent => sent.Id == id);
        if (index < 0)
        {
            return false;
        }
        _sent.RemoveRange(0, index);
        _backOff.Reset();
        return Complete = !_due && !_latestRefused && _sent.Count == 1;
    }

    /// <summary>Ignores an id that is not a view's.</summary>
    public void Refused(ulong id, Error refusal, double nowMs)
    {
        int index = _sent.FindIndex(sent => sent.Id == id);
        if (index < 0)
        {
            return;
        }
        _sent.RemoveAt(index);
        // Newer views wait as well, or a game that sets one every frame would never slow down.
        double waitMs = Math.Max(_backOff.NextMs(), refusal.RetryAfterMs);
        (_notBeforeMs, _lastRefusalMs) = (Math.Max(_notBeforeMs, nowMs + waitMs), nowMs);
        if (index == _sent.Count && !_due)
        {
            Complete = false;
            _due = FarfieldException.AsksToWait(refusal.Code);
            _latestRefused |= !_due;
        }
    }

    private static View WithinLimits(View view, Limits limits)
    {
        var cut = new View(view)
        {
            DistanceLy = Math.Min(view.DistanceLy, limits.ViewLy),
            StarBudget = Math.Min(view.StarBudget, limits.StarBudget),
            ScanLy = Math.Min(view.ScanLy, limits.ScanLy),
        };
        cut.Surface?.DistanceTiles = Math.Min(cut.Surface.DistanceTiles, limits.ViewTiles);
        return cut;
    }
}
