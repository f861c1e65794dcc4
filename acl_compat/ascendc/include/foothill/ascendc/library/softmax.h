// The softmax family.
#pragma once
