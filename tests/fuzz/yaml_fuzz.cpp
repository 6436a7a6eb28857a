// Seeds: rules/*.yaml manifests/**/*.yaml examples/**/*.yaml
#include "base/yaml.h"
#include "fuzz.h"

void difbuild::fuzz(ByteView input) {
    parse_yaml(input, "input.yaml");
}
