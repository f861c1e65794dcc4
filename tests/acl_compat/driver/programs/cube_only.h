#pragma once

constexpr int kCode = 1;
