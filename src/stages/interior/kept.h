#pragma once

#include "engine/stage.h"

namespace difbuild::stages {

// The T that this stage works with in every run, or null if there will be no other run. It stays in the memo
// meanwhile, so a run that is cancelled does not lose it.
template <class T>
std::shared_ptr<T> kept(Stage& stage) {
    Memo& memo = stage.memo();
    if (!memo.lasts()) return nullptr;
    auto value = memo.take<std::shared_ptr<T>>();
    if (!value) value = std::make_shared<T>();
    memo.keep(value);
    return value;
}

}  // namespace difbuild::stages
