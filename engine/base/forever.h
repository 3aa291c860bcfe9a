#pragma once

#include <utility>

namespace ziggurat {

// For a static table. It is never destroyed, since a host such as Python may exit while a thread still
// searches.
template <class T>
const T& forever(T value) {
    return *new T(std::move(value));
}

}  // namespace ziggurat
