#include <sycl/ext/oneapi/sub_group_mask.hpp>

#include <gtest/gtest.h>

#include <cstdint>

namespace {

// On the host a mask has all 64 bits.
using mask = sycl::ext::oneapi::sub_group_mask;

TEST(SubGroupMask, FindsAndClearsItsEnds) {
  mask bits(0x8000'0001'0000'0010);
  EXPECT_EQ(bits.count(), 3U);
  EXPECT_EQ(bits.find_low()[0], 4U);
  EXPECT_EQ(bits.find_high()[0], 63U);
  bits.reset_low();
  bits.reset_high();
  EXPECT_EQ(bits, mask(1ULL << 32));
  bits.reset();
  bits.reset_high();
  EXPECT_TRUE(bits.none());
  EXPECT_EQ(bits.find_low()[0], bits.size());
  EXPECT_EQ(bits.find_high()[0], bits.size());
  EXPECT_TRUE((~bits).all());
}

TEST(SubGroupMask, RefersToSingleBits) {
  mask bits;
  bits[40] = true;
  bits[1] = bits[40];
  bits[2].flip();
  bits.flip(1);
  EXPECT_FALSE(~bits[2]);
  EXPECT_EQ(bits, mask(1ULL << 40 | 4));
}

TEST(SubGroupMask, CombinesAndShifts) {
  const mask a(0b1100), b(0b1010);
  EXPECT_EQ(a & b, mask(0b1000));
  EXPECT_EQ(a | b, mask(0b1110));
  EXPECT_EQ(a ^ b, mask(0b0110));
  EXPECT_EQ(a << 61, mask(1ULL << 63));
  EXPECT_EQ(a >> 3, mask(1));
  EXPECT_TRUE((a << 64).none() && (a >> 64).none());
}

TEST(SubGroupMask, InsertsAndExtractsFields) {
  mask bits(sycl::marray<std::uint16_t, 5>(1, 2, 3, 4, 5));
  EXPECT_EQ(bits, mask(0x0004'0003'0002'0001));
  bits.insert_bits(std::int8_t{-2}, 12);
  bits.insert_bits(0xabcdU, 56);
  EXPECT_EQ(bits, mask(0xcd04'0003'000f'e001));

  sycl::marray<std::uint8_t, 3> bytes(9);
  bits.extract_bits(bytes, 48);
  EXPECT_TRUE(bytes[0] == 4 && bytes[1] == 0xcd && bytes[2] == 0);
}

} // namespace
