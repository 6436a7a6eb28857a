// A parsed YAML document as bytes. The build packs the built-in rules like this, because yaml-cpp needs 2 ms
// for the interior's alone, which is a third of all that map2dif needs for a small map.
#pragma once

#include "base/data/bytes.h"
#include "base/text/yaml.h"

namespace difbuild {

Bytes pack_yaml(const Yaml& document);
// `file` is for messages.
Yaml unpack_yaml(ByteView packed, const std::string& file);

}  // namespace difbuild
