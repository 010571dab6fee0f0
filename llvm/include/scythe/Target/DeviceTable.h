//===- DeviceTable.h - DeviceConfigFile.td as C++ ---------------*- C++ -*-===//
//
// Shared by the compiler and libsycl, so it uses nothing from LLVM. The fields
// are described in DeviceConfigFile.td.
//
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TARGET_DEVICETABLE_H
#define SCYTHE_TARGET_DEVICETABLE_H

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace scythe {

enum class Aspect : std::uint8_t {
#define SCYTHE_ASPECT(Name, Value) Name = (Value),
#include "scythe/Target/DeviceConfigFile.inc"
};

/// Bit N stands for the aspect whose value is N.
using AspectSet = std::uint64_t;

constexpr AspectSet aspectBit(Aspect A) {
  return AspectSet(1) << static_cast<unsigned>(A);
}

enum class FamilyID : std::uint8_t {
#define SCYTHE_FAMILY(ID, ...) ID,
#include "scythe/Target/DeviceConfigFile.inc"
};

/// Lists of words are held as one string, with a space between words.
struct Family {
  FamilyID ID;
  std::string_view Spellings;
  std::string_view Triple;
  std::string_view DefaultArch;
  std::string_view ExampleArch;
  unsigned MaxParameterBytes;
  std::string_view Defines;
  std::string_view Undefines;
  std::string_view DebugInfo;
  bool RunsOnHost;
  bool IsDefault;

  constexpr std::string_view name() const {
    return Spellings.substr(0, Spellings.find(' '));
  }
  constexpr bool hasArchs() const { return !ExampleArch.empty(); }
};

inline constexpr Family FamilyTable[] = {
#define SCYTHE_FAMILY(ID, ...) {FamilyID::ID, __VA_ARGS__},
#include "scythe/Target/DeviceConfigFile.inc"
};

struct Device {
  std::string_view Name;
  FamilyID TargetFamily;
  std::string_view Arch;
  AspectSet Aspects;
  bool MayHaveOtherAspects;
  /// The sizes, which are powers of two, ORed together.
  unsigned SubGroupSizes;
  unsigned DefaultSubGroupSize;
  unsigned Version;
  std::string_view Features;
  std::string_view Defines;

  constexpr const Family &family() const {
    return FamilyTable[static_cast<std::size_t>(TargetFamily)];
  }
};

inline constexpr Device DeviceTable[] = {
#define SCYTHE_DEVICE(Name, ID, ...) {Name, FamilyID::ID, __VA_ARGS__},
#include "scythe/Target/DeviceConfigFile.inc"
};

/// Null if no record has this name.
constexpr const Device *findDeviceByName(std::string_view Name) {
  for (const Device &Dev : DeviceTable)
    if (Dev.Name == Name)
      return &Dev;
  return nullptr;
}

/// Null if no record has this arch. Target-ID features are ignored.
constexpr const Device *findDeviceByArch(std::string_view Arch) {
  for (const Device &Dev : DeviceTable)
    if (!Dev.Arch.empty() && Dev.Arch == Arch.substr(0, Arch.find(':')))
      return &Dev;
  return nullptr;
}

} // namespace scythe

#endif
