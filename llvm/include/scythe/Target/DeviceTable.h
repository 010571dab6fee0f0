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
#include <iterator>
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

/// Indexed by Aspect.
inline constexpr std::string_view AspectNames[] = {
#define SCYTHE_ASPECT(Name, Value) #Name,
#include "scythe/Target/DeviceConfigFile.inc"
};

inline constexpr AspectSet AllAspects =
    (AspectSet(1) << std::size(AspectNames)) - 1;

/// A device has exactly one of these.
inline constexpr AspectSet DeviceTypes =
    aspectBit(Aspect::cpu) | aspectBit(Aspect::gpu) |
    aspectBit(Aspect::accelerator) | aspectBit(Aspect::custom);

enum class FamilyID : std::uint8_t {
#define SCYTHE_FAMILY(ID, ...) ID,
#include "scythe/Target/DeviceConfigFile.inc"
};

/// Lists of words are held as one string, with a space between words.
struct Family {
  FamilyID ID;
  std::string_view Spellings;
  std::string_view FullName;
  std::string_view Triple;
  unsigned GenericAddressSpace;
  std::string_view DefaultDevice;
  std::string_view Prefix;
  std::string_view ExampleArch;
  unsigned MaxParameterBytes;
  unsigned BytesInFlight;
  std::string_view Defines;
  std::string_view Builtins;
  std::string_view DebugInfo;
  std::string_view PreciseMathOption;
  bool RunsOnHost;
  bool IsDefault;

  constexpr std::string_view name() const {
    return Spellings.substr(0, Spellings.find(' '));
  }
  constexpr bool hasArchs() const { return !ExampleArch.empty(); }
};

inline constexpr Family FamilyTable[] = {
#define SCYTHE_FAMILY(ID, Backend, ...) {FamilyID::ID, __VA_ARGS__},
#include "scythe/Target/DeviceConfigFile.inc"
};

struct Device {
  std::string_view Name;
  FamilyID TargetFamily;
  std::string_view Aliases;
  std::string_view Arch;
  std::string_view ArchAliases;
  std::string_view Processor;
  std::string_view ClangProcessor;
  std::string_view Features;
  std::string_view OptionalFeatures;
  std::string_view Covers;
  AspectSet Aspects;
  AspectSet OptionalAspects;
  bool MayHaveOtherAspects;
  /// The sizes, which are powers of two, ORed together.
  unsigned SubGroupSizes;
  unsigned DefaultSubGroupSize;
  unsigned MaxWorkGroupSize;
  unsigned LocalMemoryKiB;
  unsigned Version;
  std::uint64_t Architecture;
  unsigned MinCodeObjectVersion;
  unsigned ELFMachine;
  std::string_view TargetMacro;
  std::string_view Defines;
  std::string_view Undefines;
  /// The YAML of a record that a user's file added or changed.
  std::string_view Definition = {};

  constexpr const Family &family() const {
    return FamilyTable[static_cast<std::size_t>(TargetFamily)];
  }

  /// What some device that runs the target's code may have.
  constexpr AspectSet possibleAspects() const {
    if (!MayHaveOtherAspects)
      return Aspects | OptionalAspects;
    return Aspects | ((Aspects & DeviceTypes) ? ~DeviceTypes : AllAspects);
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
