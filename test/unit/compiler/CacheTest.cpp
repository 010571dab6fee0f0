#include "scythe/Support/Cache.h"
#include "scythe/Support/Files.h"
#include "scythe/Support/Process.h"
#include "scythe/Support/TemporaryFiles.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

#include <gmock/gmock.h>

#include <thread>

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

using namespace llvm;
using namespace scythe;
using testing::HasSubstr;

static CacheKey key(uint64_t Number) { return CacheKey("test").add(Number); }

namespace {

class CacheTest : public testing::Test {
protected:
  Cache open(uint64_t MaxBytes = 1 << 20) const {
    return cantFail(Cache::open({Folder, MaxBytes}));
  }
  std::string pathOf(uint64_t Number) const {
    return Folder + "/" + toHex(key(Number).digest(), true) + ".scythe";
  }
  void setLastUse(const std::string &Path, time_t Seconds) const {
    const timespec Times[] = {{Seconds, 0}, {Seconds, 0}};
    ASSERT_EQ(utimensat(AT_FDCWD, Path.c_str(), Times, 0), 0);
  }

  std::unique_ptr<TemporaryDirectory> Parent =
      cantFail(TemporaryDirectory::create());
  std::string Folder = Parent->Path + "/caché 1";
  /// With its header, it fills one block.
  std::string Block = std::string(4000, 'x');
};

} // namespace

TEST(CacheKey, KeepsPartsApart) {
  EXPECT_NE(CacheKey("a").add("bc").add("d").digest(),
            CacheKey("a").add("b").add("cd").digest());
  EXPECT_NE(CacheKey("a").digest(), CacheKey("b").digest());
}

TEST_F(CacheTest, KeyFollowsAFile) {
  std::string Path = Parent->Path + "/tool";
  auto Identity = [&] { return CacheKey("").addFileIdentity(Path).digest(); };
  CacheKey::Digest Missing = Identity();
  cantFail(writeFile(Path, "1"));
  CacheKey::Digest First = Identity();
  EXPECT_NE(First, Missing);
  EXPECT_EQ(First, Identity());
  setLastUse(Path, 1);
  EXPECT_NE(First, Identity());
}

TEST_F(CacheTest, FindsWhatWasStoredLast) {
  Cache C = open();
  EXPECT_FALSE(C.find(key(1)));
  for (const std::string &Bytes :
       {Block, std::string(), std::string(99999, 1)}) {
    C.store(key(1), Bytes);
    std::unique_ptr<MemoryBuffer> Found = C.find(key(1));
    ASSERT_TRUE(Found);
    C.store(key(1), "other");
    EXPECT_EQ(Found->getBuffer(), Bytes);
    EXPECT_TRUE(isAddrAligned(Align(16), Found->getBufferStart()));
  }
}

TEST_F(CacheTest, TakesDamageForAMiss) {
  Cache C = open();
  C.store(key(1), "payload");
  std::string Good = cantFail(readFile(pathOf(1)));
  for (size_t Index : seq(Good.size())) {
    std::string Flipped = Good;
    Flipped[Index] ^= 1;
    for (const std::string &Bad : {Flipped, Good.substr(0, Index)}) {
      cantFail(writeFile(pathOf(1), Bad));
      EXPECT_FALSE(C.find(key(1))) << Index;
    }
  }
  cantFail(writeFile(pathOf(2), Good));
  EXPECT_FALSE(C.find(key(2)));
  C.store(key(1), "payload");
  EXPECT_TRUE(C.find(key(1)));
}

TEST_F(CacheTest, EvictsTheLeastRecentlyUsedAndNothingElse) {
  Cache C = open(4 * 4096);
  std::string Foreign = Folder + "/notes.scythe", Abandoned = pathOf(9) + "123";
  for (const std::string &Path : {Foreign, Abandoned}) {
    cantFail(writeFile(Path, Block));
    setLastUse(Path, 1);
  }
  for (int Number : seq(4)) {
    C.store(key(Number), Block);
    setLastUse(pathOf(Number), 10 + Number);
  }
  EXPECT_TRUE(C.find(key(0)));
  C.store(key(4), Block);
  for (int Number : seq(5))
    EXPECT_EQ(sys::fs::exists(pathOf(Number)), Number != 1) << Number;
  EXPECT_TRUE(sys::fs::exists(Foreign));
  EXPECT_FALSE(sys::fs::exists(Abandoned));

  C.store(key(5), std::string(5 * 4096, 'x'));
  EXPECT_FALSE(C.find(key(5)));
  EXPECT_TRUE(C.find(key(4)));
}

TEST_F(CacheTest, StaysWholeAndBoundedWhenShared) {
  std::vector<std::thread> Threads(4);
  for (std::thread &Each : Threads)
    Each = std::thread([&] {
      Cache C = open(20 * 4096);
      for (int Number : seq(200)) {
        std::string Bytes(4000, static_cast<char>(Number));
        C.store(key(Number), Bytes);
        if (std::unique_ptr<MemoryBuffer> Found = C.find(key(Number)))
          EXPECT_EQ(Found->getBuffer(), Bytes);
      }
    });
  for (std::thread &Each : Threads)
    Each.join();
  // Stores that race with an eviction can escape the count until the next.
  for (int Number : seq(200, 221))
    open(20 * 4096).store(key(Number), Block);
  auto IsStored = [&](int Number) { return sys::fs::exists(pathOf(Number)); };
  EXPECT_LE(count_if(seq(221), IsStored), 20);
}

TEST_F(CacheTest, IsPrivate) {
  open().store(key(1), "secret");
  EXPECT_EQ(*sys::fs::getPermissions(Folder), sys::fs::owner_all);
  EXPECT_EQ(*sys::fs::getPermissions(pathOf(1)),
            sys::fs::owner_read | sys::fs::owner_write);
  ASSERT_EQ(chmod(Folder.c_str(), 0770), 0);
  EXPECT_THAT(toString(Cache::open({Folder}).takeError()),
              HasSubstr("other users can write there"));
}

TEST_F(CacheTest, StillGivesHitsWhenItCannotWrite) {
  Cache C = open();
  C.store(key(1), Block);
  rlimit Before;
  ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &Before), 0);
  rlimit None = {0, Before.rlim_max};
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &None), 0);
  C.store(key(2), Block);
  bool Found = C.find(key(1)) != nullptr;
  ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &Before), 0);
  EXPECT_TRUE(Found);
  EXPECT_FALSE(C.find(key(2)));
}

TEST_F(CacheTest, GivesAKeyToOneMakerAtATime) {
  Cache C = open();
  OpenFile Claim = C.tryLock(key(1));
  EXPECT_TRUE(Claim);
  EXPECT_FALSE(open().tryLock(key(1)));
  EXPECT_TRUE(C.tryLock(key(2)));
  Claim = OpenFile();
  EXPECT_TRUE(C.tryLock(key(1)));

  auto DieWithTheClaim = [&] { std::_Exit(C.tryLock(key(1)) ? 0 : 1); };
  EXPECT_EXIT(DieWithTheClaim(), testing::ExitedWithCode(0), "");
  EXPECT_TRUE(C.tryLock(key(1)));
}
