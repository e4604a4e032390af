#nullable enable
using System;
using System.Threading.Tasks;
using Farfield.V1;
using UnityEngine;

namespace Farfield.ForUnity
{
    /// <summary>
    /// Polls a client each frame, and keeps the view and the origin round an object.
    /// </summary>
    public sealed class FarfieldConnection : MonoBehaviour
    {
        public string server = "127.0.0.1:7400";
        public string player = "";

        /// <summary>
        /// The ship or the camera. It starts at the spawn. With none, set views yourself.
        /// </summary>
        public Transform? viewer;

        public double viewLy = 32;
        public double unitsPerLy = 1;
        public bool generate;

        private Client? _client;
        private FloatingOrigin? _origin;
        private bool _spawned;

        /// <summary>
        /// It is made when first used, so set <see cref="TokenSource"/> before that.
        /// </summary>
        public Client Client => _client ??= Open();

        /// <summary>When it shifts, the viewer is moved for you.</summary>
        public FloatingOrigin Origin => _origin ??= new(Axes.Unity, unitsPerLy);

        public Func<Task<string>>? TokenSource { get; set; }

        internal void Update()
        {
            if (viewer != null && Client.Welcome is { } welcome)
            {
                Follow(viewer, welcome.World.Spawn);
            }
            Client.Poll();
        }

        internal void OnDestroy() => _client?.Dispose();

        private Client Open()
        {
            var client = new Client(new()
            {
                Server = server,
                Player = player,
                TokenSource = TokenSource,
                Generate = generate,
            });
            client.Events.Disconnected += why => Debug.LogWarning($"Farfield: {why.Message}");
            client.Events.Error += why => Debug.LogWarning($"Farfield: {why.Message}");
            return client;
        }

        private void Follow(Transform ship, Spawn spawn)
        {
            Location place =
                _spawned ? Origin.FromEngine(ship.position.ToNumerics()) : Location.Of(spawn);
            if (Origin.Follow(place) || !_spawned)
            {
                ship.position = Origin.ToEngine(place).ToUnity();
            }
            _spawned = true;
            Client.SetView(new View { Position = place.ToPosition(), DistanceLy = viewLy });
        }
    }
}
