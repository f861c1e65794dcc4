// Normalisations.
#pragma once
