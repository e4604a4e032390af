// Plays Unity's part: it calls Update, and flies the viewer past the origin's leash.
using System;
using System.Linq;
using System.Threading;
using Farfield;
using Farfield.ForUnity;
using UnityEngine;

var ship = new Transform();
var connection = new FarfieldConnection { server = args[0], viewer = ship, generate = true };
connection.viewLy = 8;
void Settle()
{
    do
    {
        connection.Update();
        Thread.Sleep(5);
    }
    while (!connection.Client.ViewComplete);
}

Settle();
ship.position = new Vector3(0, 0, 2000);
Settle();
Vec3 flown = connection.Origin.Origin - Location.Of(connection.Client.Welcome.World.Spawn);
bool stars = connection.Client.Chunks.Any(chunk => chunk.Stars.Length > 0);
Console.WriteLine($"{flown.X} {ship.position.z} {stars} {connection.Client.Generates}");
connection.OnDestroy();
