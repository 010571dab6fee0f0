// The cache's files, and the size that users give it.

#include "stored_file.hpp"
#include "unit/compiler/Samples.h"

#include "lib/Link/Records.h"
#include "scythe/Support/Cache.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace scythe;

namespace fuzz {
namespace {

void check_cache_size(const std::string &text) {
  std::string assignment = "SCYTHE_CACHE_SIZE=" + text;
  putenv(assignment.data());
  Expected<CacheSettings> settings = CacheSettings::fromEnvironment();
  unsetenv("SCYTHE_CACHE_SIZE");
  if (auto read = unless_refused(std::move(settings), "SCYTHE_CACHE"))
    require(read->MaxBytes >= 1024, "a size never wraps around");
}

/// The link stage's records are read only where the same executable wrote them.
void check_records(const Cache &cache, const std::string &text) {
  std::vector<Image> images = samples::linkedCode().Images;
  images[0].Bytes = images[1].Variants[0].OmittedBecause = text;
  images[0].Variants[0].AspectOrigins.resize(text.size() % 5, text);
  std::string written = writeRecord(images, text);
  cache.store(CacheKey("records"), written);
  std::unique_ptr<MemoryBuffer> entry = cache.find(CacheKey("records"));
  require(entry != nullptr, "what is stored is found");

  std::vector<Image> read;
  std::string messages;
  RecordReader(entry->getBuffer())(read, messages);
  require(writeRecord(read, messages) == written, "records read back the same");
}

constexpr std::size_t key_bytes = sizeof(CacheKey::Digest);
constexpr std::size_t header_bytes = key_bytes + 2 * sizeof(std::uint64_t);

/// What the cache must have written, for it to give \p contents.
std::string entry_for(const CacheKey &key, const std::string &contents) {
  return bytes_of(key.digest()) + bytes_of<std::uint64_t>(contents.size()) +
         bytes_of(xxh3_64bits(contents)) + contents;
}

/// The rest is an entry's file. The first byte's lowest bits say which of its
/// key, size and checksum to put right, and the others how long the ledger is.
bool check_cache_entry(const std::string &input) {
  static const std::string folder = scratch_path("cache");
  static const Cache cache = cantFail(Cache::open({folder, 32 << 12}));
  const CacheKey key("entry");
  const unsigned choices = static_cast<unsigned char>(input[0]);
  std::string file = StringRef(input).substr(1).str();
  check_cache_size(file);

  std::string contents = StringRef(file).substr(header_bytes).str();
  const std::string right = entry_for(key, contents);
  const std::size_t bounds[] = {0, key_bytes, key_bytes + 8, header_bytes};
  for (unsigned field = 0; field < 3; ++field)
    if ((choices >> field & 1) && file.size() >= bounds[field + 1])
      std::copy(&right[bounds[field]], &right[bounds[field + 1]],
                &file[bounds[field]]);
  std::string path = folder + "/" + toHex(key.digest(), true) + ".scythe";
  write_file(path, file);
  write_file(folder + "/scythe.ledger", std::string(choices >> 3, '\0'));

  std::unique_ptr<MemoryBuffer> found = cache.find(key);
  require((found != nullptr) == (file == right),
          "an entry is found if it is whole, and only then");
  require(!found || found->getBuffer() == contents, "it gives what it holds");
  cache.store(key, contents);
  require(read_file(path) == right, "a store mends an entry");
  check_records(cache, contents.substr(0, 1000));
  return found != nullptr;
}

texts cache_entry_seeds() {
  auto seed = [](const std::string &contents) {
    return "\7" + entry_for(CacheKey("entry"), contents);
  };
  return {seed(""), seed("+++"),
          seed(writeRecord(samples::linkedCode().Images))};
}

} // namespace

const parser cache_entry = {
    "cache-entry",
    check_cache_entry,
    cache_entry_seeds,
    {"500M", "2g", "18446744073709551615T", bytes_of(UINT64_MAX)}};

} // namespace fuzz
