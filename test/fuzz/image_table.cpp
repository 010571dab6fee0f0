// A program's bundle and its compressed images, as the runtime, sycl-ls and
// sycl-inspect read them.

#include "stored_file.hpp"
#include "stub_device.hpp"
#include "unit/compiler/Samples.h"

#include "lib/Inventory.h"
#include "scythe/Format/BundleChecks.h"
#include "scythe/Object/FindBundles.h"
#include "src/decompress.hpp"
#include "src/device_module.hpp"
#include "tools/program_file.hpp"

using namespace llvm;
using namespace scythe;

namespace fuzz {
namespace {

/// Nothing after an exception, whose message must have \p words.
template <class Read>
auto unless_thrown(Read read, const std::string &words)
    -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const std::exception &error) {
    require(contains(error.what(), words),
            "a refusal says '" + words + "': " + error.what());
    return std::nullopt;
  }
}

std::optional<std::string> decompressed(std::string_view frame) {
  return unless_thrown([&] { return runtime::decompress(frame); }, "link");
}

/// Reads what the runtime would, where AddressSanitizer sees each step outside.
/// Returns the images, unless one of them cannot be decompressed.
std::optional<texts> read_as_runtime(const std::string &bytes) {
  std::vector<char> exact(bytes.begin(), bytes.end());
  format::ModuleRecord record = {};
  record.Bundle = reinterpret_cast<format::BundleHeader *>(exact.data());
  runtime::device_module code(record);
  const format::BundleReader &bundle = code.bundle();
  auto require_ended = [&](format::String text) {
    require(bundle.cString(text)[text.Count] == '\0', "a string has its end");
  };

  stub_device dev;
  dev.properties.aspects = aspectBit(Aspect::fp16) | aspectBit(Aspect::fp64);
  dev.properties.sub_group_sizes = 32;
  for (std::uint64_t index = 0; index < code.kernel_count(); ++index) {
    runtime::kernel_outlook outlook = code.outlook(dev, index);
    require(code.find_kernel(code.identity(index)) <= index,
            "a kernel is found by its identity");
    require(!outlook.image || outlook.obstacle.empty(),
            "a kernel with an image has no obstacle");
    format::KernelRecord kernel = bundle.kernel(index);
    require(kernel.Dimensions >= 1 && kernel.Dimensions <= format::NumAxes,
            "a kernel has 1 to 3 dimensions");
    require_ended(kernel.Name);
    bundle.readAll(kernel.Parameters);
    bundle.readAll(kernel.Constants);
    for (const auto &variant : bundle.readAll(kernel.Variants)) {
      require_ended(variant.Symbol);
      require_ended(variant.Tuned.Symbol);
      for_each(bundle.readAll(variant.Failures), require_ended);
      bundle.readAll(variant.Variables);
      bundle.readAll(variant.Tuned.Captures);
    }
  }

  texts images;
  for (const auto &image : bundle.readAll(bundle.header().Images)) {
    require_ended(image.BuildOptions);
    require_ended({image.Bytes.Offset, image.Bytes.Count});
    std::optional<std::string> contents(bundle.text(image.Bytes));
    if (image.Flags & format::Compressed)
      contents = decompressed(*contents);
    if (!contents)
      return std::nullopt;
    images.push_back(*contents);
  }
  return images;
}

bool check_bundle(const std::string &bytes) {
  std::string path = write_file(
      scratch_path("program"),
      elf_file(ELF::ET_EXEC, ".lrodata", bytes + std::string(64, '\0')));
  auto found = unless_refused(findBundles(path), path);
  auto listed = unless_refused(takeInventory(path, {}), path);
  auto explained =
      unless_thrown([&] { return sycl_ls::read_bundles(path); }, path);

  const auto &header =
      *reinterpret_cast<const format::BundleHeader *>(bytes.data());
  if (format::BundleReader reader(header);
      !format::startsBundle(header) || !reader.hasKnownVersion() ||
      !reader.hasKnownProgramVersion() || header.Size != bytes.size())
    return false;
  if (!format::isSoundBundle(bytes)) {
    require(!found && !listed && !explained, "each tool refuses damage");
    return false;
  }
  require(found == texts{bytes} && explained == found,
          "each tool finds a sound bundle");

  std::optional<texts> images = read_as_runtime(bytes);
  require(listed.has_value() == images.has_value(),
          "sycl-inspect takes the images that the runtime takes");
  if (listed)
    for (auto [ours, theirs] : zip_equal(*images, listed->Images))
      require(ours == theirs.Bytes, "sycl-inspect has the runtime's image");
  return listed.has_value();
}

/// An input is a bundle, and also a frame and an image.
bool check_image_table(const std::string &input) {
  Image image = {nullptr, format::ImageKind::PTX, input, "", {}};
  compressImage(image, 1);
  if (image.Flags & format::Compressed) {
    require(decompressed(image.Bytes) == input, "an image reads back the same");
    image.Bytes.pop_back();
    require(!decompressed(image.Bytes), "a frame that is cut is refused");
  }
  std::optional<std::string> contents = decompressed(input);
  if (input.size() < sizeof(format::BundleHeader))
    return contents.has_value();

  std::string resized = input;
  resized.replace(offsetof(format::BundleHeader, Size), sizeof(std::uint64_t),
                  bytes_of<std::uint64_t>(input.size()));
  if (resized != input)
    check_bundle(input);
  return check_bundle(resized);
}

texts image_table_seeds() {
  LinkedCode code = samples::linkedCode();
  texts seeds = {bundleImages(code.Kernels, code.Images).Bytes};
  compressImage(code.Images[0], 10);
  seeds.push_back(bundleImages(code.Kernels, code.Images).Bytes);
  seeds.push_back(code.Images[0].Bytes);
  for (const char *version : {"1", "2", "3"})
    append_range(seeds,
                 cantFail(findBundles(STORED_FILES "/version-" +
                                      std::string(version) + "/stored")));
  return seeds;
}

} // namespace

const parser image_table = {"image-table",
                            check_image_table,
                            image_table_seeds,
                            {"SCYTHEIM", "\x28\xb5\x2f\xfd",
                             bytes_of(UINT64_MAX), bytes_of(1ULL << 32),
                             bytes_of(1U), bytes_of(2U), bytes_of(3U)}};

} // namespace fuzz
