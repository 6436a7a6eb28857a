#include <atomic>

#include "base/parallel.h"

namespace difbuild {
namespace {

std::atomic<const std::function<bool()>*> is_cancelled;

}  // namespace

Cancellation::Cancellation(const std::function<bool()>& cancelled) {
    is_cancelled = &cancelled;
}

Cancellation::~Cancellation() {
    is_cancelled = nullptr;
}

void Cancellation::throw_if_due() {
    if (const auto* cancelled = is_cancelled.load(); cancelled != nullptr && (*cancelled)())
        throw Cancelled{};
}

}  // namespace difbuild
