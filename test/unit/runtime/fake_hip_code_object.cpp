#include "fake_hip_code_object.hpp"

#include "llvm/ADT/StringMap.h"
#include "llvm/BinaryFormat/MsgPackDocument.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/AMDHSAKernelDescriptor.h"

#include <cstring>

using namespace llvm;
using fake_driver::argument;
using fake_driver::kernel_facts;

namespace fake_hip {
namespace {

using elf_file = object::ELF64LEObjectFile;
using descriptor_map = StringMap<amdhsa::kernel_descriptor_t>;

/// From the header's flags, where the loader looks.
std::string target_id_of(const elf_file &file) {
  unsigned flags = file.getPlatformFlags();
  unsigned machine = flags & ELF::EF_AMDGPU_MACH;
  // LLVM no longer has these two.
  std::string id = machine == 0x40   ? "gfx940"
                   : machine == 0x4b ? "gfx941"
                                     : file.tryGetCPUName()->str();
  auto add = [&](const char *feature, unsigned mask, unsigned on,
                 unsigned off) {
    if (unsigned mode = flags & mask; mode == on || mode == off)
      id += std::string(":") + feature + (mode == on ? "+" : "-");
  };
  add("sramecc", ELF::EF_AMDGPU_FEATURE_SRAMECC_V4,
      ELF::EF_AMDGPU_FEATURE_SRAMECC_ON_V4,
      ELF::EF_AMDGPU_FEATURE_SRAMECC_OFF_V4);
  add("xnack", ELF::EF_AMDGPU_FEATURE_XNACK_V4,
      ELF::EF_AMDGPU_FEATURE_XNACK_ON_V4, ELF::EF_AMDGPU_FEATURE_XNACK_OFF_V4);
  return id;
}

/// The loader sees only the dynamic symbols.
Error read_descriptors(const elf_file &file, descriptor_map &by_symbol) {
  for (const object::ELFSymbolRef &symbol : file.getDynamicSymbolIterators()) {
    StringRef name;
    if (Error error = symbol.getName().moveInto(name))
      return error;
    if (!name.ends_with(".kd"))
      continue;
    std::uint64_t address = cantFail(symbol.getValue());
    Expected<const std::uint8_t *> bytes =
        file.getELFFile().toMappedAddr(address);
    if (!bytes)
      return bytes.takeError();
    std::memcpy(&by_symbol[name], *bytes, sizeof(amdhsa::kernel_descriptor_t));
  }
  return Error::success();
}

Error read_metadata(const elf_file &file, msgpack::Document &metadata) {
  const auto &elf = file.getELFFile();
  auto segments = elf.program_headers();
  if (!segments)
    return segments.takeError();
  bool is_read = false;
  for (const auto &segment : *segments) {
    if (segment.p_type != ELF::PT_NOTE)
      continue;
    Error error = Error::success();
    for (const auto &note : elf.notes(segment, error))
      if (note.getName() == "AMDGPU" &&
          note.getType() == ELF::NT_AMDGPU_METADATA)
        is_read = metadata.readFromBlob(
            note.getDescAsStringRef(segment.p_align), /*Multi=*/false);
    if (error)
      return error;
  }
  return is_read ? Error::success() : createStringError("it has no metadata");
}

kernel_facts read_kernel(msgpack::MapDocNode &node) {
  kernel_facts kernel;
  kernel.symbol = node[".name"].getString();
  for (msgpack::DocNode &each : node[".args"].getArray(/*Convert=*/true)) {
    msgpack::MapDocNode &fields = each.getMap();
    kernel.arguments.push_back({fields[".value_kind"].getString().str(),
                                fields[".offset"].getUInt(),
                                fields[".size"].getUInt()});
  }
  kernel.segment_size = node[".kernarg_segment_size"].getUInt();
  kernel.segment_alignment = node[".kernarg_segment_align"].getUInt();
  kernel.max_threads = node[".max_flat_workgroup_size"].getUInt();
  for (auto [size, required] :
       zip(kernel.required_block,
           node[".reqd_workgroup_size"].getArray(/*Convert=*/true)))
    size = required.getUInt();
  kernel.static_shared_bytes = node[".group_segment_fixed_size"].getUInt();
  kernel.wave_size = node[".wavefront_size"].getUInt();
  return kernel;
}

/// The runtime goes by the metadata, and the GPU by the descriptor.
const char *find_defect(const kernel_facts &kernel,
                        const amdhsa::kernel_descriptor_t &descriptor) {
  bool is_narrow = (descriptor.kernel_code_properties &
                    amdhsa::KERNEL_CODE_PROPERTY_ENABLE_WAVEFRONT_SIZE32) != 0;
  if (kernel.wave_size != (is_narrow ? 32 : 64) ||
      kernel.static_shared_bytes != descriptor.group_segment_fixed_size ||
      kernel.segment_size != alignTo(descriptor.kernarg_size, 4))
    return "its metadata and its descriptor disagree";
  std::size_t end = 0;
  for (const argument &each : kernel.arguments) {
    if (each.offset < end)
      return "its arguments overlap";
    if (each.kind != "by_value" && each.offset % each.size != 0)
      return "an argument is misaligned";
    end = each.offset + each.size;
  }
  return end > kernel.segment_size ? "its arguments overrun their segment"
                                   : nullptr;
}

Error read(StringRef bytes, code_object &code) {
  Expected<elf_file> file = elf_file::create({bytes, "image"});
  if (!file)
    return file.takeError();
  const auto &header = file->getELFFile().getHeader();
  if (header.e_machine != ELF::EM_AMDGPU || header.e_type != ELF::ET_DYN ||
      header.e_ident[ELF::EI_OSABI] != ELF::ELFOSABI_AMDGPU_HSA)
    return createStringError("it is not a linked HSA code object");
  code.version =
      header.e_ident[ELF::EI_ABIVERSION] - ELF::ELFABIVERSION_AMDGPU_HSA_V2 + 2;
  code.target_id = target_id_of(*file);

  descriptor_map descriptors;
  msgpack::Document metadata;
  if (Error error = joinErrors(read_descriptors(*file, descriptors),
                               read_metadata(*file, metadata)))
    return error;
  for (msgpack::DocNode &node :
       metadata.getRoot().getMap()["amdhsa.kernels"].getArray()) {
    const kernel_facts &kernel =
        code.kernels.emplace_back(read_kernel(node.getMap()));
    StringRef symbol = node.getMap()[".symbol"].getString();
    auto found = descriptors.find(symbol);
    if (found == descriptors.end())
      return createStringError("it lacks the symbol " + symbol);
    if (const char *defect = find_defect(kernel, found->second))
      return createStringError("in kernel " + kernel.symbol + ", " + defect);
  }
  return Error::success();
}

} // namespace

std::optional<code_object> read_code_object(const char *image) {
  if (std::strncmp(image, ELF::ElfMagic, std::strlen(ELF::ElfMagic)) != 0)
    return std::nullopt;
  ELF::Elf64_Ehdr header;
  std::memcpy(&header, image, sizeof header);
  // A linker puts the section headers last.
  std::size_t size = header.e_shoff + header.e_shnum * header.e_shentsize;
  code_object code;
  code.defect = toString(read({image, size}, code));
  return code;
}

} // namespace fake_hip
