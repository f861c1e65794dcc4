// Sorting and top-k.
#pragma once
