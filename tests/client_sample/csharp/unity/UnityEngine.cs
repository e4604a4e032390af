// The few names of Unity's that the package uses, so that it can be compiled without Unity.
namespace UnityEngine
{
    public class MonoBehaviour
    {
    }

    public class Transform
    {
        public Vector3 position { get; set; }
    }

    public struct Vector3
    {
        public float x, y, z;

        public Vector3(float x, float y, float z) => (this.x, this.y, this.z) = (x, y, z);
    }

    public struct Quaternion
    {
        public float x, y, z, w;

        public Quaternion(float x, float y, float z, float w) =>
            (this.x, this.y, this.z, this.w) = (x, y, z, w);
    }

    public static class Debug
    {
        public static void LogWarning(object message) => System.Console.Error.WriteLine(message);
    }
}
