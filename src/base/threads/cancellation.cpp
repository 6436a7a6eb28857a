#include <utility>

#include "base/threads/parallel.h"

namespace difbuild {
namespace {

thread_local const Cancellation::Test* in_force = nullptr;

}  // namespace

Cancellation::Cancellation(const Test* cancelled) : outer_(std::exchange(in_force, cancelled)) {}

Cancellation::~Cancellation() {
    in_force = outer_;
}

const Cancellation::Test* Cancellation::current() {
    return in_force;
}

void Cancellation::throw_if_due() {
    if (in_force != nullptr && (*in_force)()) throw Cancelled{};
}

}  // namespace difbuild
