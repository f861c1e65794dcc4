#include "securec.h"

#include <gtest/gtest.h>

#include <string>

namespace {

class Securec : public testing::Test {
 protected:
  std::string Bytes() const { return {buffer_, 8}; }

  char buffer_[9] = "abcdefgh";
};

TEST_F(Securec, CopiesMovesAndFills) {
  EXPECT_EQ(memcpy_s(buffer_, 2, "xy", 2), EOK);
  EXPECT_EQ(memmove_s(buffer_ + 1, 7, buffer_, 3), EOK);
  EXPECT_EQ(memset_s(buffer_ + 6, 2, '-', 1), EOK);
  EXPECT_EQ(Bytes(), "xxycef-h");
}

TEST_F(Securec, ABadDestinationIsLeftAlone) {
  EXPECT_EQ(memcpy_s(buffer_, 0, "x", 1), ERANGE);
  EXPECT_EQ(memset_s(buffer_, SECUREC_MEM_MAX_LEN + 1, 0, 1), ERANGE);
  EXPECT_EQ(strcpy_s(nullptr, 4, "x"), EINVAL);
  EXPECT_EQ(sprintf_s(buffer_, 0, "x"), -1);
  EXPECT_EQ(snprintf_s(buffer_, 0, 0, "x"), -1);
  EXPECT_EQ(Bytes(), "abcdefgh");
}

TEST_F(Securec, OtherMistakesResetTheDestination) {
  EXPECT_EQ(memcpy_s(buffer_, 1, "xy", 2), ERANGE_AND_RESET);
  EXPECT_EQ(memcpy_s(buffer_ + 1, 1, nullptr, 1), EINVAL_AND_RESET);
  EXPECT_EQ(memcpy_s(buffer_ + 2, 2, buffer_ + 3, 2), EOVERLAP_AND_RESET);
  EXPECT_EQ(memset_s(buffer_ + 5, 2, '-', 3), ERANGE_AND_RESET);
  EXPECT_EQ(Bytes(), std::string("\0\0\0\0e--h", 8));
}

TEST_F(Securec, TextNeedsRoomForItsTerminator) {
  EXPECT_EQ(strncpy_s(buffer_, 6, "12345678", 2), EOK);
  EXPECT_EQ(strcat_s(buffer_, 6, "34"), EOK);
  EXPECT_EQ(strncat_s(buffer_, 6, "5678", 1), EOK);
  EXPECT_STREQ(buffer_, "12345");
  EXPECT_EQ(strcat_s(buffer_, 6, "6"), ERANGE_AND_RESET);
  EXPECT_STREQ(buffer_, "");
  EXPECT_EQ(strcpy_s(buffer_, 3, "123"), ERANGE_AND_RESET);
  EXPECT_EQ(strcpy_s(buffer_, 4, "123"), EOK);
  EXPECT_EQ(strcat_s(buffer_, 3, "4"), EINVAL_AND_RESET);
}

TEST_F(Securec, FormatsDifferInHowTheyTruncate) {
  EXPECT_EQ(sprintf_s(buffer_, 4, "%d", 123), 3);
  EXPECT_EQ(sprintf_s(buffer_, 4, "%d", 1234), -1);
  EXPECT_STREQ(buffer_, "");
  EXPECT_EQ(snprintf_s(buffer_, 4, 3, "%d", 123), 3);
  EXPECT_EQ(snprintf_s(buffer_, 4, 2, "%d", 567), -1);
  EXPECT_STREQ(buffer_, "56");
  EXPECT_EQ(snprintf_truncated_s(buffer_, 4, "%d", 12345), 3);
  EXPECT_STREQ(buffer_, "123");
}

TEST_F(Securec, SplitsIntoTokens) {
  char* rest = nullptr;
  EXPECT_EQ(strtok_s(nullptr, "d", &rest), nullptr);
  EXPECT_STREQ(strtok_s(buffer_, "d", &rest), "abc");
  EXPECT_STREQ(strtok_s(nullptr, "d", &rest), "efgh");
  EXPECT_EQ(strtok_s(nullptr, "d", &rest), nullptr);
}

}  // namespace
