#include "formats/mission/mission.h"

#include <algorithm>

#include "base/text/text.h"

namespace difbuild::mission {
namespace {

void visit_all(const std::vector<Object>& objects, const std::function<void(const Object&)>& visit) {
    for (const Object& object : objects) {
        visit(object);
        visit_all(object.children, visit);
    }
}

}  // namespace

bool Object::is(std::string_view wanted_class) const {
    return equal_ignoring_case(class_name, wanted_class);
}

const Field* Object::find(std::string_view key) const {
    const auto last = std::find_if(fields.rbegin(), fields.rend(),
                                   [&](const Field& field) { return equal_ignoring_case(field.key, key); });
    return last == fields.rend() ? nullptr : &*last;
}

std::string_view Object::value(std::string_view key) const {
    const Field* field = find(key);
    return field != nullptr ? field->value : std::string_view();
}

void for_each_object(const Mission& mission, const std::function<void(const Object&)>& visit) {
    visit_all(mission.objects, visit);
}

const Object* find_object(const Mission& mission, std::string_view name) {
    const Object* found = nullptr;
    for_each_object(mission, [&](const Object& object) {
        if (found == nullptr && equal_ignoring_case(object.name, name)) found = &object;
    });
    return found;
}

}  // namespace difbuild::mission
