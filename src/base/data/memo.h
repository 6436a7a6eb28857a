// A slot in which a stage leaves a value for its own next run on the same scope, so that it can reuse the
// work that an edit has not reached.
//
// A memo is in no key, and may be emptied at any time. So a stage must give the same bytes whatever it finds
// here: it reuses a piece of work only if all that the piece was made from is equal, the options included.
#pragma once

#include <memory>
#include <typeinfo>
#include <utility>

namespace difbuild {

class Memo {
public:
    // The default is one that keeps nothing.
    explicit Memo(bool lasts = false) : lasts_(lasts) {}

    // Whether there may be a next run. If not, a stage can skip its bookkeeping.
    bool lasts() const { return lasts_; }

    // Moves out what was left, or gives T{}. If the stage is then cancelled, the value is lost; to have it
    // survive that, let T be a shared_ptr to const, and keep a copy at once.
    template <class T>
    T take() {
        const std::shared_ptr<void> left = std::exchange(value_, nullptr);
        return left && *type_ == typeid(T) ? std::move(*static_cast<T*>(left.get())) : T{};
    }

    template <class T>
    void keep(T value) {
        if (!lasts_) return;
        value_ = std::make_shared<T>(std::move(value));
        type_ = &typeid(T);
    }

private:
    bool lasts_;
    std::shared_ptr<void> value_;
    const std::type_info* type_ = nullptr;
};

}  // namespace difbuild
