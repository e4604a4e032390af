// What GCC calls for `thread_local`, in place of MinGW's own. That frees a thread's variables
// before it runs their destructors, if the thread is a std::thread of a program that MinGW built.

#ifdef _WIN32
#include <windows.h>

#include <atomic>
#include <cstring>
#include <new>
#include <vector>

namespace {

// As GCC lays it out for each variable.
struct Variable {
  size_t size;
  size_t alignment;
  std::atomic<size_t> number;  // 0 until it is first used
  const void* initial;
};

struct Locals {
  struct Value {
    void* address = nullptr;
    std::align_val_t alignment{};
  };
  struct Destructor {
    void (*destroy)(void*);
    void* object;
  };

  ~Locals() {
    while (!destructors.empty()) {
      const Destructor last = destructors.back();
      destructors.pop_back();
      last.destroy(last.object);
    }
    for (const Value& value : values) operator delete(value.address, value.alignment);
  }

  std::vector<Value> values;
  std::vector<Destructor> destructors;
};

DWORD NewSlot() {
  // Windows calls back as each thread ends, so this code must never be unloaded.
  HMODULE module = nullptr;
  GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_PIN | GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS,
                     reinterpret_cast<LPCWSTR>(&NewSlot), &module);
  return FlsAlloc([](void* locals) { delete static_cast<Locals*>(locals); });
}

Locals& OfThisThread() {
  static const DWORD kSlot = NewSlot();
  auto* locals = static_cast<Locals*>(FlsGetValue(kSlot));
  if (!locals) FlsSetValue(kSlot, locals = new Locals);
  return *locals;
}

}  // namespace

extern "C" void* __emutls_get_address(void* control) {
  static std::atomic<size_t> variables;
  auto& variable = *static_cast<Variable*>(control);
  if (size_t none = 0; variable.number == 0)
    variable.number.compare_exchange_strong(none, ++variables);

  std::vector<Locals::Value>& values = OfThisThread().values;
  if (values.size() < variable.number) values.resize(variable.number);
  Locals::Value& value = values[variable.number - 1];
  if (!value.address) {
    value.alignment = std::align_val_t{variable.alignment};
    value.address = std::memset(operator new(variable.size, value.alignment), 0, variable.size);
    if (variable.initial) std::memcpy(value.address, variable.initial, variable.size);
  }
  return value.address;
}

extern "C" int __cxa_thread_atexit(void (*destroy)(void*), void* object, void* /*module*/) {
  OfThisThread().destructors.push_back({destroy, object});
  return 0;
}
#endif
