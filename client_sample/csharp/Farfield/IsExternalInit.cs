#if NETSTANDARD
namespace System.Runtime.CompilerServices;

/// <summary>The compiler needs it for records, and .NET Standard lacks it.</summary>
internal static class IsExternalInit;
#endif
