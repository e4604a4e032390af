// What the generators need of Highway's own library on x86-64. Debian has that only as a shared
// library, and only for Linux.

#include <hwy/targets.h>

#if HWY_ARCH_X86_64
namespace hwy {
namespace {

int64_t targets_for_test = 0;

}  // namespace

int64_t SupportedTargets() {
  if (targets_for_test != 0) return targets_for_test;
  __builtin_cpu_init();
  const bool sse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("aes") &&
                    __builtin_cpu_supports("pclmul");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma");
  return HWY_STATIC_TARGET | (sse4 ? HWY_SSE4 : 0) | (avx2 ? HWY_AVX2 : 0);
}

ChosenTarget& GetChosenTarget() {
  static ChosenTarget chosen;
  return chosen;
}

void SetSupportedTargetsForTest(int64_t targets) {
  targets_for_test = targets;
  GetChosenTarget().DeInit();
}

}  // namespace hwy
#endif
